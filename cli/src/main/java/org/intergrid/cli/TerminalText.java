package org.intergrid.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.intergrid.sim.results.Figures;
import tools.jackson.databind.JsonNode;

/** Lays out a server's answers for the terminal. */
final class TerminalText {
  private TerminalText() {}

  /** A row for each item and a column for each key, without control characters. */
  static String table(JsonNode items, String... keys) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(Stream.of(keys).map(key -> key.toUpperCase(Locale.ROOT)).toList());
    items.forEach(
        item ->
            rows.add(Stream.of(keys).map(key -> Figures.printable(cell(item.path(key)))).toList()));
    return aligned(rows);
  }

  /** Sets each column to the left. */
  static String aligned(List<List<String>> rows) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + 2));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  /** The lines without their control characters. */
  static String lines(List<String> lines) {
    return lines.stream().map(line -> Figures.printable(line) + "\n").collect(joining());
  }

  static String cell(JsonNode value) {
    return value.isNull() ? "" : value.isString() ? value.asString() : value.toString();
  }
}
