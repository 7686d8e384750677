package org.intergrid.sim.workload;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.workload.csv.CsvFormat;
import org.intergrid.sim.workload.json.JsonFormat;
import org.intergrid.sim.workload.log.Lines;
import org.intergrid.sim.workload.log.LogBuilder;
import org.intergrid.sim.workload.log.LogFormat;
import org.intergrid.sim.workload.log.NumberFields;
import org.intergrid.sim.workload.log.ReadOptions;
import org.intergrid.sim.workload.log.TraceLimits;
import org.intergrid.sim.workload.log.UnreadableRecord;
import org.intergrid.sim.workload.sacct.Delimiter;
import org.intergrid.sim.workload.sacct.SacctColumns;
import org.intergrid.sim.workload.sacct.SacctFormat;
import org.intergrid.sim.workload.swf.ArchiveFormat;
import org.intergrid.sim.workload.swf.ArchiveFormat.Dialect;
import org.jspecify.annotations.Nullable;

/** Tells a log's format from its first lines, never from its name. */
final class FormatDetector {
  /** What the exporters of XDMoD and of CEEMS ask {@code sacct} for, with no header. */
  private static final List<String> BARE_LAYOUTS =
      List.of(
          "JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start"
              + " End Elapsed ExitCode State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES"
              + " Timelimit NodeList JobName",
          "JobIDRaw Partition QOS Account Group GID User UID Submit Start End Elapsed ElapsedRaw"
              + " ExitCode State AllocTRES NodeList JobName WorkDir");

  private static final List<String> USUAL_DELIMITERS = List.of("|", "\t", ";", ",");
  private static final Pattern FIRST_HEADING =
      Pattern.compile("\\s*\"?[A-Za-z]+\"? *([^A-Za-z0-9\" ]+)");
  private static final Pattern SETTING =
      Pattern.compile("(?i)\\s*+(?:[a-z][\\w.]*+\\s*+=|include\\s)");
  private static final int TELLING_NUMBERS = 4;

  private final String file;
  private final ReadOptions reading;
  private boolean swfComments;
  private boolean gwfComments;

  FormatDetector(String file, ReadOptions reading) {
    this.file = file;
    this.reading = reading;
  }

  /** Reads the opening comments, and leaves the lines at the first thing after them. */
  LogFormat detect(Lines lines, LogBuilder log) throws IOException {
    if (lines.isJson()) {
      return new JsonFormat(file);
    }
    while (lines.next()) {
      // A CSV's header may begin with its delimiter, or with a hash.
      if (!lines.isComment() || !reading.mapping().isEmpty() || isIndexedHeader(lines.text())) {
        lines.hold();
        try {
          return recognise(lines.preview());
        } catch (UnreadableRecord problem) {
          throw new BadInput(file, lines.number(), String.valueOf(problem.getMessage()));
        }
      }
      String comment = lines.text();
      swfComments |= lines.first() == ';';
      gwfComments |= comment.contains("OrigSiteID");
      log.comment(lines.number(), comment);
    }
    if (!swfComments && !gwfComments) {
      throw new BadInput(
          file, 0, "is empty; a log is in SWF, GWF or CSV, or comes from sacct or Batsim");
    }
    return announced();
  }

  /** With semicolons, the unnamed index column of pandas makes a header look like a comment. */
  private static boolean isIndexedHeader(String line) {
    return line.matches(";\\w[\\w;]*+")
        && line.contains(";Submit;")
        && (line.contains(";Elapsed") || line.contains(";Start;"));
  }

  private LogFormat announced() {
    return new ArchiveFormat(gwfComments ? Dialect.GWF : Dialect.SWF, NumberFields.BLANKS);
  }

  /** A damaged first line must not hide the format, or its error would name the wrong cause. */
  private LogFormat recognise(List<String> preview) {
    if (isConfiguration(preview)) {
      throw new UnreadableRecord(
          "this looks like a configuration and not a log, so none of it is shown; give a slurm.conf to init with --slurm-conf, after the log that it belongs to");
    }
    if (!reading.mapping().isEmpty()) {
      return CsvFormat.of(preview, delimiters(), reading);
    }
    String first = preview.isEmpty() ? "" : preview.get(0);
    if (first.contains("WorkflowID")) {
      throw new UnreadableRecord(
          "this is OpenDC's workflow format, which shares the .gwf extension with the Grid"
              + " Workloads Archive's but is another format, and is not supported");
    }
    for (int i = 1; i < preview.size(); i++) {
      if (Delimiter.isRule(preview.get(i))) {
        LogFormat table = headed(preview.get(i - 1), Delimiter.ofRule(preview.get(i)));
        if (table != null) {
          return table;
        }
      }
    }
    for (String line : preview) {
      LogFormat format = sacct(line);
      if (format == null) {
        format = archive(line);
      }
      if (format != null) {
        return format;
      }
    }
    if (!reading.columns().isEmpty()) {
      String delimiter = reading.delimiter().isEmpty() ? "|" : reading.delimiter();
      return bare(new SacctColumns(reading.columns(), Delimiter.of(delimiter, first)));
    }
    if (swfComments || gwfComments || first.matches("\\s*\\d+\\s+-?\\d.*")) {
      return announced();
    }
    throw new UnreadableRecord(whyNot(first));
  }

