package org.intergrid.sim.workload.sacct;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.log.Dates;
import org.intergrid.sim.workload.log.LogRecord;
import org.intergrid.sim.workload.log.NumberFields;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.SkipReason;
import org.intergrid.sim.workload.log.UnreadableRecord;
import org.jspecify.annotations.Nullable;

/** Makes a job of the values in one {@code sacct} record, from whichever columns it has. */
final class SacctJobs {
  private static final Set<String> UNFINISHED =
      Set.of("PENDING", "RUNNING", "SUSPENDED", "CONFIGURING", "STOPPED", "PD", "R", "S");
  private static final Pattern WHOLE_FLOAT =
      Pattern.compile("\\d{1,12}\\.(0{1,9}|\\d{1,20}[eE]\\+?[01]?\\d)");
  private static final Pattern CPUS = Pattern.compile("(?:^|,)cpu=([^,]*)");
  private static final String EXPORT =
      "sacct -P -X -o JobID,Partition,User,Submit,Start,End,Elapsed,Timelimit,NCPUS,State";

  private final ZoneId zone;
  private final Column id;
  private final Column partition;
  private final Column user;
  private final Column state;
  private final Column submit;
  private final Column start;
  private final Column end;
  private final Column elapsed;
  private final Column limit;

  /** In order of preference. */
  private final List<Column> sizes;

  private String lastPartition = Partition.UNKNOWN;
  private String lastNumber = "";
  private long jobs;

  private record Column(String name, int place) {
    Column(SacctColumns columns, String... names) {
      this(names[0], columns.place(names));
    }

    boolean exists() {
      return place >= 0;
    }

    String in(List<String> values) {
      return exists() ? values.get(place) : "";
    }
  }

  /** Throws {@link UnreadableRecord} if the columns cannot describe a job. */
  SacctJobs(SacctColumns columns, ZoneId zone) {
    this.zone = zone;
    id = new Column(columns, "JobID", "JobIDRaw");
    partition = new Column(columns, "Partition");
    user = new Column(columns, "User", "UID");
    state = new Column(columns, "State");
    submit = new Column(columns, "Submit");
    start = new Column(columns, "Start");
    end = new Column(columns, "End");
    elapsed = new Column(columns, "Elapsed", "ElapsedRaw");
    limit = new Column(columns, "Timelimit", "TimelimitRaw");
    List<Column> cpus = existing(columns, "AllocCPUS", "NCPUS", "AllocTRES", "ReqCPUS", "ReqTRES");
    sizes = cpus.isEmpty() ? existing(columns, "AllocNodes", "NNodes", "ReqNodes") : cpus;
    require(submit.exists(), "Submit");
    require(elapsed.exists() || (start.exists() && end.exists()), "Elapsed (or Start and End)");
    require(!sizes.isEmpty(), "NCPUS (or AllocCPUS, ReqCPUS or AllocTRES)");
  }

  private static List<Column> existing(SacctColumns columns, String... names) {
    return List.of(names).stream().map(n -> new Column(columns, n)).filter(Column::exists).toList();
  }

  private static void require(boolean present, String column) {
    if (!present) {
      throw new UnreadableRecord(
          "this sacct log has no column " + column + "; export it with " + EXPORT);
    }
  }

  LogRecord read(List<String> values) {
    String number = id.exists() ? id.in(values) : Long.toString(++jobs);
    if (!SacctValue.JOB_ID.fits(number)) {
      throw new UnreadableRecord(id.name(), number, "is not a Slurm job id");
    }
    if (number.contains(".")) {
      if (isStep(number, values)) {
        return LogRecord.skipped(lastPartition, SkipReason.STEP);
      }
      number = wholeNumber(number);
    }
    lastNumber = number;
    long submitMs = dateMs(submit, values);
    long startMs = dateMs(start, values);
    long endMs = dateMs(end, values);
    // Elapsed comes first because, unlike local dates, it is right when the clocks change.
    long runMs = SacctValue.durationMs(elapsed.name(), elapsed.in(values), Times.SECOND);
    if (runMs < 0 && startMs >= 0 && endMs >= 0) {
      runMs = endMs - startMs;
    }
    long limitMs = SacctValue.durationMs(limit.name(), limit.in(values), Times.MINUTE);
    long slots = slots(values);
    lastPartition = partition.in(values).isEmpty() ? Partition.UNKNOWN : partition.in(values);
    return new LogRecord(
        number,
        submitMs,
        startMs < 0 ? -1 : startMs - submitMs,
        runMs,
        Math.min(limitMs, Times.LONGEST),
        slots,
        user.in(values),
        lastPartition,
        false,
        skip(state.in(values), startMs, endMs));
  }

  /**
   * A step follows its job, and names no user or partition. 123.0 may also be a job's id as a
   * float.
   */
  private boolean isStep(String number, List<String> values) {
    return number.startsWith(lastNumber + ".")
        || (partition.in(values).isEmpty() && user.in(values).isEmpty())
        || !WHOLE_FLOAT.matcher(number).matches();
  }

  private static String wholeNumber(String number) {
    return Long.toString(NumberFields.decimalThousandths(number) / 1000);
  }

  private @Nullable SkipReason skip(String stateName, long startMs, long endMs) {
    if (UNFINISHED.contains(stateName.toUpperCase(Locale.ROOT)) || (end.exists() && endMs < 0)) {
      return SkipReason.NOT_ENDED;
    }
    return start.exists() && startMs < 0 ? SkipReason.NEVER_STARTED : null;
  }

  private long slots(List<String> values) {
    for (Column size : sizes) {
      String text = size.in(values);
      if (size.name().endsWith("TRES")) {
        Matcher cpus = CPUS.matcher(text);
        text = cpus.find() ? cpus.group(1) : "";
      }
      long slots = SacctValue.count(size.name(), text);
      if (slots > 0) {
        return slots;
      }
    }
    return -1;
  }

  private long dateMs(Column column, List<String> values) {
    String text = column.in(values);
    return SacctValue.isAbsent(text)
        ? -1
        : Dates.parse(text, zone)
            .orElseThrow(
                () ->
                    new UnreadableRecord(
                        column.name(), text, "is not a date (" + Dates.EXAMPLES + ")"));
  }
}
