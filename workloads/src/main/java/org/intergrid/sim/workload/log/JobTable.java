package org.intergrid.sim.workload.log;

import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.jspecify.annotations.Nullable;

/** A log's records in file order, at eight longs each. */
public final class JobTable {
  private static final int NUMBER = 0;
  private static final int SUBMIT = 1;
  private static final int WAIT = 2;
  private static final int RUN = 3;
  private static final int REQUESTED = 4;
  private static final int USER = 5;
  private static final int PARTITION_AND_SLOTS = 6;
  private static final int REPEATS_AND_FLAGS = 7;
  private static final int WIDTH = 8;

  private static final long PART = 1;
  private static final long SKIPPED = 2;

  /**
   * A job number that comes again gets this mark and a count. Numbers from the log never keep the
   * mark, so the result is unique.
   */
  private static final char REPEAT_MARK = '~';

  private final LongArray cells;
  private final Labels labels;

  JobTable(Arena arena) {
    cells = new LongArray(arena);
    labels = new Labels(arena);
  }

  void add(LogRecord record, Partition partition, @Nullable SkipReason skip) {
    cells.add(labels.encode(record.number().replace(REPEAT_MARK, '_')));
    cells.add(record.submitMs());
    cells.add(Math.max(-1, record.waitMs()));
    cells.add(record.runMs());
    cells.add(record.requestedMs());
    cells.add(labels.encode(record.user()));
    cells.add((long) partition.index << Integer.SIZE | Math.max(0, record.slots()));
    cells.add((record.part() ? PART : 0) | (skip != null ? SKIPPED : 0));
  }

  long size() {
    return cells.size() / WIDTH;
  }

  Labels labels() {
    return labels;
  }

  /** The job's number, in the encoding of {@link Labels}. */
  long number(long row) {
    return cell(row, NUMBER);
  }

  public long submitMs(long row) {
    return cell(row, SUBMIT);
  }

  public long waitMs(long row) {
    return cell(row, WAIT);
  }

  public long runMs(long row) {
    return cell(row, RUN);
  }

  public long requestedMs(long row) {
    return cell(row, REQUESTED);
  }

  public int slots(long row) {
    return (int) cell(row, PARTITION_AND_SLOTS);
  }

  public int partition(long row) {
    return (int) (cell(row, PARTITION_AND_SLOTS) >>> Integer.SIZE);
  }

  boolean isPart(long row) {
    return (cell(row, REPEATS_AND_FLAGS) & PART) != 0;
  }

  boolean isSkipped(long row) {
    return (cell(row, REPEATS_AND_FLAGS) & SKIPPED) != 0;
  }

  void skip(long row) {
    mark(row, SKIPPED);
  }

  /** How many usable records before this one have its number. */
  public long repeats(long row) {
    return cell(row, REPEATS_AND_FLAGS) >>> Integer.SIZE;
  }

  void setRepeats(long row, long repeats) {
    mark(row, repeats << Integer.SIZE);
  }

  public WorkloadJob job(long row, long submitMs) {
    String number = labels.decode(number(row));
    return new WorkloadJob(
        repeats(row) == 0 ? number : number + REPEAT_MARK + (repeats(row) + 1),
        submitMs,
        slots(row),
        runMs(row),
        Math.max(runMs(row), requestedMs(row)),
        labels.decode(cell(row, USER)),
        waitMs(row));
  }

  private void mark(long row, long bits) {
    cells.set(row * WIDTH + REPEATS_AND_FLAGS, cell(row, REPEATS_AND_FLAGS) | bits);
  }

  private long cell(long row, int column) {
    return cells.get(row * WIDTH + column);
  }
}
