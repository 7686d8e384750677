package org.intergrid.protocol.ids;

/**
 * Names one round of offers and its answers: {@code DEMAND|SERIAL}, and then {@code >GATEWAY} for
 * each gateway that has passed the offer on.
 */
public record ExchangeId(String text) {
  public static ExchangeId of(DemandId demand, int serial) {
    return new ExchangeId(demand.text() + "|" + serial);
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
