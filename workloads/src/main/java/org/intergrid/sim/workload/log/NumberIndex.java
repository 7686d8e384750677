package org.intergrid.sim.workload.log;

/** Finds rows by job number. An open-addressed table, since it too must be able to spill. */
final class NumberIndex {
  static final long NONE = -1;

  private final JobTable table;

  /** Each holds a row plus one, so that zero is free. */
  private final LongArray places;

  NumberIndex(JobTable table) {
    this.table = table;
    places = LongArray.zeros(Arena.scratch(), table.size() * 3 / 2 + 1);
  }

  /** The row last put under the same number as this one, or {@link #NONE}. */
  long find(long row) {
    return places.get(place(row)) - 1;
  }

  /** Puts a row under its number, and returns the one that was there, or {@link #NONE}. */
  long put(long row) {
    long place = place(row);
    long earlier = places.get(place) - 1;
    places.set(place, row + 1);
    return earlier;
  }

  private long place(long row) {
    long number = table.number(row);
    long place = Math.floorMod(table.labels().hash(number), places.size());
    while (places.get(place) != 0
        && !table.labels().same(number, table.number(places.get(place) - 1))) {
      place = (place + 1) % places.size();
    }
    return place;
  }
}
