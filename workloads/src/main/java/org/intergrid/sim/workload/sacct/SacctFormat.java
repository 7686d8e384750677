package org.intergrid.sim.workload.sacct;

import java.io.IOException;
import java.util.List;
import org.intergrid.sim.workload.log.Lines;
import org.intergrid.sim.workload.log.LogBuilder;
import org.intergrid.sim.workload.log.LogFormat;
import org.intergrid.sim.workload.log.TraceLimits;
import org.intergrid.sim.workload.log.TraceLog;
import org.intergrid.sim.workload.log.UnreadableRecord;

/** Slurm's accounting records, as {@code sacct --parsable2} prints them, or as its table. */
public final class SacctFormat implements LogFormat {
  private SacctColumns columns;
  private SacctJobs jobs;
  private boolean beforeHeader;

  /** Throws {@link UnreadableRecord} if the columns cannot describe a job. */
  public SacctFormat(SacctColumns columns, boolean hasHeader) {
    this.columns = columns;
    jobs = new SacctJobs(columns);
    beforeHeader = hasHeader;
  }

  @Override
  public TraceLog read(Lines lines, LogBuilder log) throws IOException {
    boolean inProse = false;
    while (lines.next()) {
      List<String> fields = split(lines);
      // Exports that were joined repeat their header.
      if (columns.areHeadings(fields)) {
        beforeHeader = false;
        inProse = false;
      } else if (columns.cutsValues() && Delimiter.isRule(lines.text())) {
        inProse = false;
      } else if (adoptsHeadings(fields)) {
        inProse = false;
      } else if (!isFiller(lines, fields, inProse)) {
        inProse = readRecord(lines, fields, log) && columns.endsInProse();
      }
    }
    if (jobs.hasIds()) {
      log.skipDuplicates();
    }
    return log.build("sacct", true);
  }

  /** Exports that were joined may differ in their columns. */
  private boolean adoptsHeadings(List<String> fields) {
    if (!fields.contains("Submit")
        || fields.size() > TraceLimits.COLUMNS
        || columns.cutsValues()
        || !fields.stream().allMatch(field -> field.chars().allMatch(Character::isLetter))) {
      return false;
    }
    try {
      SacctColumns others = new SacctColumns(fields, columns.delimiter());
      jobs = new SacctJobs(others);
      columns = others;
      return true;
    } catch (UnreadableRecord e) {
      return false;
    }
  }

  /** An empty row, a title, a comment, or the rest of the last record's closing text. */
  private boolean isFiller(Lines lines, List<String> fields, boolean inProse) {
    return fields.stream().allMatch(String::isEmpty)
        || ((beforeHeader || inProse || (lines.first() == '#' && lines.isComment()))
            && !columns.beginRecord(fields));
  }

  /** Reads the record that begins on this line, and says whether it was sound. */
  private boolean readRecord(Lines lines, List<String> fields, LogBuilder log) throws IOException {
    long firstLine = lines.number();
    int firstCount = fields.size();
    int bytes = lines.end() - lines.start();
    for (int taken = 1; ; taken++) {
      List<String> values =
          taken == 1 && fields.size() == columns.size() ? fields : columns.align(fields);
      try {
        if (values == null) {
          throw UnreadableRecord.fieldCount(
              firstCount, "the log has " + columns.size() + " columns");
        }
        log.add(firstLine, jobs.read(values, log.dates()));
        return true;
      } catch (UnreadableRecord problem) {
        boolean withinLimit = taken < TraceLimits.RECORD_LINES && bytes < TraceLimits.LINE_BYTES;
        if (!withinLimit || !columns.mayContinue(fields) || !takeNextLine(lines, fields)) {
          log.refuse(firstLine, taken, problem);
          return false;
        }
        bytes += lines.end() - lines.start();
      }
    }
  }

  private boolean takeNextLine(Lines lines, List<String> fields) throws IOException {
    if (!lines.next()) {
      return false;
    }
    List<String> more = split(lines);
    if (columns.beginRecord(more) || columns.areHeadings(more)) {
      lines.hold();
      return false;
    }
    // The text with the line break is never used, so only its first line is kept.
    fields.addAll(more.subList(1, more.size()));
    return true;
  }

  private List<String> split(Lines lines) {
    return columns.delimiter().split(lines.text());
  }
}
