package org.intergrid.sim.workload.sacct;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.DateReader;
import org.intergrid.sim.workload.log.LogRecord;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.RunDates;
import org.intergrid.sim.workload.log.SkipReason;
import org.intergrid.sim.workload.log.UnreadableRecord;
import org.jspecify.annotations.Nullable;

/** Makes a job of the values in one {@code sacct} record, from whichever columns it has. */
public final class SacctJobs {
  private static final Set<String> UNFINISHED =
      Set.of("PENDING", "RUNNING", "SUSPENDED", "CONFIGURING", "STOPPED", "PD", "R", "S");
  private static final Set<String> STEP_NAMES = Set.of("batch", "extern", "interactive");
  private static final List<String> ENDED_IN_QUEUE =
      List.of("CA", "DEADLINE", "DL", "REVOKED", "RV");
  private static final String EXPORT =
      "sacct -P -X -D -o JobID,Partition,User,Submit,Eligible,Start,End,Elapsed,Timelimit,NCPUS,State";

  private final SacctColumn id;
  private final SacctColumn name;
  private final SacctColumn cluster;
  private final SacctColumn partition;
  private final SacctColumn user;
  private final SacctColumn state;
  private final SacctColumn submit;
  private final SacctColumn eligible;
  private final SacctColumn start;
  private final SacctColumn end;
  private final SacctColumn elapsed;
  private final SacctColumn suspended;
  private final SacctColumn limit;
  private final SacctColumn allocation;
  private final SacctColumn nodeList;
  private final SacctRequests requests;

  /** In order of preference. */
  private final List<SacctColumn> sizes;

  private final boolean countsCores;
  private String lastCluster = "";
  private String lastPartition = Partition.UNKNOWN;
  private String lastNumber = "";
  private boolean lastHadOwner;
  private long lastSubmitMs = -1;
  private long jobs;

  /** Throws {@link UnreadableRecord} if the columns cannot describe a job. */
  public SacctJobs(SacctColumns columns) {
    id = SacctColumn.of(columns, "JobID", "JobIDRaw");
    name = SacctColumn.of(columns, "JobName");
    cluster = SacctColumn.of(columns, "Cluster");
    partition = SacctColumn.of(columns, "Partition");
    user = SacctColumn.of(columns, "User", "UID");
    state = SacctColumn.of(columns, "State");
    submit = SacctColumn.of(columns, "Submit");
    eligible = SacctColumn.of(columns, "Eligible");
    start = SacctColumn.of(columns, "Start");
    end = SacctColumn.of(columns, "End");
    elapsed = SacctColumn.of(columns, "Elapsed", "ElapsedRaw");
    suspended = SacctColumn.of(columns, "Suspended");
    limit = SacctColumn.of(columns, "Timelimit", "TimelimitRaw");
    allocation = SacctColumn.of(columns, "AllocTRES");
    nodeList = SacctColumn.of(columns, "NodeList");
    requests = new SacctRequests(columns);
    List<SacctColumn> cpus =
        existing(columns, "AllocCPUS", "NCPUS", "AllocTRES", "ReqCPUS", "ReqTRES");
    countsCores = !cpus.isEmpty();
    sizes = countsCores ? cpus : existing(columns, "AllocNodes", "NNodes", "ReqNodes");
    require(submit.exists() || eligible.exists(), "Submit");
    require(elapsed.exists() || (start.exists() && end.exists()), "Elapsed (or Start and End)");
    require(!sizes.isEmpty(), "NCPUS (or AllocCPUS, ReqCPUS or AllocTRES)");
  }

  private static List<SacctColumn> existing(SacctColumns columns, String... names) {
    return Stream.of(names)
        .map(n -> SacctColumn.of(columns, n))
        .filter(SacctColumn::exists)
        .toList();
  }

  private static void require(boolean present, String column) {
    if (!present) {
      throw new UnreadableRecord(
          "this sacct log has no column "
              + column
              + "; export it with "
              + EXPORT
              + ". If it is not from sacct, name its columns in 'mapping' (--mapping for trace and init)");
    }
  }

  /** Whether records have ids of their own, by which one that comes twice is known. */
  boolean hasIds() {
    return id.exists();
  }

  /** Throws {@link UnreadableRecord} for a value that is needed and cannot be read. */
  public LogRecord read(List<String> values, DateReader reader) {
    if (id.exists() && !SacctValue.JOB_ID.fits(id.startIn(values))) {
      throw new UnreadableRecord(id.name(), id.in(values), "is not a Slurm job id");
    }
    if (isStep(values)) {
      return LogRecord.skipped(lastCluster, lastPartition, SkipReason.STEP);
    }
    String number = id.exists() ? Cells.label(id.name(), id.in(values)) : Long.toString(++jobs);
    lastNumber = number;
    lastHadOwner = hasOwner(values);
    // Elapsed comes first because, unlike local dates, it is right when the clocks change.
    long runMs = durationMs(elapsed, values, Times.SECOND);
    long suspendedMs = Math.max(0, durationMs(suspended, values, Times.SECOND));
    RunDates dates = dates(values, reader, runMs < 0 ? -1 : runMs + suspendedMs);
    if (runMs < 0 && dates.spanMs() >= 0) {
      runMs = dates.spanMs() - suspendedMs;
    } else if (!suspended.exists() && runMs >= 0) {
      // An hour exactly is a change of the clocks, in a log that is read in another zone.
      long gapMs = dates.spanMs() - runMs;
      suspendedMs = gapMs > Times.MINUTE && gapMs != Times.HOUR ? gapMs : 0;
    }
    long limitMs = durationMs(limit, values, Times.MINUTE);
    lastCluster = cluster.in(values);
    SkipReason skip = skip(values, dates, runMs);
    String place = skip == null ? partition.in(values) : partition.startIn(values);
    lastPartition = place.isEmpty() ? Partition.UNKNOWN : place;
    if (skip != null) {
      return LogRecord.skipped(lastCluster, lastPartition, skip);
    }
    long slots = slots(values);
    return new LogRecord(
        number,
        dates.arrivalMs(),
        dates.waitMs(),
        runMs,
        Math.min(limitMs, Times.LONGEST),
        slots,
        user.in(values),
        lastPartition,
        false,
        null,
        requests.read(
            values,
            number,
            lastCluster,
            lastPartition,
            countsCores && slots <= Integer.MAX_VALUE ? slots : -1,
            suspendedMs));
  }

