package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;

/**
 * Picks, among hundreds of sites, the few that are worth planning a co-allocation over. It goes by
 * a rough window, so that a site costs it little.
 */
final class SiteShortlist {
  /** So many of the sites that could first start the whole demand are kept. */
  private static final int WHOLE = 2;

  /** At least so many of those that could first start some of it are kept. */
  private static final int PARTS = 6;

  private record RoughFit(int index, long startMs, int slots) {}

  private static final Comparator<RoughFit> BEST_FIRST =
      (a, b) ->
          a.startMs != b.startMs
              ? Long.compare(a.startMs, b.startMs)
              : Integer.compare(b.slots, a.slots);

  /** The sites to plan over, in their order. */
  final List<SiteSlots> forParts = new ArrayList<>();

  /** Those to choose a single site from, which are also all that could start the demand soon. */
  final List<SiteSlots> forWhole = new ArrayList<>();

  /**
   * Makes the lists.
   *
   * @param fromMs about when a window could start
   * @param soonMs a window that starts by this time counts as prompt
   */
  SiteShortlist(
      List<SiteSlots> sites, SlotCharges charges, Demand demand, long fromMs, long soonMs) {
    // Each site that is kept has a slot at least, so with as many as this none that helps is lost.
    int kept = Math.max(PARTS, demand.getSlots());
    List<RoughFit> parts = new ArrayList<>();
    List<RoughFit> wholes = new ArrayList<>();
    BitSet whole = new BitSet();
    boolean patient = DemandBounds.lastChanceMs(demand) == Times.NEVER;
    long durationMs = Math.max(1, demand.getDurationMs());
    for (int i = 0; i < sites.size(); i++) {
      SiteSlots site = sites.get(i);
      if (!site.meets(demand)) {
        continue;
      }
      long lengthMs =
          Math.min(Times.atSpeed(durationMs, site.speed()), Math.max(1, site.horizonMs() / 2));
      long shunMs = GatewayPolicies.shunMs(demand, site.name());
      SlotProfile free = site.onNodesFor(demand, charges.availableTo(demand, site.free()));
      long byMs = Math.max(lastOf(wholes, WHOLE), Times.plus(soonMs, 1));
      long partByMs = patient ? Math.min(byMs, lastOf(parts, kept)) : lastOf(parts, kept);
      if (free.firstAtLeast(fromMs, 1) >= Math.max(byMs, partByMs)) {
        continue;
      }
      long partMs = free.earliestMove(fromMs, partByMs, lengthMs, 1);
      if (partMs < partByMs && free.fits(partMs, partMs + lengthMs, 1)) {
        keep(parts, kept, new RoughFit(i, partMs + shunMs, free.min(partMs, partMs + lengthMs)));
      }
      long wholeMs = free.earliestMove(fromMs, byMs, lengthMs, demand.getSlots());
      if (wholeMs <= soonMs) {
        whole.set(i);
      }
      if (wholeMs < byMs && free.fits(wholeMs, wholeMs + lengthMs, demand.getSlots())) {
        keep(wholes, WHOLE, new RoughFit(i, wholeMs + shunMs, 0));
      }
    }
    if (patient && !wholes.isEmpty()) {
      // One of so many sites has room for it soon. A booking there moves up at no cost in messages,
      // and the waitlist gathers parts for it as soon as they could start.
      parts.removeIf(fit -> fit.startMs > soonMs);
    }
    BitSet part = new BitSet();
    parts.forEach(fit -> part.set(fit.index));
    wholes.forEach(fit -> part.set(fit.index));
    whole.or(part);
    part.stream().forEach(i -> forParts.add(sites.get(i)));
    whole.stream().forEach(i -> forWhole.add(sites.get(i)));
  }

  /** The time before which a fit must start to be kept. */
  private static long lastOf(List<RoughFit> best, int kept) {
    return best.size() < kept ? Times.NEVER : best.get(kept - 1).startMs + 1;
  }

  private static void keep(List<RoughFit> best, int kept, RoughFit fit) {
    int at = best.size();
    while (at > 0 && BEST_FIRST.compare(fit, best.get(at - 1)) < 0) {
      at--;
    }
    best.add(at, fit);
    if (best.size() > kept) {
      best.remove(kept);
    }
  }
}
