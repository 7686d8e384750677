package org.intergrid.gateway.policy;

import java.util.HashMap;
import java.util.Map;
import org.intergrid.protocol.wire.Prospect;
import org.intergrid.protocol.wire.Shortfall;

/**
 * Why a gateway has no slots for a demand. Decisions branch on these constants, never on text.
 *
 * <p>A {@link Shortfall} in a peer's message or in a journal has no code beside its text, so each
 * text here is also its reason's wire form, which {@link #of} alone reads. Other deployments and
 * stored journals hold these texts, and results are grouped by them, so they must not be reworded.
 */
public enum ShortfallReason {
  /** No reason has been given. */
  NONE(Prospect.NEVER, ""),
  /** An admission policy's own words, or a reason that only a peer's version knows. */
  OTHER(Prospect.NEVER, ""),
  NOWHERE(Prospect.NEVER, "no site is within reach"),
  TOO_WIDE(Prospect.NEVER, "needs more slots than any site within reach gives"),
  TOO_WIDE_IN_ALL(Prospect.NEVER, "needs more slots than its placement can gather"),
  WRONG_TYPE(Prospect.NEVER, "no site within reach has the slot type that it needs"),
  TOO_LONG(Prospect.NEVER, "is longer than the horizon of any site that could run it"),
  OUT_OF_STEP(
      Prospect.NEVER, "the horizons of the sites that it needs never overlap for long enough"),
  NO_CONTRACT(Prospect.NEVER, "there is no contract with the lender"),
  OVER_CONTRACT(Prospect.NEVER, "needs more slots than the contract allows"),
  OVER_LIMIT(Prospect.NEVER, "is beyond the gateway's provisioning limits"),
  LOOP(Prospect.NEVER, "the offer came back to a gateway on its path"),
  OVER_RANGE(Prospect.NEVER, "the price is outside the contract's range"),
  OVER_BUDGET(Prospect.NEVER, "costs more than its max-price or the budget allows"),
  MAX_WAIT(Prospect.TOO_LATE, "cannot start within its max-wait"),
  DEADLINE(Prospect.TOO_LATE, "cannot finish by its deadline"),
  FULL(Prospect.LATER, "nothing is free within the horizon"),
  TAKEN(Prospect.LATER, "the slots were taken or lost meanwhile"),
  UNANSWERED(Prospect.UNANSWERED, "an answer never came");

  private static final Map<String, ShortfallReason> BY_TEXT = new HashMap<>();

  static {
    for (ShortfallReason reason : values()) {
      BY_TEXT.putIfAbsent(reason.shortfall.getReason(), reason);
    }
  }

  private final Shortfall shortfall;

  ShortfallReason(Prospect prospect, String text) {
    shortfall = Shortfall.newBuilder().setProspect(prospect).setReason(text).build();
  }

  /** Decodes a reason. A known text with another prospect is not that reason. */
  public static ShortfallReason of(Shortfall shortfall) {
    ShortfallReason known = BY_TEXT.getOrDefault(shortfall.getReason(), OTHER);
    return known == NONE || known.shortfall.getProspect() == shortfall.getProspect()
        ? known
        : OTHER;
  }

  /** The reason as messages and events carry it. */
  public Shortfall shortfall() {
    return shortfall;
  }
}
