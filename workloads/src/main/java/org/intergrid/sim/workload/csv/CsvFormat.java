package org.intergrid.sim.workload.csv;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.intergrid.sim.workload.log.Lines;
import org.intergrid.sim.workload.log.LogBuilder;
import org.intergrid.sim.workload.log.LogFormat;
import org.intergrid.sim.workload.log.ReadOptions;
import org.intergrid.sim.workload.log.TraceLimits;
import org.intergrid.sim.workload.log.TraceLog;
import org.intergrid.sim.workload.log.UnreadableRecord;
import org.intergrid.sim.workload.sacct.Delimiter;

/** A table with a row for each job, under any headings. */
public final class CsvFormat implements LogFormat {
  private static final int HEADINGS_SHOWN = 40;

  private final CsvMapping mapping;
  private final Delimiter delimiter;
  private final List<String> headings;
  private final CsvJobs jobs;
  private final Pattern openField;
  private boolean beforeHeader;

  private CsvFormat(
      CsvMapping mapping, Delimiter delimiter, List<String> headings, boolean hasHeader) {
    this.mapping = mapping;
    this.delimiter = delimiter;
    this.headings = headings;
    jobs = new CsvJobs(mapping, mapping.placesIn(headings));
    openField =
        Pattern.compile("(?:^|" + Pattern.quote(delimiter.text()) + ")\"(?:[^\"]++|\"\")*+$");
    beforeHeader = hasHeader;
  }

  /** Finds the header among the first lines. Throws {@link UnreadableRecord} if there is none. */
  public static CsvFormat of(List<String> preview, List<String> delimiters, ReadOptions reading) {
    CsvMapping mapping = new CsvMapping(reading.mapping());
    boolean hasHeader = reading.columns().isEmpty();
    Delimiter best = new Delimiter(delimiters.get(0), true, List.of());
    List<String> headings = reading.columns();
    long bestScore = Long.MIN_VALUE;
    for (String line : preview) {
      for (String text : delimiters) {
        Delimiter delimiter = new Delimiter(text, true, List.of());
        List<String> fields = delimiter.split(line);
        long score =
            hasHeader
                ? (long) mapping.placesIn(fields).size() * TraceLimits.LINE_BYTES + fields.size()
                : -Math.abs(fields.size() - headings.size());
        if (score > bestScore) {
          bestScore = score;
          best = delimiter;
          headings = hasHeader ? fields : headings;
        }
      }
    }
    requireColumns(mapping, headings);
    return new CsvFormat(mapping, best, headings, hasHeader);
  }

  private static void requireColumns(CsvMapping mapping, List<String> headings) {
    if (headings.size() > TraceLimits.COLUMNS) {
      throw new UnreadableRecord("the log has over " + TraceLimits.COLUMNS + " columns");
    }
    Map<CsvRole, Integer> places = mapping.placesIn(headings);
    mapping
        .sources()
        .forEach(
            (role, source) -> {
              Integer place = places.get(role);
              if (place == null) {
                throw new UnreadableRecord(
                    "the mapping takes '"
                        + role.word()
                        + "' from the column "
                        + UnreadableRecord.quote(source.heading())
                        + ", but the log has "
                        + headings.stream()
                            .limit(HEADINGS_SHOWN)
                            .map(UnreadableRecord::quote)
                            .collect(Collectors.joining(", ")));
              }
              if (Collections.frequency(headings, headings.get(place)) > 1) {
                throw new UnreadableRecord(
                    "the heading", source.heading(), "comes twice; rename one");
              }
            });
  }

  @Override
  public TraceLog read(Lines lines, LogBuilder log) throws IOException {
    long position = 0;
    while (lines.next()) {
      long line = lines.number();
      boolean comment = lines.first() == '#' && lines.isComment();
      String text = beforeHeader || comment ? lines.text() : wholeRow(lines);
      List<String> fields = delimiter.split(text);
      if (fields.equals(headings)) {
        beforeHeader = false;
      } else if (!beforeHeader
          && !fields.stream().allMatch(String::isEmpty)
          && !(comment && fields.size() < headings.size())) {
        try {
          requireWhole(text, fields);
          log.add(line, jobs.read(fields, ++position, log.dates()));
        } catch (UnreadableRecord problem) {
          log.refuse(line, (int) text.lines().count(), problem);
        }
      }
    }
    if (mapping.has(CsvRole.ID)) {
      log.skipDuplicates();
    }
    return log.build("csv", jobs.isDated());
  }

  private void requireWhole(String text, List<String> fields) {
    if (isOpen(text)) {
      throw new UnreadableRecord("a quote opens on this line, and is not closed");
    }
    if (fields.size() < headings.size()
        || !fields.stream().skip(headings.size()).allMatch(String::isEmpty)) {
      throw UnreadableRecord.fieldCount(
          fields.size(), "the log has " + headings.size() + " columns");
    }
  }

  /** A field in quotes may hold line breaks. */
  private String wholeRow(Lines lines) throws IOException {
    String text = lines.text();
    for (int taken = 1;
        isOpen(text)
            && taken < TraceLimits.RECORD_LINES
            && text.length() < TraceLimits.LINE_BYTES
            && lines.next();
        taken++) {
      text = String.join("\n", text, lines.text());
    }
    return text;
  }

  private boolean isOpen(String text) {
    return text.indexOf('"') >= 0
        && text.chars().filter(c -> c == '"').count() % 2 == 1
        && openField.matcher(text).find();
  }
}
