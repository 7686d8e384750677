package org.intergrid.sim.workload.log;

import org.intergrid.protocol.Draws;

/** Finds a table's rows by job number. */
final class NumberIndex {
  private final JobTable table;
  private final RowIndex rows;

  NumberIndex(JobTable table) {
    this.table = table;
    rows = new RowIndex(table.size());
  }

  /** The row last put under the same number as this one, or {@link RowIndex#NONE}. */
  long find(long row) {
    return rows.find(hash(row), other -> sameNumber(row, other));
  }

  /** Puts a row under its number, and returns the one that was there, or {@link RowIndex#NONE}. */
  long put(long row) {
    return rows.put(row, hash(row), other -> sameNumber(row, other));
  }

  /**
   * As {@link #put}, but the runs of a requeued job, and jobs of different clusters, stay apart.
   */
  long putRun(long row) {
    return rows.put(
        row,
        Draws.mix(hash(row), table.submitMs(row) + table.waitMs(row)),
        other ->
            table.submitMs(row) == table.submitMs(other)
                && table.waitMs(row) == table.waitMs(other)
                && table.runMs(row) == table.runMs(other)
                && table.slots(row) == table.slots(other)
                && table.partition(row) == table.partition(other)
                && sameNumber(row, other));
  }

  private long hash(long row) {
    return table.labels().hash(table.number(row));
  }

  private boolean sameNumber(long row, long other) {
    return table.labels().same(table.number(row), table.number(other));
  }
}
