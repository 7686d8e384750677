package org.intergrid.benchmarks;

import java.util.Locale;

/** The lines of the table. */
final class Markdown {
  private Markdown() {}

  static void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  static String text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
