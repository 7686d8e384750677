package org.intergrid.sim.report;

import java.util.List;

/** Rows for a terminal, with the first column set to the left and the rest to the right. */
public final class TextTable {
  private TextTable() {}

  public static String of(List<List<String>> rows) {
    StringBuilder text = new StringBuilder();
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      text.append(row.get(0)).append(" ".repeat(widths[0] - row.get(0).length()));
      for (int i = 1; i < widths.length; i++) {
        text.append(" ".repeat(2 + widths[i] - row.get(i).length())).append(row.get(i));
      }
      text.append('\n');
    }
    return text.toString();
  }

  /** The line that says how many rows were left out, or nothing if none was. */
  static String more(int count, String what) {
    return count > 0 ? "(more " + what + " in summary.json: " + count + ")\n" : "";
  }
}
