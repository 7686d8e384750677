package org.intergrid.cli.slurm;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.nodes.Hostlists;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;

/** A key of slurm.conf or a cell of a listing, with its value and its place. */
record SlurmSetting(String key, String value, String file, long line) {
  private static final int LONGEST_SHOWN = 70;
  private static final long MOST = 0xFFFF_FFFFL;
  private static final Pattern SECRET = Pattern.compile("(?i)pass|pwd|secret|token|key=|://");
  private static final Pattern TIME =
      Pattern.compile("(?:(\\d{1,6})-)?(\\d{1,9})(?::(\\d{1,6}))?(?::(\\d{1,6}))?");
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12}(?:\\.\\d{1,9})?)([KMGTP]?)");

  /** Another setting, found inside this one's value. */
  SlurmSetting part(String partKey, String partValue) {
    return new SlurmSetting(partKey, partValue, file, line);
  }

  /** For comments and errors. A damaged file may have run a password into another value. */
  String shown() {
    if (value.isEmpty() || SECRET.matcher(key + "=" + value).find()) {
      return Figures.printable(cut(key.replaceFirst("(?is)(pass|pwd|secret|token).*", "$1")));
    }
    boolean pairs = key.matches("(?is).*(tres|parameters).*");
    return Figures.printable(
        cut(key) + "=" + cut(pairs ? value : value.replaceFirst("(?s)=.*", "=...")));
  }

  /** Like {@link #shown}, without the value. */
  String shownKey() {
    return part(key, "").shown();
  }

  private static String cut(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_SHOWN
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "...";
  }

  BadInput bad(String problem) {
    return new BadInput(file, line, shown() + ": " + problem);
  }

  boolean is(String... words) {
    return Arrays.stream(words).anyMatch(value::equalsIgnoreCase);
  }

  String lowerCase() {
    return value.toLowerCase(Locale.ROOT);
  }

  List<String> items() {
    return Arrays.stream(value.split(",")).map(String::strip).filter(s -> !s.isEmpty()).toList();
  }

  /** The items of a value like {@code bf_window=120,bf_continue}. */
  SlurmRecord parts() {
    SlurmRecord parts = new SlurmRecord(this);
    // Slurm searches such a value for each word, so it never notices a doubled sign.
    for (String item : part(key, value.replaceFirst("^=+", "")).items()) {
      String[] halves = item.split("=", 2);
      parts.put(part(halves[0].strip(), halves.length > 1 ? halves[1].strip() : ""));
    }
    return parts;
  }

  List<String> hosts() {
    try {
      return Hostlists.expand(value);
    } catch (IllegalArgumentException e) {
      throw bad(Figures.printable(String.valueOf(e.getMessage())));
    }
  }

  boolean unlimited() {
    return is("UNLIMITED", "INFINITE", "-1");
  }

  boolean yes() {
    if (!is("YES", "UP", "TRUE", "1", "NO", "DOWN", "FALSE", "0")) {
      throw bad("expected YES or NO");
    }
    return is("YES", "UP", "TRUE", "1");
  }

  /** Slurm takes a final K for 1,024, and a spreadsheet may have added ".0". */
  long whole() {
    if (value.matches("\\d{1,10}(\\.0)?|\\d{1,6}[kK]")) {
      long number = Long.parseLong(value.replaceFirst("\\D.*", ""));
      if (number <= MOST) {
        return lowerCase().endsWith("k") ? number * 1024 : number;
      }
    }
    throw bad("expected a whole number from 0 to " + MOST);
  }

  double decimal() {
    if (!value.matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+)([eE][-+]?0?\\d)?")) {
      throw bad("expected a number like 1.5");
    }
    return Double.parseDouble(value);
  }

  /** A bare number is in mebibytes. */
  long mebibytes() {
    Matcher size = SIZE.matcher(value);
    if (!size.matches()) {
      throw bad("expected a size like 4000 (MiB) or 64G");
    }
    String unit = size.group(2).isEmpty() ? "M" : size.group(2).toUpperCase(Locale.ROOT);
    double mebibytes =
        new BigDecimal(size.group(1)).doubleValue() * Math.pow(1024, "KMGTP".indexOf(unit) - 1.0);
    if (mebibytes > 1L << 40) {
      throw bad("the size is too large");
    }
    return Math.round(mebibytes);
  }

  /** Minutes, M:S, H:M:S, D-H, D-H:M or D-H:M:S. It is empty for no limit. */
  OptionalLong timeMs() {
    if (unlimited()) {
      return OptionalLong.empty();
    }
    Matcher time = TIME.matcher(value);
    if (!time.matches()) {
      throw bad("expected a time like 90 (minutes), 12:00:00 or 7-0 (days and hours)");
    }
    boolean days = time.group(1) != null;
    long ms = days ? Long.parseLong(time.group(1)) * Times.DAY : 0;
    long unitMs = days || time.group(4) != null ? Times.HOUR : Times.MINUTE;
    for (int group = 2; group <= 4 && time.group(group) != null; group++, unitMs /= 60) {
      ms += Long.parseLong(time.group(group)) * unitMs;
    }
    if (ms > Times.LONGEST) {
      throw bad("the time is too long; write UNLIMITED for no limit");
    }
    return OptionalLong.of(ms);
  }
}
