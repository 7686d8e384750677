package org.intergrid.sim.workload.log;

import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/** Takes the records of any format, and applies the rules that decide which are jobs. */
public final class LogBuilder {
  /** Slurm stamps the parts of a heterogeneous job one by one, at most about this far apart. */
  private static final long GROUP_SPREAD_MS = 5 * Times.SECOND;

  private final String file;
  private final boolean lenient;
  private final Arena arena;
  private final JobTable table;
  private final Partitions partitions = new Partitions("partition");
  private final Partitions queues = new Partitions("queue");
  private final LogHeader header = new LogHeader(partitions, queues);
  private long records;
  private long unreadable;
  private boolean hasParts;
  private String lastGroup = "";
  private long lastGroupMs;
  private final DateReader dates;

  public LogBuilder(String file, boolean lenient, DateReader dates, Arena arena) {
    this.dates = dates;
    this.file = file;
    this.lenient = lenient;
    this.arena = arena;
    table = new JobTable(arena);
  }

  public DateReader dates() {
    return dates;
  }

  /** For a format that states the size of its system, but not in a comment. */
  public void systemSlots(long slots) {
    header.setSlots(slots);
  }

  public void comment(long line, String text) {
    try {
      header.read(text);
    } catch (UnreadableRecord e) {
      throw new BadInput(file, line, String.valueOf(e.getMessage()));
    }
  }

  /** Throws {@link UnreadableRecord}, with nothing added, for a value that no job can have. */
  public void add(long line, LogRecord record) {
    requireRanges(record);
    JobDetails details = record.details();
    SkipReason skip = skipOf(record);
    Partition partition = partitions.of(details.cluster(), record.partition());
    if (skip == null && details.batch().getPartitionsCount() > 1) {
      // A list of the partitions that would do is no place of its own.
      partition = partitions.of(details.cluster(), details.batch().getPartitions(0));
    }
    Partition queue = queues.of("", details.queue());
    count(line, 1);
    dates.passed(line);
    if (skip != null) {
      partition.count(skip);
    }
    // A job's summary record is kept even if it is unusable, because it still rules out the records
    // of that job's parts.
    if (record.skip() == null) {
      table.add(skip == null ? withItsGroup(record) : record, partition, queue, skip);
      hasParts |= record.part() && skip == null;
    }
  }

  private LogRecord withItsGroup(LogRecord record) {
    String group = record.details().batch().getGroup();
    if (!group.isEmpty()
        && group.equals(lastGroup)
        && Math.abs(record.submitMs() - lastGroupMs) <= GROUP_SPREAD_MS) {
      return record.arrivingAt(lastGroupMs);
    }
    lastGroup = group;
    lastGroupMs = record.submitMs();
    return record;
  }

  /** Ends the reading, or under leniency counts so many lines as skipped. */
  public void refuse(long line, int lineCount, UnreadableRecord problem) {
    if (!lenient) {
      throw new BadInput(
          file,
          line,
          problem.getMessage()
              + "; mend the line, or skip such lines with 'lenient: true' (--lenient for trace"
              + " and init)");
    }
    count(line, lineCount);
    unreadable += lineCount;
  }

  private void count(long line, int more) {
    records += more;
    if (records > TraceLimits.RECORDS) {
      throw new BadInput(
          file, line, "the log has over " + TraceLimits.RECORDS + " records; split it by period");
    }
  }

  private static void requireRanges(LogRecord record) {
    requireTime("submit time", record.submitMs());
    requireTime("wait", record.waitMs());
    requireTime("run time", record.runMs());
    requireTime("time suspended", record.details().suspendedMs());
    if (record.slots() > Integer.MAX_VALUE) {
      throw new UnreadableRecord("the job has over " + Integer.MAX_VALUE + " processors");
    }
    if (Math.max(record.number().length(), record.user().length()) > TraceLimits.NAME_CHARS) {
      throw new UnreadableRecord(
          "the job's number or user is over " + TraceLimits.NAME_CHARS + " characters");
    }
  }

  private static void requireTime(String field, long ms) {
    if (ms > Times.LONGEST) {
      throw new UnreadableRecord("the " + field + " is over 10,000 years (times are in seconds)");
    }
  }

  private static @Nullable SkipReason skipOf(LogRecord record) {
    if (record.skip() != null) {
      return record.skip();
    }
    if (record.runMs() < 0) {
      return SkipReason.NEGATIVE_RUN;
    }
    if (record.slots() <= 0) {
      return SkipReason.NO_SIZE;
    }
    return record.submitMs() < 0 ? SkipReason.NEGATIVE_SUBMIT : null;
  }

  /** Exports that overlap in time both list the jobs that ran across the seam. */
  public void skipDuplicates() {
    NumberIndex runs = new NumberIndex(table);
    for (long row = 0; row < table.size(); row++) {
      if (!table.isSkipped(row) && runs.putRun(row) != RowIndex.NONE) {
        table.skip(row);
        partitions.all().get(table.partition(row)).count(SkipReason.DUPLICATE);
      }
    }
  }

  /** Settles what only the whole log can tell: parts, repeated numbers and order. */
  public TraceLog build(String format, boolean hasDates) {
    if (hasParts) {
      skipSummarisedParts();
    }
    LongArray usable = new LongArray(arena);
    boolean numbersRise = true;
    long lastNumber = -1;
    for (long row = 0; row < table.size(); row++) {
      if (!table.isSkipped(row)) {
        usable.add(row);
        numbersRise &= table.number(row) > lastNumber;
        lastNumber = table.number(row);
      }
    }
    if (!numbersRise) {
      countRepeats(usable);
    }
    usable.sortBy(table::submitMs);
    boolean dated =
        hasDates || (usable.size() > 0 && table.submitMs(usable.get(0)) >= Dates.EARLIEST_UNIX_MS);
    return new TraceLog(
        format, records, table, usable, partitions, queues, header, dated, unreadable);
  }

  private void skipSummarisedParts() {
    NumberIndex summaries = new NumberIndex(table);
    for (long row = 0; row < table.size(); row++) {
      if (!table.isPart(row)) {
        summaries.put(row);
      }
    }
    for (long row = 0; row < table.size(); row++) {
      if (table.isPart(row) && !table.isSkipped(row) && summaries.find(row) != RowIndex.NONE) {
        table.skip(row);
        partitions.all().get(table.partition(row)).count(SkipReason.PART);
      }
    }
  }

  private void countRepeats(LongArray rows) {
    NumberIndex seen = new NumberIndex(table);
    for (long i = 0; i < rows.size(); i++) {
      long earlier = seen.put(rows.get(i));
      if (earlier != RowIndex.NONE) {
        table.setRepeats(rows.get(i), table.repeats(earlier) + 1);
      }
    }
  }
}
