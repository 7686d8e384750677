package org.intergrid.sim.workload.log;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** The first fields of a line of numbers, read in place, since most logs are nothing else. */
public final class NumberFields {
  /** Stands for any run of spaces and tabs. */
  public static final char BLANKS = ' ';

  /** What {@link #thousandths} gives for text. */
  public static final long NOT_A_NUMBER = Long.MIN_VALUE;

  private static final int MOST = 29;
  private static final int FAST_DIGITS = 15;
  private static final long HUGE = Long.MAX_VALUE / 1000 * 1000;
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][+-]?\\d{1,2})?");

  private final Lines lines;
  private final int[] starts = new int[MOST];
  private final int[] ends = new int[MOST];

  public NumberFields(Lines lines) {
    this.lines = lines;
  }

  /** Splits the current line, and returns how many fields it has, up to 29. */
  public int split(char separator) {
    byte[] bytes = lines.bytes();
    int end = lines.end();
    int count = 0;
    for (int at = lines.start(); at <= end && count < MOST; at++) {
      while (at < end
          && Lines.isBlank(bytes[at])
          && (separator == BLANKS || bytes[at] != separator)) {
        at++;
      }
      if (at == end && separator == BLANKS) {
        break;
      }
      int from = at;
      while (at < end
          && (separator == BLANKS ? !Lines.isBlank(bytes[at]) : bytes[at] != separator)) {
        at++;
      }
      int to = at;
      while (to > from && Lines.isBlank(bytes[to - 1])) {
        to--;
      }
      int quote = to - from >= 2 && bytes[from] == '"' && bytes[to - 1] == '"' ? 1 : 0;
      starts[count] = from + quote;
      ends[count++] = to - quote;
    }
    return count;
  }

  public boolean isEmpty(int field) {
    return starts[field] == ends[field];
  }

  public String text(int field) {
    return lines.text(starts[field], ends[field]);
  }

  /** A field times 1,000, rounded. It saturates, and a negative value stays negative. */
  public long thousandths(int field) {
    byte[] bytes = lines.bytes();
    int end = ends[field];
    boolean negative = !isEmpty(field) && bytes[starts[field]] == '-';
    int from = starts[field] + (negative ? 1 : 0);
    if (from == end || end - from > FAST_DIGITS) {
      return decimalThousandths(text(field));
    }
    long whole = 0;
    int at = from;
    for (; at < end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      whole = whole * 10 + (bytes[at] - '0');
    }
    long value = whole * 1000;
    if (at > from && at < end && bytes[at] == '.') {
      int place = 100;
      for (at++; at < end && place > 0 && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
        value += (long) place * (bytes[at] - '0');
        place /= 10;
      }
    }
    return at < end ? decimalThousandths(text(field)) : negative ? -value : value;
  }

  public static long decimalThousandths(String text) {
    String plain = text.replace('\u2212', '-');
    if (!DECIMAL.matcher(plain).matches()) {
      return NOT_A_NUMBER;
    }
    BigDecimal value = new BigDecimal(plain).movePointRight(3);
    long size =
        value.abs().min(BigDecimal.valueOf(HUGE)).setScale(0, RoundingMode.HALF_UP).longValue();
    return value.signum() < 0 ? -Math.max(1, size) : size;
  }
}
