package org.intergrid.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts text into a POSIX shell script so that it stays text. */
public final class ShellWords {
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private ShellWords() {}

  /** One word. Throws {@link IllegalArgumentException} for NUL, which no argument can hold. */
  public static String quote(String text) {
    if (text.indexOf(0) >= 0) {
      throw new IllegalArgumentException("an argument or variable holds a NUL character");
    }
    return "'" + text.replace("'", "'\\''") + "'";
  }

  /** A word for each. */
  public static String quote(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }

  /** The name, or {@link IllegalArgumentException} if a shell would not take it for a variable. */
  public static String variable(String name) {
    if (!VARIABLE.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot name an environment variable; use letters, digits and _");
    }
    return name;
  }

  /** The command that sets an environment variable. */
  public static String export(String name, String value) {
    return "export " + variable(name) + "=" + quote(value);
  }
}
