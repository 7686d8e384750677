package org.intergrid.gateway.borrowing;

import java.util.List;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.rules.Billing;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Quote;

/** What a quote would cost the gateway that has received it, in money and in time. */
public final class Quotes {
  private Quotes() {}

  /** The price per slot-hour that the first lender on the route asks. An own site asks nothing. */
  public static long price(Quote quote) {
    return quote.getPricesCount() == 0 ? 0 : quote.getPrices(0);
  }

  /**
   * A gateway in transit never sells for less than it pays, nor for more than its contract says.
   */
  public static boolean canBeResold(Quote quote, Contract contract) {
    return price(quote) <= ContractBook.highestPrice(contract);
  }

  /** A demand that pays no more than this for a slot-hour. */
  public static Demand atMost(long price, Demand demand) {
    return demand.hasMaxPrice() && demand.getMaxPrice() <= price
        ? demand
        : demand.toBuilder().setMaxPrice(price).build();
  }

  /** A quote with a gateway at the head of its route, which asks at least what it would pay. */
  public static Quote.Builder resold(Quote quote, String gateway, long ask) {
    return quote.toBuilder()
        .clearRoute()
        .addRoute(gateway)
        .addAllRoute(quote.getRouteList())
        .clearPrices()
        .addPrices(Math.max(ask, price(quote)))
        .addAllPrices(quote.getPricesList());
  }

  /** Whether a quote has a route that begins at this lender, and a price for each hop. */
  public static boolean isFrom(String lender, Quote quote) {
    return quote.getRouteCount() > 0
        && quote.getRoute(0).equals(lender)
        && quote.getPricesCount() == quote.getRouteCount();
  }

  /** The gateway to ask for a quote's slots, or empty for an own site. */
  static String lender(Quote quote) {
    return quote.getRouteCount() == 0 ? "" : quote.getRoute(0);
  }

  /** The lenders that these quotes came from, each once. */
  static List<String> lenders(List<Quote> quotes) {
    return quotes.stream().map(Quotes::lender).filter(name -> !name.isEmpty()).distinct().toList();
  }

  /**
   * How long before its start a co-allocation must be asked for. No part goes to the DVE Manager
   * until the slowest has been granted.
   */
  static long coallocationLeadMs(List<Quote> pool, Demand demand, GatewaySettings settings) {
    long grantMs = 0;
    long handOverMs = 0;
    for (Quote quote : pool) {
      grantMs = Math.max(grantMs, grantMs(quote, settings));
      handOverMs = Math.max(handOverMs, handOverMs(quote, demand, settings));
    }
    return grantMs + handOverMs + settings.marginMs(demand);
  }

  /** How long it takes from asking for a permission to having it, with the site's confirmation. */
  static long grantMs(Quote quote, GatewaySettings settings) {
    long oneWayMs = 0;
    String last = settings.name();
    for (int i = 0; i < quote.getRouteCount(); i++) {
      oneWayMs += settings.delays().betweenMs(last, quote.getRoute(i));
      last = quote.getRoute(i);
    }
    return 2 * (oneWayMs + settings.delays().betweenMs(last, Address.gridOf(quote.getSite())));
  }

  /**
   * How long a permission takes from the demand's own gateway to the site, by way of its holder.
   */
  static long handOverMs(Quote quote, Demand demand, GatewaySettings settings) {
    return settings.leadMs(settings.ownPath(), demand, Address.gridOf(quote.getSite()));
  }

  /** The most that a part could cost. An open-ended lease is counted for a day. */
  static long highestCost(Quote part, Demand demand, double speed, long slackMs) {
    long runMs =
        demand.getDurationMs() == Times.NEVER
            ? Times.DAY
            : Times.atSpeed(demand.getDurationMs(), speed);
    long leasedMs = Times.plus(part.getSetupMs() + slackMs, runMs);
    return Money.cost(
        price(part), (double) Billing.billedMs(leasedMs, part.getBillingMs()) * part.getSlots());
  }

  /**
   * What a slot-hour of a demand's work comes to. Under a billing period, that is the whole periods
   * of its lease spread over its run.
   */
  static double workPrice(Quote part, Demand demand, double speed) {
    if (part.getBillingMs() == 0 || demand.getDurationMs() == Times.NEVER) {
      return (double) price(part);
    }
    long runMs = Math.max(1, Times.atSpeed(demand.getDurationMs(), speed));
    long billedMs = Billing.billedMs(Times.plus(part.getSetupMs(), runMs), part.getBillingMs());
    return price(part) * ((double) billedMs / runMs);
  }
}
