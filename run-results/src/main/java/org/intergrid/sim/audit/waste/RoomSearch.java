package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.Placement;

/** Looks, at one instant, for idle slots at which one waiter could start, and gives them to it. */
final class RoomSearch {
  private final Waiter waiter;
  private final Demand demand;
  private final long nowMs;
  private final WasteObserver observer;
  private final LookCost cost;
  private final LookLedger given;
  private final LookLedger ownBookings;
  private final long slackMs;
  private boolean ownContractsSetAside;

  RoomSearch(Waiter waiter, long nowMs, WasteObserver observer, LookCost cost, LookLedger given) {
    this.waiter = waiter;
    demand = waiter.demand;
    this.nowMs = nowMs;
    this.observer = observer;
    this.cost = cost;
    this.given = given;
    ownBookings = new LookLedger(cost);
    slackMs = waiter.origin.config.getTiming().getSlackMs();
  }

  /** The parts that it could have, or none. The sites are those in reach that have idle slots. */
  List<NeedlessWait.IdlePart> among(List<WatchedSite> sites) {
    List<NeedlessWait.IdlePart> parts = atOneSite(sites);
    if (parts.isEmpty() && waiter.maySpanSites()) {
      parts = atSeveralSites(sites);
    }
    ownBookings.undoTo(0);
    return parts;
  }

  private List<NeedlessWait.IdlePart> atOneSite(List<WatchedSite> sites) {
    // Keeping to one site lets an observer tell how long that site has stood idle.
    WatchedSite last = waiter.lastSite;
    List<NeedlessWait.IdlePart> parts = last != null && sites.contains(last) ? at(last) : List.of();
    cost.scanned(sites.size());
    for (int i = 0; i < sites.size() && parts.isEmpty(); i++) {
      parts = at(sites.get(i));
    }
    return parts;
  }

  private List<NeedlessWait.IdlePart> at(WatchedSite site) {
    if (site.idle < waiter.leastSlots() || !isEligible(site)) {
      return List.of();
    }
    List<NeedlessWait.IdlePart> parts =
        together(List.of(site), site.speed(), LeaseTimes.setupMs(demand, site));
    waiter.lastSite = parts.isEmpty() ? waiter.lastSite : site;
    return parts;
  }

  private boolean isEligible(WatchedSite site) {
    return !demand.hasNeeds() || site.suits(demand.getNeeds());
  }

  private List<NeedlessWait.IdlePart> atSeveralSites(List<WatchedSite> sites) {
    Map<String, List<WatchedSite>> pools = new LinkedHashMap<>();
    cost.steps += sites.size();
    for (WatchedSite site : sites) {
      if (site.idle > 0 && isEligible(site)) {
        String pool = demand.getPlacement() == Placement.ANYWHERE ? "" : site.grid;
        pools.computeIfAbsent(pool, unused -> new ArrayList<>()).add(site);
      }
    }
    for (List<WatchedSite> pool : pools.values()) {
      // All parts keep the pace of the slowest, so it may pay to leave the slow sites out.
      for (List<WatchedSite> left = pool; left.size() > 1; ) {
        double pace = Double.MAX_VALUE;
        long setupMs = 0;
        for (WatchedSite site : left) {
          pace = Math.min(pace, site.speed());
          setupMs = Math.max(setupMs, LeaseTimes.setupMs(demand, site));
        }
        // The parts must agree on an instant, which takes a slack of its own.
        List<NeedlessWait.IdlePart> parts = together(left, pace, setupMs + slackMs);
        if (!parts.isEmpty()) {
          return parts;
        }
        double slowest = pace;
        left = left.stream().filter(site -> site.speed() > slowest).toList();
      }
    }
    return List.of();
  }

