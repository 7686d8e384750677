package org.intergrid.gateway.borrowing;

import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandDeferred;
import org.intergrid.protocol.wire.Shortfall;

/** Decides how long a demand waits before its gateway tries again. */
final class Deferrals {
  private static final long LONGEST_IN_DEBT_MS = Times.DAY;
  private static final long LONGEST_AFTER_SILENCE_MS = 3 * Times.MINUTE;

  private final GatewaySettings settings;

  Deferrals(GatewaySettings settings) {
    this.settings = settings;
  }

  /** Defers a demand for which nobody has room. */
  void untilRoomIsLikely(Negotiation negotiation, Shortfall shortfall, Context context) {
    Demand demand = negotiation.demand;
    long nowMs = context.nowMs();
    // Asking again after a tenth of the wait so far keeps a long wait to a few dozen rounds.
    long backOffMs =
        Math.min(
            Times.DAY,
            Math.max(
                2 * settings.toleranceMs() + Times.SECOND, (nowMs - negotiation.admittedMs) / 10));
    if (settings.rebooks() && ShortfallReason.of(shortfall) == ShortfallReason.IN_DEBT) {
      // Its lender tells it when there is credit and room, so it need seldom ask.
      backOffMs =
          Math.min(LONGEST_IN_DEBT_MS, Math.max(Times.MINUTE, nowMs - negotiation.admittedMs));
    }
    if (demand.getNotBeforeMs() > nowMs + Times.MINUTE) {
      backOffMs = Math.min(backOffMs, (demand.getNotBeforeMs() - nowMs) / 4);
    }
    long untilMs = nowMs + jittered(backOffMs, negotiation, context);
    if (shortfall.hasRetryAtMs()) {
      untilMs =
          Math.min(
              untilMs,
              Math.max(nowMs, shortfall.getRetryAtMs()) + settings.delays().longestMs() + 1);
    }
    defer(negotiation, untilMs, shortfall, false, context);
  }

  /** Defers a demand whose choice was refused. The wait grows with each choice, up to a minute. */
  void afterRefusal(Negotiation negotiation, Shortfall refusal, Context context) {
    long backOffMs = Math.min(Times.MINUTE, settings.delays().longestMs() * negotiation.serial / 2);
    defer(
        negotiation,
        context.nowMs() + jittered(backOffMs, negotiation, context),
        Shortfalls.merge(ShortfallReason.TAKEN.shortfall(), refusal),
        true,
        context);
  }

  /**
   * Defers a demand whose own site was silent. Every try would be one more message for it to take.
   */
  void afterSilence(Negotiation negotiation, Context context) {
    long backOffMs =
        Math.min(
            LONGEST_AFTER_SILENCE_MS,
            settings.toleranceMs() + (context.nowMs() - negotiation.admittedMs) / 4);
    defer(
        negotiation,
        context.nowMs() + jittered(backOffMs, negotiation, context),
        ShortfallReason.UNANSWERED.shortfall(),
        true,
        context);
  }

  /** Ends the wait of a demand that may now find room. */
  static void cutShort(Negotiation negotiation, Context context) {
    context.record(
        DemandDeferred.newBuilder()
            .setDemandId(negotiation.id())
            .setUntilMs(Math.min(negotiation.dueMs, context.nowMs() + 1))
            .setShortfall(negotiation.shortfall)
            .build());
  }

  /** Demands that were refused together must not all ask again together. */
  private static long jittered(long spanMs, Negotiation negotiation, Context context) {
    return 1
        + (long)
            (spanMs * (0.5 + context.random("back-off", negotiation.id() + "|" + context.nowMs())));
  }

  private static void defer(
      Negotiation negotiation,
      long untilMs,
      Shortfall shortfall,
      boolean backingOff,
      Context context) {
    long dueMs =
        Math.max(
            context.nowMs() + 1, Math.min(untilMs, DemandBounds.lastChanceMs(negotiation.demand)));
    context.record(
        DemandDeferred.newBuilder()
            .setDemandId(negotiation.id())
            .setUntilMs(dueMs)
            .setShortfall(shortfall)
            .setBackingOff(backingOff)
            .build());
  }
}
