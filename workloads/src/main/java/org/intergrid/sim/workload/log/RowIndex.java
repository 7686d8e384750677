package org.intergrid.sim.workload.log;

import java.util.function.LongPredicate;

/**
 * Finds rows by a key that its user defines. An open-addressed table, since it must be able to
 * spill.
 */
public final class RowIndex {
  public static final long NONE = -1;

  /** Each holds a row plus one, so that zero is free. */
  private final LongArray places;

  public RowIndex(long rows) {
    places = LongArray.zeros(Arena.scratch(), rows * 3 / 2 + 1);
  }

  /** The row last put under a key, or {@link #NONE}. */
  public long find(long hash, LongPredicate hasKey) {
    return places.get(place(hash, hasKey)) - 1;
  }

  /** Puts a row under its key, and returns the one that was there, or {@link #NONE}. */
  public long put(long row, long hash, LongPredicate hasKey) {
    long place = place(hash, hasKey);
    long earlier = places.get(place) - 1;
    places.set(place, row + 1);
    return earlier;
  }

  private long place(long hash, LongPredicate hasKey) {
    long place = Math.floorMod(hash, places.size());
    while (places.get(place) != 0 && !hasKey.test(places.get(place) - 1)) {
      place = (place + 1) % places.size();
    }
    return place;
  }
}
