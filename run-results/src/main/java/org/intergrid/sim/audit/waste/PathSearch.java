package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.Demand;
import org.jspecify.annotations.Nullable;

/** Finds chains of contracts under which one waiter could surely have slots for one window. */
final class PathSearch {
  private final Waiter waiter;
  private final WasteObserver observer;
  private final LookCost cost;
  private final long startMs;
  private final long endMs;

  /** What the waiter's other parts take of each lender's limit on one request. */
  private final Map<WatchedGateway, Long> granted = new HashMap<>();

  /** The most hops with which each gateway has been tried, so that a mesh is searched once. */
  private final Map<WatchedGateway, Integer> tried = new HashMap<>();

  /** The contracts from the waiter's gateway on, and the slots that all of them have room for. */
  record ContractPath(List<WatchedContract> contracts, long slots) {
    long price() {
      return contracts.isEmpty() ? 0 : contracts.get(0).highestPrice();
    }
  }

  PathSearch(Waiter waiter, WasteObserver observer, LookCost cost, long startMs, long endMs) {
    this.waiter = waiter;
    this.observer = observer;
    this.cost = cost;
    this.startMs = startMs;
    this.endMs = endMs;
  }

  /** A path with room for the least, and for as many up to the most as it has, or null. */
  @Nullable ContractPath to(WatchedGateway provider, long least, long most) {
    // The shortest comes first, since it uses up the least of what younger waiters could have.
    int nearest = waiter.origin.reach().getOrDefault(provider, Integer.MAX_VALUE);
    int farthest = Math.min(waiter.origin.config.getMaxHops(), waiter.origin.reach().size() - 1);
    tried.clear();
    ContractPath path = nearest > farthest ? null : back(provider, nearest, 0, least, most);
    return path == null && nearest < farthest ? back(provider, farthest, 0, least, most) : path;
  }

  /** Counts a part that goes by this path against the limits of its lenders. */
  void take(ContractPath path) {
    path.contracts.forEach(contract -> granted.merge(contract.lender, path.slots, Long::sum));
  }

  private @Nullable ContractPath back(
      WatchedGateway lender, int hops, long pays, long least, long most) {
    if (observer.excusesPathsWith(lender.name)) {
      return null;
    }
    long allowed = Math.min(most, lender.mostSlots() - granted.getOrDefault(lender, 0L));
    if (allowed < least) {
      return null;
    }
    if (lender == waiter.origin) {
      Demand demand = waiter.demand;
      return demand.hasMaxPrice() && pays > demand.getMaxPrice()
          ? null
          : new ContractPath(new ArrayList<>(), allowed);
    }
    if (tried.getOrDefault(lender, 0) >= hops || !lender.surelyAdmits(waiter.demand)) {
      return null;
    }
    tried.put(lender, hops);
    cost.steps += lender.lendsUnder.size();
    Map<WatchedGateway, Integer> reach = waiter.origin.reach();
    for (WatchedContract contract : lender.lendsUnder) {
      // A gateway in transit never sells for less than it pays.
      if (reach.getOrDefault(contract.borrower, hops) < hops
          && contract.borrower.passesOffersOn()
          && contract.highestPrice() >= pays) {
        SlotCurve free = contract.free(cost);
        long slots = free == null ? allowed : Math.min(allowed, free.fewest(startMs, endMs, least));
        long owed = granted.getOrDefault(lender, 0L);
        slots = Math.min(slots, contract.slotsWithinDebt(startMs, endMs, cost) - owed);
        ContractPath path =
            slots < least
                ? null
                : back(contract.borrower, hops - 1, contract.highestPrice(), least, slots);
        if (path != null) {
          path.contracts.add(contract);
          return path;
        }
      }
    }
    return null;
  }
}
