package org.intergrid.sim.workload.sacct;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What stands between the fields of a {@code sacct} log.
 *
 * @param quotes whether a field may be in quotes, which a spreadsheet adds and Slurm never does
 * @param columnEnds for a table of fixed widths, where each column ends; otherwise empty
 */
public record Delimiter(String text, boolean quotes, List<Integer> columnEnds) {
  private static final Pattern DASHES = Pattern.compile("-+");
  private static final Pattern WORD = Pattern.compile("\\S+");

  /** Whether this is the line of dashes under a table's headings. */
  public static boolean isRule(String line) {
    return line.contains("- -") && line.chars().allMatch(c -> c == '-' || c == ' ');
  }

  /** For the table that has this line of dashes. */
  public static Delimiter ofRule(String rule) {
    return new Delimiter(
        " ", false, DASHES.matcher(rule).results().map(dashes -> dashes.end()).toList());
  }

  public static Delimiter of(String text, String firstLine) {
    return new Delimiter(text, !text.equals("|") || firstLine.startsWith("\""), List.of());
  }

  /** Each word goes to the column that has its middle, since accents shift the rest of a line. */
  private List<String> splitByWidth(String line) {
    List<String> fields = new ArrayList<>();
    Matcher word = WORD.matcher(line);
    boolean found = word.find();
    for (int end : columnEnds) {
      int from = found ? word.start() : 0;
      int to = from;
      for (; found && (word.start() + word.end()) / 2 <= end; found = word.find()) {
        to = word.end();
      }
      fields.add(line.substring(from, to));
    }
    if (found) {
      fields.add(line.substring(word.start()));
    }
    return fields;
  }

  public List<String> split(String line) {
    if (!columnEnds.isEmpty()) {
      return splitByWidth(line);
    }
    List<String> fields = new ArrayList<>();
    for (int from = 0; from <= line.length(); ) {
      int close = quotes && line.startsWith("\"", from) ? closingQuote(line, from) : -1;
      int to = line.indexOf(text, Math.max(from, close));
      to = to < 0 ? line.length() : to;
      fields.add(
          close >= 0 && to == close + 1
              ? line.substring(from + 1, close).replace("\"\"", "\"").strip()
              : line.substring(from, to).strip());
      from = to + text.length();
    }
    return fields;
  }

  private int closingQuote(String line, int open) {
    int at = line.indexOf('"', open + 1);
    while (at >= 0 && line.startsWith("\"", at + 1)) {
      at = line.indexOf('"', at + 2);
    }
    return at == line.length() - 1 || line.startsWith(text, at + 1) ? at : -1;
  }
}