  /**
   * A step follows its job, and names no user, partition or limit. 123.0 may also be a job's id as
   * a float.
   */
  private boolean isStep(List<String> values) {
    if (id.exists()) {
      String number = id.startIn(values);
      boolean exponent =
          Cells.isWholeFloat(number) && number.toLowerCase(Locale.ROOT).contains("e");
      return number.contains(".")
          && !exponent
          && (number.startsWith(lastNumber + ".")
              || ((partition.exists() || user.exists())
                  && partition.startIn(values).isEmpty()
                  && user.startIn(values).isEmpty())
              || !Cells.isWholeFloat(number));
    }
    return partition.exists() || user.exists() || limit.exists()
        ? !hasOwner(values) && (lastHadOwner || STEP_NAMES.contains(name.startIn(values)))
        : jobs > 0 && STEP_NAMES.contains(name.startIn(values));
  }

  private boolean hasOwner(List<String> values) {
    return !partition.startIn(values).isEmpty()
        || !user.startIn(values).isEmpty()
        || !limit.startIn(values).isEmpty();
  }

  /**
   * A spreadsheet that has made counts of days of the dates has made parts of a day of the
   * durations under one. Slurm's own numbers are whole.
   */
  private long durationMs(SacctColumn column, List<String> values, long unitMs) {
    String text = column.in(values);
    long ms = Cells.durationMs(column.name(), text, unitMs);
    if (ms >= 0 && ms <= unitMs && (isSerial(submit, values) || isSerial(eligible, values))) {
      long asDaysMs = Cells.durationMs(column.name(), text, Times.DAY);
      if (asDaysMs < Times.DAY) {
        return Math.round((double) asDaysMs / Times.SECOND) * Times.SECOND;
      }
    }
    return ms;
  }

  private static boolean isSerial(SacctColumn date, List<String> values) {
    return DateReader.isSerial(date.in(values));
  }

  private RunDates dates(List<String> values, DateReader reader, long spanMs) {
    RunDates first =
        RunDates.logged(
            reader.read(submit.name(), submit.in(values)),
            reader.read(eligible.name(), eligible.in(values)),
            reader.read(start.name(), start.in(values)),
            reader.read(end.name(), end.in(values)));
    RunDates later =
        new RunDates(
            reader.later(submit.in(values), first.submitMs()),
            reader.later(eligible.in(values), first.eligibleMs()),
            reader.later(start.in(values), first.startMs()),
            reader.later(end.in(values), first.endMs()));
    RunDates dates = first.orLater(later, spanMs, lastSubmitMs);
    lastSubmitMs = dates.submitMs();
    return dates;
  }

  private @Nullable SkipReason skip(List<String> values, RunDates dates, long runMs) {
    String stateName = state.startIn(values).toUpperCase(Locale.ROOT);
    // A date that is blank, where Slurm would write Unknown, was taken out afterwards.
    boolean ran = runMs > 0;
    if (UNFINISHED.contains(stateName)
        || (end.exists()
            && dates.endMs() < 0
            && !(ran && !stateName.isEmpty() && end.in(values).isEmpty()))) {
      return SkipReason.NOT_ENDED;
    }
    if (start.exists() && dates.startMs() < 0 && !(ran && start.in(values).isEmpty())) {
      return SkipReason.NEVER_STARTED;
    }
    return runMs == 0 && endedInQueue(values, stateName) ? SkipReason.NEVER_STARTED : null;
  }

  /** Before 22.05, Slurm gave a job that was cancelled in the queue a start, which is its end. */
  private boolean endedInQueue(List<String> values, String stateName) {
    String nodes = nodeList.startIn(values);
    return nodes.startsWith("None ass")
        || SacctRequests.isList(partition.startIn(values))
        || (nodes.isEmpty()
            && allocation.startIn(values).isEmpty()
            && ENDED_IN_QUEUE.stream().anyMatch(stateName::startsWith));
  }

  private long slots(List<String> values) {
    for (SacctColumn size : sizes) {
      String text = size.in(values);
      long slots =
          Cells.count(
              size.name(), size.name().endsWith("TRES") ? SacctRequests.amount(text, "cpu") : text);
      if (slots > 0) {
        return slots;
      }
    }
    return -1;
  }
}
