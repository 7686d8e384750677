package org.intergrid.sim.workload.sacct;

import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.DateReader;
import org.intergrid.sim.workload.log.Dates;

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

  private static final Pattern JOB_ID_SHAPE = Pattern.compile("\\d+([_+.]\\S+)?");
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

  boolean hasShape() {
    return this != WORD && this != FREE_TEXT;
  }

  /** Whether the text could stand in such a column. Slurm never leaves an id or a date empty. */
  boolean fits(String text) {
    return switch (this) {
      case JOB_ID -> JOB_ID_SHAPE.matcher(text).matches() || Cells.isWholeFloat(text);
      case DATE ->
          !text.isEmpty()
              && (Cells.isAbsent(text)
                  || Dates.parse(text, ZoneOffset.UTC).isPresent()
                  || DateReader.isRewritten(text));
      case DURATION -> Cells.isAbsent(text) || Cells.isClock(text);
      case COUNT -> Cells.isAbsent(text) || Cells.isCount(text);
      case STATE -> STATE_SHAPE.matcher(text).matches();
      case EXIT_CODE -> text.isEmpty() || EXIT_CODE_SHAPE.matcher(text).matches();
      case WORD, FREE_TEXT -> true;
    };
  }
}
