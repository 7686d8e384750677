package org.intergrid.gateway.borrowing;

import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Quote;

/** What a quote would cost the gateway that has received it. */
public final class Quotes {
  private Quotes() {}

  /** The price per slot-hour that the first lender on the route asks. An own site asks nothing. */
  public static long price(Quote quote) {
    return quote.getPricesCount() == 0 ? 0 : quote.getPrices(0);
  }

  /** The most that a part could cost. An open-ended lease is counted for a day. */
  static long highestCost(Quote part, Demand demand, double speed, long slackMs) {
    long runMs =
        demand.getDurationMs() == Times.NEVER
            ? Times.DAY
            : Times.atSpeed(demand.getDurationMs(), speed);
    return Money.cost(
        price(part), ((double) part.getSetupMs() + runMs + slackMs) * part.getSlots());
  }
}
