package org.intergrid.gateway.inventory;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Quote;

/** Quotes of what single sites could start at each time, from which a co-allocation is planned. */
final class SiteQuotes {
  private SiteQuotes() {}

  /** The quote of a site that has these slots free for the demand. */
  static Quote of(WindowConstraints constraints, SlotProfile free, Demand demand) {
    SiteSlots site = constraints.site();
    SlotProfile startable =
        constraints
            .siteShape()
            .startable(free, constraints.fromMs(), constraints.lastFitMs(), constraints.setupMs());
    long firstMs = startable.firstAtLeast(constraints.fromMs(), 1);
    return Quote.newBuilder()
        .setSite(site.name())
        .setRunAtMs(firstMs)
        .setSlots(startable.at(firstMs))
        .setCapacity(site.capacityFor(demand))
        .setSpeed(constraints.speed())
        .setSetupMs(constraints.setupMs())
        .setBillingMs(site.assertion().getBillingMs())
        .setTight(constraints.isTight())
        .setSiteSpeed(site.speed() > constraints.speed() ? site.speed() : 0)
        .setStartable(startable.steps(constraints.fromMs(), Times.NEVER))
        .build();
  }

  /** Whether the quotes of some one pool of sites are sure to give a plan by themselves. */
  static boolean suffice(List<Quote> quotes, Demand demand, long askedMs) {
    if (quotes.stream().anyMatch(quote -> quote.getSlots() >= demand.getSlots())) {
      return true;
    }
    Map<String, SlotProfile> byGrid = new HashMap<>();
    for (Quote quote : quotes) {
      String pool = DemandBounds.poolOf(quote.getSite(), demand);
      byGrid.computeIfAbsent(pool, grid -> new SlotProfile(0)).add(quote.getStartable(), 1);
    }
    return byGrid.values().stream()
        .anyMatch(total -> total.firstAtLeast(askedMs, demand.getSlots()) != Times.NEVER);
  }
}
