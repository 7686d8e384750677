package org.intergrid.sim.workload.log;

/** A column of a table that takes no room until some row has a value other than zero. */
final class SparseColumn {
  private final LongArray values;

  SparseColumn(Arena arena) {
    values = new LongArray(arena);
  }

  /** Rows must come in order. */
  void add(long row, long value) {
    if (value != 0) {
      while (values.size() < row) {
        values.add(0);
      }
      values.add(value);
    }
  }

  long get(long row) {
    return row < values.size() ? values.get(row) : 0;
  }
}