  /** Any reader would quote such a file's lines as bad records, and they may hold passwords. */
  private static boolean isConfiguration(List<String> preview) {
    List<String> lines =
        preview.stream().filter(line -> !line.stripLeading().startsWith("#")).toList();
    long settings = lines.stream().filter(line -> SETTING.matcher(line).lookingAt()).count();
    return 2 * settings > lines.size();
  }

  /** Nobody knows what such a file is, so its text is not quoted. */
  private static String whyNot(String line) {
    if (line.contains("JobID ")) {
      return "this is sacct's table without its line of dashes; export with sacct -P";
    }
    if (line.contains("|")) {
      return "this looks like a sacct log with no header, in a column order that is not known;"
          + " export it with its header, or list the names in 'columns' (--columns for trace and"
          + " init)";
    }
    return "this is not how a log begins in SWF, in GWF or from sacct -P; for another table of jobs, name its columns in 'mapping' (--mapping for trace and init)";
  }

  private List<String> delimiters() {
    return reading.delimiter().isEmpty() ? USUAL_DELIMITERS : List.of(reading.delimiter());
  }

  private @Nullable LogFormat sacct(String line) {

    Matcher heading = FIRST_HEADING.matcher(line);
    if (heading.lookingAt()) {
      Delimiter delimiter =
          Delimiter.of(
              reading.delimiter().isEmpty() ? heading.group(1) : reading.delimiter(), line);
      LogFormat format = headed(line, delimiter);
      if (format != null) {
        return format;
      }
    }
    for (String candidate : delimiters()) {
      Delimiter delimiter = Delimiter.of(candidate, line);
      LogFormat format = line.contains(candidate) ? headed(line, delimiter) : null;
      if (format == null && line.contains(candidate)) {
        format = headless(line, delimiter);
      }
      if (format != null) {
        return format;
      }
    }
    return null;
  }

  private @Nullable LogFormat headed(String line, Delimiter delimiter) {
    List<String> fields = delimiter.split(line);
    if (fields.size() > TraceLimits.COLUMNS) {
      return null;
    }
    SacctColumns columns = new SacctColumns(fields, delimiter);
    // GWF's headings include JobID too.
    return columns.known() >= 2 && columns.place("SubmitTime") < 0
        ? new SacctFormat(columns, true)
        : null;
  }

  private @Nullable LogFormat headless(String line, Delimiter delimiter) {
    List<List<String>> layouts =
        reading.columns().isEmpty()
            ? BARE_LAYOUTS.stream().map(layout -> List.of(layout.split(" "))).toList()
            : List.of(reading.columns());
    for (List<String> layout : layouts) {
      SacctColumns columns = new SacctColumns(layout, delimiter);
      List<String> fields = delimiter.split(line);
      if (columns.align(fields) != null || columns.resemble(fields)) {
        return bare(columns);
      }
    }
    return null;
  }

  private LogFormat bare(SacctColumns columns) {
    if (columns.size() > TraceLimits.COLUMNS) {
      throw new UnreadableRecord("'columns' lists over " + TraceLimits.COLUMNS + " names");
    }
    return new SacctFormat(columns, false);
  }

  private @Nullable LogFormat archive(String line) {
    for (char separator : new char[] {NumberFields.BLANKS, ',', ';'}) {
      String[] fields =
          line.strip()
              .replace("\"", "")
              .split(
                  separator == NumberFields.BLANKS ? "\\s+" : "" + separator, Dialect.GWF.fields);
      boolean numeric = fields.length >= Dialect.SWF.fields;
      for (int i = 1; numeric && i <= TELLING_NUMBERS; i++) {
        numeric = NumberFields.decimalThousandths(fields[i].strip()) != NumberFields.NOT_A_NUMBER;
      }
      if (numeric) {
        boolean grid = gwfComments || (!swfComments && fields.length == Dialect.GWF.fields);
        return new ArchiveFormat(grid ? Dialect.GWF : Dialect.SWF, separator);
      }
    }
    return null;
  }
}
