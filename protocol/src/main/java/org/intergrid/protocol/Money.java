package org.intergrid.protocol;

import java.math.BigDecimal;

/** Amounts are whole millionths of a unit, so that ledgers balance exactly. */
@PublicApi
public final class Money {
  public static final long UNIT = 1_000_000;
  private static final long MS_PER_HOUR = 3_600_000;

  private Money() {}

  /** The cost of slot time at a price per slot-hour. It saturates rather than overflows. */
  public static long cost(long price, double slotMs) {
    return Math.round(price * (slotMs / MS_PER_HOUR));
  }

  /** As a decimal number of units, with no trailing zeros. */
  public static String format(long amount) {
    return BigDecimal.valueOf(amount, 6).stripTrailingZeros().toPlainString();
  }
}
