package org.intergrid.sim.workload.swf;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.log.JobDetails;
import org.intergrid.sim.workload.log.Lines;
import org.intergrid.sim.workload.log.LogBuilder;
import org.intergrid.sim.workload.log.LogFormat;
import org.intergrid.sim.workload.log.LogRecord;
import org.intergrid.sim.workload.log.NumberFields;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.TraceLog;
import org.intergrid.sim.workload.log.UnreadableRecord;

/**
 * The formats of the Parallel Workloads Archive (SWF) and of the Grid Workloads Archive (GWF),
 * which extends it.
 */
public final class ArchiveFormat implements LogFormat {
  /** The two formats, with the fields that a record must have. More may follow. */
  public enum Dialect {
    SWF(18),
    GWF(29);

    public final int fields;

    Dialect(int fields) {
      this.fields = fields;
    }
  }

  private static final List<String> NUMERIC_FIELDS =
      List.of(
          "job number",
          "submit time",
          "wait time",
          "run time",
          "allocated processors",
          "CPU time",
          "used memory",
          "requested processors",
          "requested time",
          "requested memory",
          "status");
  private static final int NUMBER = 0;
  private static final int SUBMIT = 1;
  private static final int WAIT = 2;
  private static final int RUN = 3;
  private static final int ALLOCATED = 4;
  private static final int REQUESTED = 7;
  private static final int REQUESTED_TIME = 8;
  private static final int STATUS = 10;
  private static final int USER = 11;
  private static final int QUEUE = 14;
  private static final int PARTITION = 15;
  private static final int LAST_RUN_SITE = 17;

  private final Dialect dialect;
  private final char separator;
  private final long[] thousandths = new long[NUMERIC_FIELDS.size()];

  public ArchiveFormat(Dialect dialect, char separator) {
    this.dialect = dialect;
    this.separator = separator;
  }

  @Override
  public TraceLog read(Lines lines, LogBuilder log) throws IOException {
    NumberFields fields = new NumberFields(lines);
    while (lines.next()) {
      if (lines.isComment()) {
        log.comment(lines.number(), lines.text());
        continue;
      }
      int count = split(fields);
      try {
        log.add(lines.number(), parse(fields, count));
      } catch (UnreadableRecord problem) {
        if (!isHeadingOrEmpty(fields, count)) {
          log.refuse(lines.number(), 1, problem);
        }
      }
    }
    return log.build(dialect.name().toLowerCase(Locale.ROOT), false);
  }

  /** GWF's names may hold spaces, so tabs are tried first; but editors turn tabs into spaces. */
  private int split(NumberFields fields) {
    if (dialect == Dialect.GWF && separator == NumberFields.BLANKS) {
      int count = fields.split('\t');
      if (count >= dialect.fields && !fields.isEmpty(NUMBER) && !fields.isEmpty(SUBMIT)) {
        return count;
      }
    }
    return fields.split(separator);
  }

  /** A spreadsheet leaves a row of column names, and rows of bare separators. */
  private boolean isHeadingOrEmpty(NumberFields fields, int count) {
    if (count < dialect.fields) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      if (fields.thousandths(i) != NumberFields.NOT_A_NUMBER) {
        return false;
      }
    }
    return fields.isEmpty(NUMBER) || fields.text(NUMBER).matches("(?i)job.*|id|number");
  }

  private LogRecord parse(NumberFields fields, int count) {
    if (count < dialect.fields) {
      throw UnreadableRecord.fieldCount(count, dialect + " has " + dialect.fields);
    }
    for (int i = 0; i < thousandths.length; i++) {
      thousandths[i] = fields.thousandths(i);
      boolean mayBeText = dialect == Dialect.GWF && (i == NUMBER || i == STATUS);
      if (thousandths[i] == NumberFields.NOT_A_NUMBER && (!mayBeText || fields.isEmpty(i))) {
        throw problem(
            fields,
            i,
            fields.text(i).contains(",")
                ? "is not a number (write it with no comma, like 1200.5)"
                : "is not a number");
      }
    }
    int size = thousandths[ALLOCATED] > 0 ? ALLOCATED : REQUESTED;
    if (thousandths[size] > 0 && thousandths[size] % 1000 != 0) {
      throw problem(fields, size, "is not a whole number");
    }
    String user = label(fields, USER);
    String partition = label(fields, PARTITION);
    if (dialect == Dialect.GWF && partition.equals(Partition.UNKNOWN)) {
      partition = label(fields, LAST_RUN_SITE);
    }
    return new LogRecord(
        label(fields, NUMBER),
        thousandths[SUBMIT],
        thousandths[WAIT],
        thousandths[RUN],
        // Some schedulers log "no limit" as the largest number that they have.
        Math.min(thousandths[REQUESTED_TIME], Times.LONGEST),
        thousandths[size] / 1000,
        user.equals(Partition.UNKNOWN) ? "" : user,
        partition,
        dialect == Dialect.SWF && thousandths[STATUS] >= 2000 && thousandths[STATUS] <= 4000,
        null,
        JobDetails.inQueue(label(fields, QUEUE)));
  }

  /** Tools that write every field as a float turn 7 into 7.0. */
  private static String label(NumberFields fields, int field) {
    String text = fields.text(field);
    if (text.indexOf('.') > 0 || text.indexOf('+') > 0 || text.startsWith("\u2212")) {
      long value = fields.thousandths(field);
      if (value != NumberFields.NOT_A_NUMBER && value % 1000 == 0) {
        return Long.toString(value / 1000);
      }
    }
    return text.isEmpty() ? Partition.UNKNOWN : text;
  }

  private static UnreadableRecord problem(NumberFields fields, int field, String problem) {
    return new UnreadableRecord(
        "field " + (field + 1) + " (" + NUMERIC_FIELDS.get(field) + "):",
        fields.text(field),
        problem);
  }
}
