package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.protocol.time.Times;

/** One look at the federation: who waits, and which of them the idle slots would do for. */
final class WasteLook {
  /** Only so many of a grid's oldest waiters are examined, so a backlog costs no more than that. */
  private static final int MOST_WAITERS = 256;

  /** Newer work is mostly still negotiating, and to examine it would be most of a run's cost. */
  private static final long LEAST_WAIT_MS = 30 * Times.SECOND;

  final LookCost cost = new LookCost();
  final List<Waiter> needless = new ArrayList<>();
  final List<NeedlessWait> found = new ArrayList<>();

  private final long nowMs;
  private final WasteObserver observer;

  /** The sites with idle slots in each gateway's reach, the nearest first. */
  private final Map<WatchedGateway, List<WatchedSite>> idleInReach = new HashMap<>();

  WasteLook(long nowMs, WasteObserver observer) {
    this.nowMs = nowMs;
    this.observer = observer;
  }

  void at(Waiters waiters) {
    List<Waiter> hopeful = new ArrayList<>();
    for (Set<Waiter> ofGrid : waiters.byGrid()) {
      addHopeful(ofGrid, hopeful);
    }
    hopeful.sort(Comparator.comparingLong(waiter -> waiter.number));
    LookLedger given = new LookLedger(cost);
    for (Waiter waiter : hopeful) {
      List<NeedlessWait.IdlePart> parts =
          new RoomSearch(waiter, nowMs, observer, cost, given)
              .among(idleInReach.computeIfAbsent(waiter.origin, this::idleSites));
      if (!parts.isEmpty()) {
        needless.add(waiter);
        found.add(new NeedlessWait(waiter.demand, parts));
      }
    }
    given.undoTo(0);
  }

  /** Most waiters are wider than anything idle, and a count rules them out. */
  private void addHopeful(Set<Waiter> ofGrid, List<Waiter> hopeful) {
    Waiter first = ofGrid.iterator().next();
    if (nowMs - first.sinceMs < LEAST_WAIT_MS) {
      return;
    }
    Set<WatchedGateway> reach = first.origin.reach().keySet();
    long widest = 0;
    long total = 0;
    cost.scanned(reach.size());
    for (WatchedGateway gateway : reach) {
      widest = Math.max(widest, gateway.mostIdle(false, cost));
      total += gateway.mostIdle(true, cost);
    }
    Iterator<Waiter> oldest = ofGrid.iterator();
    for (int i = 0; i < MOST_WAITERS && total > 0 && oldest.hasNext(); i++) {
      Waiter waiter = oldest.next();
      cost.steps++;
      if (waiter.leastSlots() <= (waiter.maySpanSites() ? total : widest)
          && nowMs - waiter.sinceMs >= LEAST_WAIT_MS
          && waiter.demand.getNotBeforeMs() <= nowMs
          && !observer.excuses(waiter.demand)) {
        hopeful.add(waiter);
      }
    }
  }

  private List<WatchedSite> idleSites(WatchedGateway origin) {
    List<WatchedSite> sites = new ArrayList<>();
    cost.steps += origin.reach().size();
    for (WatchedGateway gateway : origin.reach().keySet()) {
      if (!observer.excusesSitesOf(gateway.name)) {
        sites.addAll(gateway.idleSites(cost));
      }
    }
    return sites;
  }
}