  /** Gives the waiter what these sites have for one window, unless that is too little or dear. */
  private List<NeedlessWait.IdlePart> together(List<WatchedSite> sites, double pace, long setupMs) {
    long beginMs = nowMs + setupMs;
    long doneMs = Times.plus(beginMs, Times.atSpeed(demand.getDurationMs(), pace));
    long endMs = Math.max(nowMs + 1, Times.plus(doneMs, slackMs));
    if (!LeaseTimes.isInTime(demand, beginMs, doneMs)) {
      return List.of();
    }
    long least = sites.size() == 1 ? waiter.leastSlots() : 1;
    int mark = given.mark();
    List<NeedlessWait.IdlePart> parts = new ArrayList<>();
    PathSearch paths = null;
    long slots = 0;
    for (int i = 0; i < sites.size() && slots < demand.getSlots(); i++) {
      WatchedSite site = sites.get(i);
      long room = Math.min(demand.getSlots() - slots, room(site, beginMs, endMs, least));
      if (room >= least) {
        setOwnContractsAside();
        paths = paths != null ? paths : new PathSearch(waiter, observer, cost, nowMs, endMs);
        PathSearch.ContractPath path = paths.to(site.gateway, least, room);
        if (path != null) {
          paths.take(path);
          parts.add(give(site, path, endMs));
          slots += path.slots();
        }
      }
    }
    if (slots >= waiter.leastSlots() && isAffordable(parts, sites, endMs)) {
      return parts;
    }
    given.undoTo(mark);
    return List.of();
  }

  private long room(WatchedSite site, long beginMs, long endMs, long least) {
    cost.steps++;
    if (!LeaseTimes.isWithinHorizon(site, beginMs + slackMs, endMs)) {
      return 0;
    }
    SlotCurve free = site.free(nowMs, cost);
    int mark = ownBookings.mark();
    for (WatchedBooking own : waiter.bookings) {
      if (own.site == site) {
        ownBookings.add(free, own.startMs, own.endMs, own.slots);
      }
    }
    long room = free.fewest(nowMs, Math.min(endMs, site.assertion.getEndMs()), least);
    ownBookings.undoTo(mark);
    return Math.min(Math.min(site.idle, room), site.placeableSlots(demand));
  }

  /** Few waiters get as far as needing a path, so this is put off until one does. */
  private void setOwnContractsAside() {
    if (!ownContractsSetAside) {
      ownContractsSetAside = true;
      for (WatchedBooking own : waiter.bookings) {
        for (WatchedContract contract : own.contracts) {
          ownBookings.add(contract.free(cost), own.startMs, own.endMs, own.slots);
        }
      }
    }
  }

  private NeedlessWait.IdlePart give(WatchedSite site, PathSearch.ContractPath path, long endMs) {
    given.takeIdle(site, path.slots());
    given.add(site.free(nowMs, cost), nowMs, endMs, -path.slots());
    List<String> gateways = new ArrayList<>(List.of(waiter.origin.name));
    for (WatchedContract contract : path.contracts()) {
      given.add(contract.free(cost), nowMs, endMs, -path.slots());
      gateways.add(contract.lender.name);
    }
    boolean detour = path.contracts().size() > waiter.origin.reach().getOrDefault(site.gateway, 0);
    return new NeedlessWait.IdlePart(site.name, (int) path.slots(), gateways, path.price(), detour);
  }

  private boolean isAffordable(
      List<NeedlessWait.IdlePart> parts, List<WatchedSite> sites, long endMs) {
    // Budgets count an open-ended lease for a day and its set-up, which a second day covers.
    double spanMs = endMs == Times.NEVER ? 2.0 * Times.DAY : endMs - nowMs;
    double highest = 0;
    for (NeedlessWait.IdlePart part : parts) {
      highest += part.price() * (part.slots() * paidMs(part, sites, spanMs) / Times.HOUR);
    }
    GatewayConfig config = waiter.origin.config;
    return highest == 0
        || ((!demand.hasBudget() || highest <= demand.getBudget())
            && (!config.hasBudget()
                || highest + waiter.origin.outlay.highest(cost) <= config.getBudget()));
  }

  private static double paidMs(NeedlessWait.IdlePart part, List<WatchedSite> sites, double spanMs) {
    for (WatchedSite site : sites) {
      long periodMs = site.config.getBillingMs();
      if (periodMs > 0 && site.name.equals(part.site())) {
        return Math.ceil(spanMs / periodMs) * periodMs;
      }
    }
    return spanMs;
  }
}
