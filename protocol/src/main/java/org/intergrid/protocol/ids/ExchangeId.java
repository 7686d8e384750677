package org.intergrid.protocol.ids;

import org.jspecify.annotations.Nullable;

/**
 * Names one round of offers and its answers: {@code DEMAND|SERIAL}, and then {@code >GATEWAY} for
 * each gateway that has passed the offer on.
 */
public record ExchangeId(String text) {
  private static final String WAITING = "|waits";

  public static ExchangeId of(DemandId demand, int serial) {
    return new ExchangeId(demand.text() + "|" + serial);
  }

  /** The id under which a demand is on the waitlists of its own gateway and of its lenders. */
  public static ExchangeId ofWaiting(DemandId demand) {
    return new ExchangeId(demand.text() + WAITING);
  }

  /** The demand whose {@link #ofWaiting} this is. Its text is empty if there is none. */
  public DemandId waitingDemand() {
    return new DemandId(
        text.endsWith(WAITING) ? text.substring(0, text.length() - WAITING.length()) : "");
  }

  /** The id that this gateway passed on as this one, or null if it did not. */
  public @Nullable ExchangeId before(String gateway) {
    String suffix = ">" + gateway;
    return text.endsWith(suffix)
        ? new ExchangeId(text.substring(0, text.length() - suffix.length()))
        : null;
  }

  /** The id of the round that a gateway opens when it passes this round's offer on. */
  public ExchangeId passedOnBy(String gateway) {
    return new ExchangeId(text + ">" + gateway);
  }

  @Override
  public String toString() {
    return text;
  }
}
