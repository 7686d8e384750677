package org.intergrid.cli.text;

import java.util.Locale;

/** Writes any text so that YAML takes it for that text, and nothing more. */
public final class YamlQuoting {
  private YamlQuoting() {}

  /** One line of comment, whatever the text holds. */
  public static String comment(String indent, String text) {
    return indent
        + "# "
        + text.replaceAll("[\\p{Cc}\\p{Cs}\\p{Cn}\\p{Zl}\\p{Zp}\\uFEFF]", "?")
        + "\n";
  }

  /** Text as YAML, in quotes wherever YAML might take it for something else. */
  public static String scalar(String text) {
    if (text.matches("[A-Za-z/][\\w./-]*|[1-9]\\d{0,8}") && !text.matches("(?i)null|true|false")) {
      return text;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (Character.isISOControl(c) || c >= '\uFEFF' || c == '\u2028' || c == '\u2029') {
        quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
