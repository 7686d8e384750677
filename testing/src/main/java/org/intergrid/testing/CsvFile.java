package org.intergrid.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a table with a header, by other code than the product's. A cell keeps its quotes. */
public final class CsvFile {
  private CsvFile() {}

  /** Each row maps the headings, in their order, to its cells. */
  public static List<Map<String, String>> rows(Path file, char separator) throws IOException {
    // A separator is within a cell if an odd number of quotes follows it.
    String between = Pattern.quote(String.valueOf(separator)) + "(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)";
    List<String> lines = Files.readAllLines(file);
    String[] headings = lines.get(0).split(between, -1);
    List<Map<String, String>> rows = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split(between, -1);
      assertEquals(headings.length, cells.length, () -> "the number of cells in " + line);
      Map<String, String> row = new LinkedHashMap<>();
      for (int i = 0; i < headings.length; i++) {
        row.put(headings[i], cells[i]);
      }
      rows.add(row);
    }
    return rows;
  }

  public static List<Map<String, String>> rows(Path file) throws IOException {
    return rows(file, ',');
  }

  /** The first row whose line starts with some text. */
  public static Map<String, String> row(Path file, String start) throws IOException {
    return rows(file).stream()
        .filter(row -> String.join(",", row.values()).startsWith(start))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no row of " + file + " starts with " + start));
  }
}
