package org.intergrid.sim.workload.log;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates with the year first, and Unix times. {@link DateReader} knows other forms. */
public final class Dates {
  public static final String EXAMPLES = "write it like 2016-12-30 or 2016-12-30T14:05:00";

  /**
   * A time from here on is a Unix time. This is 1980: no log is older, and none that counts from
   * zero has its first job after ten years.
   */
  static final long EARLIEST_UNIX_MS = 315_532_800_000L;

  private static final Pattern UNIX = Pattern.compile("\\d{9,11}");
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)"
              + "(?:[T ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,9}))?)?)?"
              + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?");

  private Dates() {}

  /** Whether the text means the same in every zone. */
  static boolean isAbsolute(String text) {
    Matcher date = DATE.matcher(text);
    return date.matches() ? date.group(8) != null : UNIX.matcher(text).matches();
  }

  /** Milliseconds since 1970. The zone applies where the text has no offset of its own. */
  public static OptionalLong parse(String text, ZoneId zone) {
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      return UNIX.matcher(text).matches()
          ? OptionalLong.of(Long.parseLong(text) * 1000)
          : OptionalLong.empty();
    }
    try {
      int[] parts = new int[6];
      for (int i = 0; i < parts.length; i++) {
        int from = date.start(i + 1);
        parts[i] = from < 0 ? 0 : Integer.parseInt(text, from, date.end(i + 1), 10);
      }
      String fraction = date.group(7);
      String offset = date.group(8);
      long seconds =
          LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5])
              .atZone(offset == null ? zone : ZoneOffset.of(offset.equals("UTC") ? "Z" : offset))
              .toEpochSecond();
      return OptionalLong.of(
          seconds * 1000 + (fraction == null ? 0 : Integer.parseInt(fraction + "00", 0, 3, 10)));
    } catch (DateTimeException e) {
      return OptionalLong.empty();
    }
  }
}
