package org.intergrid.sim.workload.sacct;

import java.util.ArrayList;
import java.util.List;

/**
 * What stands between the fields of a {@code sacct} log.
 *
 * @param quotes whether a field may be in quotes, which a spreadsheet adds and Slurm never does
 */
public record Delimiter(String text, boolean quotes) {
  public static Delimiter of(String text, String firstLine) {
    return new Delimiter(text, !text.equals("|") || firstLine.startsWith("\""));
  }

  public List<String> split(String line) {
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
