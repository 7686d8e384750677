package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    for (WaitingLine line : waiters.lines()) {
      Waiter oldest = line.oldest();
      if (oldest != null && nowMs - oldest.sinceMs >= LEAST_WAIT_MS) {
        addHopeful(oldest, hopeful);
      }
    }
    hopeful.sort((a, b) -> Long.compare(a.number, b.number));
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
  private void addHopeful(Waiter oldest, List<Waiter> hopeful) {
    List<WatchedGateway> reach = oldest.origin.inReach();
    long widest = 0;
    long total = 0;
    cost.scanned(reach.size());
    for (WatchedGateway gateway : reach) {
      widest = Math.max(widest, gateway.mostIdle(false, cost));
      total += gateway.mostIdle(true, cost);
    }
    Waiter waiter = oldest;
    for (int i = 0; i < MOST_WAITERS && total > 0 && waiter != null; i++) {
      cost.steps++;
      if (waiter.leastSlots() <= (waiter.maySpanSites() ? total : widest)
          && nowMs - waiter.sinceMs >= LEAST_WAIT_MS
          && waiter.demand.getNotBeforeMs() <= nowMs
          && !observer.excuses(waiter.demand)) {
        hopeful.add(waiter);
      }
      waiter = waiter.younger;
    }
  }

  private List<WatchedSite> idleSites(WatchedGateway origin) {
    List<WatchedSite> sites = new ArrayList<>();
    cost.steps += origin.inReach().size();
    for (WatchedGateway gateway : origin.inReach()) {
      if (!observer.excusesSitesOf(gateway.name)) {
        sites.addAll(gateway.idleSites(cost));
      }
    }
    return sites;
  }
}
