package org.intergrid.gateway.policy;

import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Credit;
import org.intergrid.protocol.wire.Demand;
import org.jspecify.annotations.Nullable;

/** What a demand's credit under max-debt comes to, in slots. Null stands for no limit. */
public final class Credits {
  /** For how long a demand waits for its lender to borrow in return. */
  public static final long PATIENCE_MS = 30 * Times.DAY;

  /**
   * The longest term of an open-ended permission. It is short, so that a small credit is of use.
   */
  public static final long TERM_MS = Times.HOUR;

  private Credits() {}

  /** What two contracts on one path both allow. */
  public static @Nullable Credit least(@Nullable Credit first, @Nullable Credit second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    return Credit.newBuilder()
        .setNowSlotMs(Math.min(first.getNowSlotMs(), second.getNowSlotMs()))
        .setEverSlotMs(Math.min(first.getEverSlotMs(), second.getEverSlotMs()))
        .build();
  }

  /** How many slots may be booked now for so long. */
  public static int slotsNow(@Nullable Credit credit, long lengthMs) {
    return credit == null ? Integer.MAX_VALUE : slots(credit.getNowSlotMs(), lengthMs);
  }

  /** How many slots a demand may hope to book for so long, if it waits. */
  public static int slotsEver(@Nullable Credit credit, long lengthMs) {
    return credit == null ? Integer.MAX_VALUE : slots(credit.getEverSlotMs(), lengthMs);
  }

  public static int slots(long slotMs, long lengthMs) {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, slotMs) / Math.max(1, lengthMs));
  }

  /** How long a quote's window counts for. An open-ended one counts for its first term. */
  public static long lengthMs(Demand demand, long setupMs, double speed, long slackMs, long nowMs) {
    long runMs =
        demand.getDurationMs() == Times.NEVER
            ? TERM_MS
            : Times.atSpeed(demand.getDurationMs(), speed);
    long lengthMs = Times.plus(setupMs + slackMs, runMs);
    return demand.hasUntilMs() ? Math.min(lengthMs, demand.getUntilMs() - nowMs) : lengthMs;
  }
}
