package org.intergrid.gateway.inventory;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.SiteStanding;
import org.intergrid.protocol.wire.SitesDescribed;

/** Answers questions about a gateway's own sites. It records nothing. */
public final class OwnSites {
  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final GatewayPolicies policies;
  private final Precedence precedence;

  public OwnSites(
      GatewaySettings settings,
      ContractBook contracts,
      SlotInventory inventory,
      GatewayPolicies policies,
      Precedence precedence) {
    this.precedence = precedence;
    this.settings = settings;
    this.contracts = contracts;
    this.inventory = inventory;
    this.policies = policies;
  }

  /**
   * Begins a search for one demand.
   *
   * @param path the gateways from the origin to this one
   * @param askedMs when the request for the permission will be here
   */
  public SiteSearch search(Demand demand, List<String> path, long askedMs, Context context) {
    return new SiteSearch(
        settings, contracts, inventory, policies, precedence, demand, path, askedMs, context);
  }

  /** Whether the grid borrows under max-debt, and has no slots with which to pay a debt off. */
  public boolean hasNothingToLend() {
    return contracts.owesItsOnlyLender() && inventory.sites().isEmpty();
  }

  /** What the gateway tells a broker about its sites and lenders. */
  public SitesDescribed describe(long nowMs) {
    Map<String, SiteStanding.Builder> sites = new LinkedHashMap<>();
    for (SiteSlots site : inventory.sites()) {
      SiteStanding.Builder standing =
          SiteStanding.newBuilder()
              .setSite(site.name())
              .setCapacity(site.capacity())
              .setFreeSlots(Math.max(0, site.free().at(nowMs)))
              .setDegraded(site.assertion().getDegraded())
              .setFault(site.assertion().getFault())
              .setSlotType(site.assertion().getSlotType());
      long freeMs = site.free().firstAtLeast(nowMs, 1);
      sites.put(site.name(), freeMs == Times.NEVER ? standing : standing.setWaitMs(freeMs - nowMs));
    }
    for (PlannedBooking booking : inventory.bookings()) {
      SiteStanding.Builder site = Objects.requireNonNull(sites.get(booking.site().name()));
      if (booking.window().startMs() <= nowMs) {
        site.setRunning(site.getRunning() + 1);
      } else {
        site.setWaiting(site.getWaiting() + 1);
      }
    }
    SitesDescribed.Builder answer = SitesDescribed.newBuilder();
    sites.values().forEach(answer::addSites);
    if (settings.config().getMaxHops() > 0) {
      answer.addAllLenders(contracts.lenders());
    }
    return answer.build();
  }
}
