package org.intergrid.protocol.units;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.time.Times;

/**
 * Reads quantities as people write them. Each method throws {@link IllegalArgumentException} with
 * the cause and the likely fix.
 */
public final class Quantities {
  private static final String NUMBER = "(\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})";
  private static final Pattern PLAIN = Pattern.compile("[+-]?" + NUMBER + "(?:e[+-]?\\d{1,2})?");
  private static final Pattern TERM = Pattern.compile(NUMBER + " ?([a-z]+) ?");
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,9})-)?(\\d{1,9}):([0-5]\\d):([0-5]\\d(?:\\.\\d{1,9})?)");
  private static final Pattern BYTES = Pattern.compile(NUMBER + " ?(?:([kmgtp])(i?))?b?");
  private static final Pattern RATE = Pattern.compile("(.*?) ?(bit|Bit|B|b)(?:/s|/sec|ps)");
  private static final Pattern SPACES = Pattern.compile("[\\s\\u00a0\\u202f]+");
  private static final Pattern DIGIT_GROUPS = Pattern.compile("(?<=\\d)_(?=\\d)");

  private Quantities() {}

  /** 250ms, 90s, 1h30m, 1.5h, 120 min, 02:00:00, 1-12:00:00, or a number of seconds. */
  public static long durationMs(String text) {
    String tidy = tidy(text);
    BigDecimal total = BigDecimal.ZERO;
    Matcher clock = CLOCK.matcher(tidy);
    if (PLAIN.matcher(tidy).matches()) {
      total = times(tidy, Times.SECOND);
    } else if (clock.matches()) {
      long[] units = {Times.DAY, Times.HOUR, Times.MINUTE, Times.SECOND};
      for (int i = 0; i < units.length; i++) {
        total = total.add(times(Objects.requireNonNullElse(clock.group(i + 1), "0"), units[i]));
      }
    } else {
      Matcher term = TERM.matcher(tidy);
      int at = 0;
      do {
        if (!term.region(at, tidy.length()).lookingAt()) {
          throw new IllegalArgumentException(
              "'" + text + "' is not a duration; write it like 90s, 1h30m, 1.5h, 2d or 02:00:00");
        }
        total = total.add(times(term.group(1), unitMs(term.group(2), text)));
        at = term.end();
      } while (at < tidy.length());
    }
    if (total.signum() < 0 || total.compareTo(BigDecimal.valueOf(Times.LONGEST)) > 0) {
      throw new IllegalArgumentException("'" + text + "' is not between 0 and 10,000 years");
    }
    return total.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  private static long unitMs(String unit, String text) {
    return switch (unit) {
      case "ms", "msec", "millisecond", "milliseconds" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> Times.SECOND;
      case "m", "min", "mins", "minute", "minutes" -> Times.MINUTE;
      case "h", "hr", "hrs", "hour", "hours" -> Times.HOUR;
      case "d", "day", "days" -> Times.DAY;
      case "w", "week", "weeks" -> 7 * Times.DAY;
      default ->
          throw new IllegalArgumentException(
              "'" + text + "' has the unknown unit '" + unit + "'; use ms, s, m, h, d or w");
    };
  }

  /** 25%, 25 % or 0.25, as a number from 0 to 1. */
  public static double share(String text) {
    double share = ratio(text);
    if (share < 0 || share > 1) {
      throw new IllegalArgumentException(
          "'" + text + "' is not between 0% and 100%; write it like 25% or 0.25");
    }
    return share;
  }

  /** A plain number, or a percentage as its ratio. */
  public static double ratio(String text) {
    String tidy = tidy(text);
    return tidy.endsWith("%")
        ? decimal(tidy.substring(0, tidy.length() - 1), text).movePointLeft(2).doubleValue()
        : decimal(tidy, text).doubleValue();
  }

  /** A share of a count, rounded down. 29% of 100 is 29, which floating point alone would miss. */
  public static int shareOf(double share, int count) {
    return BigDecimal.valueOf(share).multiply(BigDecimal.valueOf(count)).intValue();
  }

  /** A whole number that is not negative. */
  public static int count(String text) {
    try {
      int count = decimal(text, text).intValueExact();
      if (count < 0) {
        throw new IllegalArgumentException("'" + text + "' must not be negative");
      }
      return count;
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a whole number up to 2147483647", e);
    }
  }

  /** 512MB or 2 GiB. A lone letter, as in 4G, is a power of 1024, as batch systems have it. */
  public static long bytes(String text) {
    String tidy = tidy(text);
    Matcher size = BYTES.matcher(tidy);
    if (!size.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a size; write it like 512MB or 2GiB");
    }
    int power = size.group(2) == null ? 0 : "kmgtp".indexOf(size.group(2)) + 1;
    int base = "".equals(size.group(3)) && tidy.endsWith("b") ? 1000 : 1024;
    return bounded(
        new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(base).pow(power)), text);
  }

  /** 100MB/s or 1 GiB/s in bytes, 1Gbit/s or 100Mbps in bits, or a size that passes in a second. */
  public static long bytesPerSecond(String text) {
    Matcher rate = RATE.matcher(text.strip());
    String size = rate.matches() ? rate.group(1) + "b" : text;
    if (!BYTES.matcher(tidy(size)).matches() || text.matches(".*[kmgt]i?b/s")) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a clear rate; write it like 100MB/s or 1Gbit/s");
    }
    long bytes = rate.matches() && !rate.group(2).equals("B") ? bytes(size) / 8 : bytes(size);
    if (bytes == 0) {
      throw new IllegalArgumentException("'" + text + "' is less than a byte a second");
    }
    return bytes;
  }

  /** An amount or a price, in the millionths that {@code Money} counts. */
  public static long money(String text) {
    return bounded(decimal(text, text).movePointRight(6), text);
  }

  /** A number of slot-hours, as slot-milliseconds. */
  public static long slotMs(String text) {
    return bounded(decimal(text, text).multiply(BigDecimal.valueOf(Times.HOUR)), text);
  }

  private static long bounded(BigDecimal value, String text) {
    if (value.signum() < 0 || value.compareTo(BigDecimal.valueOf(Long.MAX_VALUE / 8)) > 0) {
      throw new IllegalArgumentException("'" + text + "' is negative or too large");
    }
    return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  private static BigDecimal decimal(String number, String text) {
    String tidy = tidy(number);
    if (!PLAIN.matcher(tidy).matches()) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a number"
              + (tidy.contains(",") ? "; write it with no comma, like 1200.5" : ""));
    }
    return new BigDecimal(tidy);
  }

  private static BigDecimal times(String number, long unit) {
    return new BigDecimal(number).multiply(BigDecimal.valueOf(unit));
  }

  private static String tidy(String text) {
    String spaced = SPACES.matcher(text).replaceAll(" ").strip();
    return DIGIT_GROUPS.matcher(spaced).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
