package org.intergrid.manager;

import java.util.List;
import java.util.function.ToLongFunction;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.PartCutConfirmed;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.SlotsReleased;

/**
 * Holds all parts of an attempt together to the request's budget. The gateway judges each demand,
 * but only the DVE Manager knows what else the attempt has had.
 */
final class AttemptBudget {
  static final String REFUSAL = "it would cost more than the budget allows";

  private AttemptBudget() {}

  /** What a DVE's budget leaves if every part runs to the end of its window. */
  static long left(ManagedDve dve) {
    long left = dve.spec.getBudget() - dve.state.getAttemptCost();
    for (AttemptPart part : dve.parts) {
      if (!part.isLost() && !part.hasReport()) {
        left = Math.max(0, left - part.highestCost());
      }
    }
    return Math.max(0, left);
  }

  /** Whether all these parts may have their later ends. */
  static boolean allowsEnds(
      ManagedDve dve, List<AttemptPart> parts, ToLongFunction<AttemptPart> endMs) {
    if (!dve.spec.hasBudget()) {
      return true;
    }
    double extra = 0;
    for (AttemptPart part : parts) {
      extra += Math.max(0, part.costUntil(endMs.applyAsLong(part)) - part.highestCost());
    }
    return extra <= left(dve);
  }

  /** Whether more is left than when a demand was made. */
  static boolean hasGrownSince(ManagedDve dve, Demand demand) {
    return demand.hasBudget() && left(dve) > demand.getBudget();
  }

  /** Whether slots that were given up still count in full, because no word of them has come. */
  static boolean awaitsRelease(ManagedDve dve) {
    return dve.parts.stream()
        .anyMatch(part -> part.hasUnconfirmedCut() && !part.isLost() && part.highestCost() > 0);
  }

  /** Whether renewals have taken what the outstanding demand would need for these permissions. */
  static boolean isSpentMeanwhile(ManagedDve dve, List<Permission> granted) {
    long left = left(dve);
    return left < dve.state.getSearch().getDemand().getBudget()
        && left
            < granted.stream()
                .mapToDouble(one -> new AttemptPart(one, true, 0).highestCost())
                .sum();
  }

  /** Takes the gateway's word that a site has freed some of a part's slots. */
  static void onReleased(ManagedDve dve, SlotsReleased released, Context context) {
    if (dve.part(released.getId()) != null) {
      context.record(
          PartCutConfirmed.newBuilder()
              .setId(dve.id)
              .setPermissionId(released.getId())
              .setSlots(released.getSlotsLeft())
              .setAtMs(released.hasAtMs() ? released.getAtMs() : context.nowMs())
              .build());
    }
  }
}
