package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.jspecify.annotations.Nullable;

/** A gateway's limits, contracts and sites. */
final class WatchedGateway {
  final String name;
  final List<WatchedSite> sites = new ArrayList<>();

  /** The contracts in force, in the order of their signing. */
  final Set<WatchedContract> borrowsUnder = new LinkedHashSet<>();

  final Set<WatchedContract> lendsUnder = new LinkedHashSet<>();
  final GridOutlay outlay = new GridOutlay();
  private final Map<WatchedGateway, WatchedContract> everLentUnder = new HashMap<>();
  GatewayConfig config = GatewayConfig.getDefaultInstance();

  /** The gateways within its reach, the nearest first, with the fewest hops to each. */
  private @Nullable Map<WatchedGateway, Integer> reach;

  private List<WatchedGateway> inReach = List.of();

  private final List<WatchedSite> idleSites = new ArrayList<>();
  private boolean idleKnown;
  private long widestIdle;
  private long totalIdle;

  WatchedGateway(String name) {
    this.name = name;
  }

  /** What it lends to a borrower, whether or not a contract is in force. */
  WatchedContract contractWith(WatchedGateway borrower) {
    return everLentUnder.computeIfAbsent(borrower, unused -> new WatchedContract(borrower, this));
  }

  /** An admission policy may refuse for reasons that no event shows. */
  boolean surelyAdmits(Demand demand) {
    String admission = config.getAdmission().getName();
    return (admission.isEmpty() || admission.equals("open"))
        && (!config.hasMaxRequestDurationMs()
            || demand.getDurationMs() <= config.getMaxRequestDurationMs());
  }

  long mostSlots() {
    return config.hasMaxRequestSlots() ? config.getMaxRequestSlots() : Integer.MAX_VALUE;
  }

  boolean passesOffersOn() {
    return config.getMaxHops() > 0;
  }

  void forgetReach() {
    reach = null;
  }

  Map<WatchedGateway, Integer> reach() {
    if (reach == null) {
      Map<WatchedGateway, Integer> found = new LinkedHashMap<>();
      found.put(this, 0);
      List<WatchedGateway> frontier = List.of(this);
      for (int hops = 1; hops <= config.getMaxHops() && !frontier.isEmpty(); hops++) {
        List<WatchedGateway> next = new ArrayList<>();
        for (WatchedGateway near : frontier) {
          for (WatchedContract contract : near.borrowsUnder) {
            if (found.putIfAbsent(contract.lender, hops) == null
                && contract.lender.passesOffersOn()) {
              next.add(contract.lender);
            }
          }
        }
        frontier = next;
      }
      reach = found;
      inReach = List.copyOf(found.keySet());
    }
    return reach;
  }

  /** The gateways of {@link #reach}, in a form that is quicker to go through. */
  List<WatchedGateway> inReach() {
    reach();
    return inReach;
  }

  void siteChanged() {
    idleKnown = false;
  }

  /** Its sites that have idle slots and give the grid any. */
  List<WatchedSite> idleSites(LookCost cost) {
    if (!idleKnown) {
      idleKnown = true;
      idleSites.clear();
      widestIdle = 0;
      totalIdle = 0;
      cost.steps += sites.size();
      for (WatchedSite site : sites) {
        long idle = site.countIdle();
        if (idle > 0) {
          idleSites.add(site);
          widestIdle = Math.max(widestIdle, idle);
          totalIdle += idle;
        }
      }
    }
    return idleSites;
  }

  /** The most idle slots that one demand could have here, at one site or at all together. */
  long mostIdle(boolean together, LookCost cost) {
    idleSites(cost);
    return together ? totalIdle : widestIdle;
  }
}
