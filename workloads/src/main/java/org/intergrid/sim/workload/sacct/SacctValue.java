package org.intergrid.sim.workload.sacct;

import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.sim.workload.log.Dates;
import org.intergrid.sim.workload.log.NumberFields;
import org.intergrid.sim.workload.log.UnreadableRecord;

/** The shapes of the values that {@code sacct} prints. */
enum SacctValue {
  JOB_ID,
  DATE,
  DURATION,
  COUNT,
  STATE,
  EXIT_CODE,

  /** Of no known shape, but never holding the delimiter. */
  WORD,

  /** Typed by a user, so it may hold the delimiter or a line break. */
  FREE_TEXT;

  private static final Set<String> NO_VALUE =
      Set.of("", "unknown", "none", "unlimited", "partition_limit", "invalid", "n/a");
  private static final Pattern JOB_ID_SHAPE = Pattern.compile("\\d+([_+.]\\S+)?");
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,7})-)?(?:(\\d{1,9}):)?(\\d{1,9}):(\\d\\d(?:\\.\\d{1,9})?)");
  private static final Pattern COUNT_SHAPE =
      Pattern.compile("(-?\\d{1,12}(?:\\.\\d{1,9})?)([KM]?)");
  private static final Pattern STATE_SHAPE = Pattern.compile("(?i)[A-Z_]+\\+?( by \\S+)?");
  private static final Pattern EXIT_CODE_SHAPE = Pattern.compile("\\d+:\\d+");

  /** The shape of a column, by its name in lower case. */
  static SacctValue of(String column, String delimiter) {
    return switch (column) {
      case "jobid", "jobidraw" -> JOB_ID;
      case "submit", "eligible", "start", "end" -> DATE;
      case "elapsed", "timelimit", "cputime", "totalcpu", "systemcpu", "usercpu", "suspended" ->
          DURATION;
      case "ncpus",
          "alloccpus",
          "reqcpus",
          "nnodes",
          "allocnodes",
          "elapsedraw",
          "timelimitraw",
          "uid",
          "gid" ->
          COUNT;
      case "state" -> STATE;
      case "exitcode", "derivedexitcode" -> EXIT_CODE;
      case "jobname", "constraints", "workdir", "stdin", "stdout", "stderr" -> FREE_TEXT;
      default ->
          isProse(column) || (delimiter.equals(",") && column.matches("nodelist|.*[tg]res.*"))
              ? FREE_TEXT
              : WORD;
    };
  }

  /** Whether a column commonly runs over several lines. */
  static boolean isProse(String column) {
    return column.endsWith("comment") || column.equals("submitline") || column.equals("extra");
  }

  static boolean isAbsent(String text) {
    return (text.isEmpty() || text.charAt(0) > '9')
        && NO_VALUE.contains(text.toLowerCase(Locale.ROOT));
  }

  boolean hasShape() {
    return this != WORD && this != FREE_TEXT;
  }

  /** Whether the text could stand in such a column. Slurm never leaves an id or a date empty. */
  boolean fits(String text) {
    return switch (this) {
      case JOB_ID -> JOB_ID_SHAPE.matcher(text).matches();
      case DATE ->
          !text.isEmpty() && (isAbsent(text) || Dates.parse(text, ZoneOffset.UTC).isPresent());
      case DURATION -> isAbsent(text) || CLOCK.matcher(text).matches();
      case COUNT -> isAbsent(text) || COUNT_SHAPE.matcher(text).matches();
      case STATE -> STATE_SHAPE.matcher(text).matches();
      case EXIT_CODE -> text.isEmpty() || EXIT_CODE_SHAPE.matcher(text).matches();
      case WORD, FREE_TEXT -> true;
    };
  }

  /** [DD-][HH:]MM:SS, or a bare number of the column's unit; -1 if absent. */
  static long durationMs(String column, String text, long unitMs) {
    if (isAbsent(text)) {
      return -1;
    }
    Matcher clock = CLOCK.matcher(text);
    if (clock.matches()) {
      long ms = Math.round(Double.parseDouble(clock.group(4)) * Times.SECOND);
      long[] units = {Times.DAY, Times.HOUR, Times.MINUTE};
      for (int i = 0; i < units.length; i++) {
        ms += clock.group(i + 1) == null ? 0 : Long.parseLong(clock.group(i + 1)) * units[i];
      }
      return ms;
    }
    long thousandths = NumberFields.decimalThousandths(text);
    if (thousandths != NumberFields.NOT_A_NUMBER) {
      return Math.round(thousandths / 1000.0 * unitMs);
    }
    try {
      return Quantities.durationMs(text);
    } catch (IllegalArgumentException e) {
      throw new UnreadableRecord(column, text, "is not a duration like 01:30:00 or 2-00:00:00");
    }
  }

  /** Slurm shortens large counts with powers of 1,024; -1 if absent. */
  static long count(String column, String text) {
    if (isAbsent(text)) {
      return -1;
    }
    Matcher count = COUNT_SHAPE.matcher(text);
    if (count.matches()) {
      double value = Double.parseDouble(count.group(1));
      if (!count.group(2).isEmpty()) {
        return Math.round(value * (count.group(2).equals("K") ? 1 << 10 : 1 << 20));
      }
      if (value == Math.rint(value)) {
        return (long) value;
      }
    }
    throw new UnreadableRecord(column, text, "is not a whole number");
  }
}
