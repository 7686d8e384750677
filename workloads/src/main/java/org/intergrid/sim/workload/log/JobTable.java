package org.intergrid.sim.workload.log;

import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.jspecify.annotations.Nullable;

/** A log's records in file order, at eight longs each and up to three more. */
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
  private static final long INCOMPLETE = 4;
  private static final long GROUPED = 8;

  /**
   * A job number that comes again gets this mark and a count. Numbers from the log never keep the
   * mark, so the result is unique.
   */
  private static final char REPEAT_MARK = '~';

  private final LongArray cells;
  private final Labels labels;
  private final SparseColumn queues;
  private final SparseColumn suspensions;
  private final RequestStore requests;

  JobTable(Arena arena) {
    cells = new LongArray(arena);
    labels = new Labels(arena);
    queues = new SparseColumn(arena);
    suspensions = new SparseColumn(arena);
    requests = new RequestStore(arena, labels);
  }

  void add(LogRecord record, Partition partition, Partition queue, @Nullable SkipReason skip) {
    JobDetails details = record.details();
    queues.add(size(), queue.index);
    suspensions.add(size(), details.suspendedMs());
    requests.add(size(), details.resources(), details.batch());
    cells.add(labels.encode(record.number().replace(REPEAT_MARK, '_')));
    cells.add(record.submitMs());
    cells.add(Math.max(-1, record.waitMs()));
    cells.add(record.runMs());
    cells.add(record.requestedMs());
    cells.add(labels.encode(record.user()));
    cells.add((long) partition.index << Integer.SIZE | Math.max(0, record.slots()));
    cells.add(
        (record.part() ? PART : 0)
            | (skip != null ? SKIPPED : 0)
            | (details.incomplete() ? INCOMPLETE : 0)
            | (details.batch().getGroup().isEmpty() ? 0 : GROUPED));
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

  public int queue(long row) {
    return (int) queues.get(row);
  }

  public long suspendedMs(long row) {
    return suspensions.get(row);
  }

  /** The heterogeneous job that this is a part of, or the empty text. */
  public String group(long row) {
    return (cell(row, REPEATS_AND_FLAGS) & GROUPED) == 0
        ? ""
        : requests.get(row).getBatch().getGroup();
  }

  public boolean isIncomplete(long row) {
    return (cell(row, REPEATS_AND_FLAGS) & INCOMPLETE) != 0;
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

  /** The group's size is how many of its parts are replayed. One alone is an ordinary job. */
  public WorkloadJob job(long row, long submitMs, int groupSize) {
    LocalJob request = requests.get(row);
    BatchFacts batch = request.getBatch();
    if (!batch.getGroup().isEmpty()) {
      batch =
          (groupSize > 1
                  ? batch.toBuilder().setGroupSize(groupSize)
                  : batch.toBuilder().clearGroup())
              .build();
    }
    String number = labels.decode(number(row));
    return new WorkloadJob(
        repeats(row) == 0 ? number : number + REPEAT_MARK + (repeats(row) + 1),
        submitMs,
        slots(row),
        runMs(row),
        Math.max(runMs(row), requestedMs(row)),
        labels.decode(cell(row, USER)),
        waitMs(row),
        request.getResources(),
        batch);
  }

  private void mark(long row, long bits) {
    cells.set(row * WIDTH + REPEATS_AND_FLAGS, cell(row, REPEATS_AND_FLAGS) | bits);
  }

  private long cell(long row, int column) {
    return cells.get(row * WIDTH + column);
  }
}
