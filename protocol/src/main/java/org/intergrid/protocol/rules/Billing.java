package org.intergrid.protocol.rules;

import org.intergrid.protocol.time.Times;

/** Billing periods. They count from the start of a lease, for each of its slots. */
public final class Billing {
  private Billing() {}

  /**
   * The time that is paid for a slot that is leased for so long. A period of zero stands for none.
   */
  public static long billedMs(long leasedMs, long periodMs) {
    return periodMs > 0 ? Times.roundUp(leasedMs, periodMs) : leasedMs;
  }
}
