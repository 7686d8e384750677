package org.intergrid.sim.results;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.intergrid.protocol.time.Times;

/** Numbers as text, the same in every locale. Rows of result files use {@code CsvRows}. */
public final class Figures {
  private static final long[] UNIT_MS = {Times.DAY, Times.HOUR, Times.MINUTE, Times.SECOND};
  private static final String UNITS = "dhms";
  private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

  private Figures() {}

  /** With at most so many decimals, no trailing zeros and no exponent. */
  public static String plain(double value, int decimals) {
    return trimmed(value, decimals).toPlainString();
  }

  /** The number that {@link #plain} writes. */
  public static BigDecimal trimmed(double value, int decimals) {
    return value == (long) value
        ? BigDecimal.valueOf((long) value)
        : rounded(value, decimals).stripTrailingZeros();
  }

  /** The value that a reader of {@link #plain} gets back. NaN stays as it is. */
  public static double asWritten(double value, int decimals) {
    return Double.isNaN(value) ? value : Double.parseDouble(plain(value, decimals));
  }

  /** A number of unknown size, to four digits or to a whole number, whichever shows more. */
  public static String brief(double value) {
    BigDecimal exact = BigDecimal.valueOf(value);
    return plain(value, Math.max(0, Math.min(9, 4 - exact.precision() + exact.scale())));
  }

  /** With exactly so many decimals. */
  public static String fixed(double value, int decimals) {
    return rounded(value, decimals).toPlainString();
  }

  /** Rounds the number as Java prints it, so that 1.005 goes up although its double is less. */
  private static BigDecimal rounded(double value, int decimals) {
    // To print it is slow, and matters only within a few last bits of a half.
    if (decimals >= 0 && decimals < POWERS_OF_TEN.length) {
      double scaled = value * POWERS_OF_TEN[decimals];
      double nearest = Math.rint(scaled);
      if (0.5 - Math.abs(scaled - nearest) > 4 * Math.ulp(scaled)) {
        return BigDecimal.valueOf((long) nearest, decimals);
      }
    }
    return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
  }

  public static String seconds(long ms) {
    return BigDecimal.valueOf(ms, 3).stripTrailingZeros().toPlainString();
  }

  /** With commas between thousands. */
  public static String grouped(long count) {
    StringBuilder text = new StringBuilder(Long.toString(count));
    for (int at = text.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }

  /** Exactly, as a scenario would write it: 1h30m, or 2.05s. */
  public static String duration(long ms) {
    StringBuilder text = new StringBuilder(ms < 0 ? "-" : "");
    long left = Math.abs(ms);
    for (int i = 0; UNIT_MS[i] > Times.SECOND; i++) {
      if (left >= UNIT_MS[i]) {
        text.append(left / UNIT_MS[i]).append(UNITS.charAt(i));
        left %= UNIT_MS[i];
      }
    }
    return left > 0 || ms == 0 ? text + seconds(left) + "s" : text.toString();
  }

  /** To its two largest units, or to a hundredth of a second. */
  public static String roughDuration(double seconds) {
    long stepMs = 10;
    for (int i = UNIT_MS.length - 2; i >= 0 && seconds * Times.SECOND >= UNIT_MS[i]; i--) {
      stepMs = UNIT_MS[i + 1];
    }
    return duration(Math.round(seconds * Times.SECOND / stepMs) * stepMs);
  }

  /** Users' text, with nothing in it that could steer a terminal or break a line. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text);
    for (int i = 0; i < safe.length(); i++) {
      if (Character.isISOControl(safe.charAt(i))) {
        safe.setCharAt(i, '?');
      }
    }
    return safe.toString();
  }
}
