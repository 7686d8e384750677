package org.intergrid.sim.workload.log;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;

/** The values of a log with named columns, as Slurm, pandas and spreadsheets write them. */
public final class Cells {
  private static final Set<String> NO_VALUE =
      Set.of(
          "",
          "unknown",
          "none",
          "unlimited",
          "partition_limit",
          "invalid",
          "n/a",
          "na",
          "nan",
          "nat",
          "null",
          "<na>",
          "inf");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(\\d{1,7})(?:-| days?,? ))?(?:(\\d{1,9}):)?(\\d{1,9}):(\\d\\d(?:\\.\\d{1,9})?)");
  private static final Pattern GROUPED =
      Pattern.compile("\\d{1,3}((,\\d{3}){2,5}(\\.\\d+)?|,\\d{3}\\.\\d+)");
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("\\d+,(\\d\\d?|\\d{4,})([eE][+-]?\\d+)?|(0|\\d{4,}),\\d{3}");
  private static final Pattern DAYS = Pattern.compile("(\\d{1,7}) days?");
  private static final Pattern COUNT =
      Pattern.compile("(-?\\d{1,12}(?:\\.\\d{1,20})?(?:[eE][+-]?\\d\\d?)?)([KM]?)");
  private static final Pattern FLOAT =
      Pattern.compile("\\d{1,12}\\.0{1,9}|\\d(?:\\.(\\d{1,20}))?[eE]\\+?([01]?\\d)");
  private static final Pattern BYTES =
      Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,20})?(?:e\\+?\\d\\d?)?) ?(?:([KMGTP])(?:i?B)?)?");

  /** A spreadsheet that shows an exponent keeps this many digits. */
  private static final int KEPT_DIGITS = 6;

  private Cells() {}

  public static boolean isAbsent(String text) {
    return (text.isEmpty() || text.charAt(0) > '9')
        && NO_VALUE.contains(text.toLowerCase(Locale.ROOT));
  }

  /** A number without its commas, if they can mean only one thing, which in 1,234 they cannot. */
  public static String withoutCommas(String text) {
    if (text.indexOf(',') < 0) {
      return text;
    }
    if (GROUPED.matcher(text).matches()) {
      return text.replace(",", "");
    }
    return DECIMAL_COMMA.matcher(text).matches() ? text.replace(',', '.') : text;
  }

  /** A heading in the form in which it is matched: whatever its case and spacing. */
  public static String plainHeading(String heading) {
    return Normalizer.normalize(heading, Normalizer.Form.NFC)
        .replaceAll("[\\s_\\u00a0]", "")
        .toLowerCase(Locale.ROOT);
  }

  public static boolean isClock(String text) {
    return CLOCK.matcher(text).matches();
  }

  public static boolean isCount(String text) {
    return COUNT.matcher(text).matches();
  }

  /** Whether this may be a whole number that was saved as a float, like 7.0 or 4E+00. */
  public static boolean isWholeFloat(String text) {
    return FLOAT.matcher(text).matches() && NumberFields.decimalThousandths(text) % 1000 == 0;
  }

  /** An id or a name, and if that was saved as a float, the whole number that it was. */
  public static String label(String column, String text) {
    Matcher number = FLOAT.matcher(text);
    if (!number.matches() || !isWholeFloat(text)) {
      return text;
    }
    int exponent = number.group(2) == null ? 0 : Integer.parseInt(number.group(2));
    if (exponent >= KEPT_DIGITS
        && (number.group(1) == null || number.group(1).length() < exponent)) {
      throw UnreadableRecord.lostDigits(column, text);
    }
    return Long.toString(NumberFields.decimalThousandths(text) / 1000);
  }

  /**
   * [[DD-]HH:]MM:SS, DD-HH:MM, "2 days 01:00:00", or a bare number of the column's unit; -1 if
   * absent.
   */
  public static long durationMs(String column, String text, long unitMs) {
    if (isAbsent(text)) {
      return -1;
    }
    Matcher clock = CLOCK.matcher(text);
    if (clock.matches()) {
      return clockMs(clock);
    }
    if (clock.usePattern(DAYS).matches()) {
      return Long.parseLong(clock.group(1)) * Times.DAY;
    }
    String number = withoutCommas(text);
    if (NumberFields.decimalThousandths(number) != NumberFields.NOT_A_NUMBER) {
      return Math.max(-1, Math.round(Double.parseDouble(number.replace('\u2212', '-')) * unitMs));
    }
    if (number.matches("\\d+,\\d+")) {
      throw new UnreadableRecord(column, text, "may be read in two ways; write it with no comma");
    }
    try {
      return Quantities.durationMs(text);
    } catch (IllegalArgumentException e) {
      throw new UnreadableRecord(column, text, "is not a duration like 01:30:00 or 2-00:00:00");
    }
  }

  private static long clockMs(Matcher clock) {
    long daysMs = clock.group(1) == null ? 0 : Long.parseLong(clock.group(1)) * Times.DAY;
    long hoursMs = clock.group(2) == null ? 0 : Long.parseLong(clock.group(2)) * Times.HOUR;
    // After days, two numbers are hours and minutes, as in a limit that is given to Slurm.
    long lastUnitMs =
        clock.group(1) != null && clock.group(2) == null ? Times.MINUTE : Times.SECOND;
    return daysMs
        + hoursMs
        + Long.parseLong(clock.group(3)) * 60 * lastUnitMs
        + Math.round(Double.parseDouble(clock.group(4)) * lastUnitMs);
  }

  /** Slurm shortens large counts with powers of 1,024; -1 if absent. */
  public static long count(String column, String text) {
    if (isAbsent(text)) {
      return -1;
    }
    Matcher count = COUNT.matcher(withoutCommas(text));
    if (count.matches()) {
      double value = Double.parseDouble(count.group(1));
      if (!count.group(2).isEmpty()) {
        return Math.round(value * (count.group(2).equals("K") ? 1 << 10 : 1 << 20));
      }
      if (value == Math.rint(value)) {
        return (long) value;
      }
    }
    throw new UnreadableRecord(column, text, "is not a whole number");
  }

  /**
   * An amount like 2800M or 62.50G, in powers of 1,024, or a bare number of the unit; 0 if absent.
   */
  public static long bytes(String column, String text, long unitBytes) {
    if (isAbsent(text)) {
      return 0;
    }
    Matcher amount = BYTES.matcher(text);
    if (amount.matches()) {
      String prefix = amount.group(2);
      long unit =
          prefix == null
              ? unitBytes
              : 1L << (10 * (1 + "KMGTP".indexOf(prefix.toUpperCase(Locale.ROOT))));
      long bytes = Math.round(Double.parseDouble(amount.group(1)) * unit);
      if (bytes <= TraceLimits.MEMORY_BYTES) {
        return bytes;
      }
    }
    throw new UnreadableRecord(column, text, "is not an amount of memory like 2800M or 64G");
  }
}
