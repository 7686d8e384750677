package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.gateway.inventory.WindowShape;
import org.intergrid.gateway.policy.Credits;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Credit;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.Steps;
import org.jspecify.annotations.Nullable;

/** Plans demands that may span sites, from what each site says it could start at each time. */
public final class Coallocation {
  private record QuotedSite(Quote quote, SlotProfile startable) {}

  private static final Comparator<Quote> FASTEST_FIRST =
      Comparator.comparingDouble(quote -> -quote.getSpeed());

  private Coallocation() {}

  private static Comparator<Quote> preference(Demand demand) {
    return Comparator.comparingInt(Quote::getRouteCount)
        .thenComparingDouble(quote -> Quotes.workPrice(quote, demand, quote.getSpeed()));
  }

  /** The fewest slots from one grid that could be of use to a demand. */
  public static int leastFromOneGrid(Demand demand) {
    return DemandBounds.spansSites(demand) && demand.getPlacement() == Placement.ANYWHERE
        ? 1
        : demand.getMinSlots();
  }

  /** The sets of quotes that the placement lets a demand combine. A site counts once. */
  static Collection<List<Quote>> pools(List<Quote> quotes, Demand demand) {
    Map<String, Quote> bySite = new LinkedHashMap<>();
    for (Quote quote : quotes.stream().sorted(preference(demand)).toList()) {
      bySite.merge(
          quote.getSite(),
          quote,
          (first, other) -> other.getCapacity() > first.getCapacity() ? other : first);
    }
    Map<String, List<Quote>> pools = new LinkedHashMap<>();
    for (Quote quote : bySite.values()) {
      String pool = DemandBounds.poolOf(quote.getSite(), demand);
      pools.computeIfAbsent(pool, unused -> new ArrayList<>()).add(quote);
    }
    return pools.values();
  }

  static long capacity(List<Quote> pool) {
    return pool.stream().mapToLong(Quote::getCapacity).sum();
  }

  /** Whether a pool could serve a demand even if its sites never renew at the right moments. */
  static boolean isDependable(List<Quote> pool, Demand demand) {
    long steady = 0;
    int largest = 0;
    for (Quote quote : pool) {
      steady += quote.getTight() ? 0 : quote.getCapacity();
      largest = Math.max(largest, quote.getCapacity());
    }
    return Math.max(steady, largest) >= demand.getMinSlots();
  }

  /**
   * The parts for the earliest start at which a pool has the minimum of slots, with as many more as
   * are free then. The list is empty if there is no such start.
   *
   * @param fromMs the earliest that any part's window can start
   */
  public static List<Quote> plan(List<Quote> pool, Demand demand, int leastSlots, long fromMs) {
    List<QuotedSite> sources = new ArrayList<>();
    SlotProfile total = new SlotProfile(0);
    for (Quote quote : pool) {
      Steps reachable =
          SlotProfile.of(quote.getStartable()).steps(fromMs + quote.getSetupMs(), Times.NEVER);
      sources.add(new QuotedSite(quote, SlotProfile.of(reachable)));
      total.add(reachable, 1);
    }
    long runAtMs = total.firstAtLeast(fromMs, leastSlots);
    if (runAtMs == Times.NEVER) {
      return List.of();
    }
    // Near and cheap sites first, and among those the fewest parts.
    sources.sort(
        Comparator.comparing(QuotedSite::quote, preference(demand))
            .thenComparingInt(source -> -source.startable.at(runAtMs)));
    List<Quote> parts = new ArrayList<>();
    int wanted = demand.getSlots();
    for (QuotedSite source : sources) {
      int free = source.startable.at(runAtMs);
      if (free > 0 && wanted > 0) {
        parts.add(
            source.quote.toBuilder()
                .clearStartable()
                .setRunAtMs(runAtMs)
                .setSlots(Math.min(free, wanted))
                .setFreeSlots(free)
                .build());
        wanted -= Math.min(free, wanted);
      }
    }
    return parts;
  }

  /** Whether a plan starts so soon that no further lender need be asked. */
  public static boolean startsSoon(
      List<Quote> parts, Demand demand, long fromMs, long nowMs, GatewayConfig config) {
    long setupMs = parts.stream().mapToLong(Quote::getSetupMs).max().orElse(0);
    long soonMs =
        Times.plus(Math.max(nowMs, demand.getNotBeforeMs() - setupMs), config.getAskPeersAfterMs());
    return parts.get(0).getRunAtMs() - setupMs <= Math.max(fromMs, soonMs);
  }

  /**
   * Shares a borrower's limit out among quotes, so that whatever it combines stays within it.
   *
   * @param most the limit
   * @param left what the contract leaves free over time; null if it has no limit
   */
  public static List<Quote> withinLimit(
      List<Quote> quotes,
      Demand demand,
      int most,
      @Nullable Availability left,
      @Nullable Credit credit,
      long nowMs,
      long slackMs) {
    List<Quote> limited = new ArrayList<>();
    for (List<Quote> pool : pools(quotes, demand)) {
      long setupMs = pool.stream().mapToLong(Quote::getSetupMs).max().orElse(0);
      double speed = pool.stream().mapToDouble(Quote::getSpeed).min().orElse(1);
      SlotProfile room = new SlotProfile(most);
      if (left != null) {
        long lengthMs =
            Math.max(
                1, Times.plus(setupMs + slackMs, Times.atSpeed(demand.getDurationMs(), speed)));
        WindowShape shape = new WindowShape(lengthMs, DemandBounds.untilMs(demand));
        room =
            SlotProfile.combine(
                room, shape.startable(left, nowMs, Times.NEVER, setupMs), nowMs, Math::min);
      }
      int capacityLeft = most;
      int sharedCapacity = 0;
      SlotProfile shared = new SlotProfile(0);
      // A slower site lengthens every part, so the credit covers fewer slots once that is among
      // them.
      for (Quote quote : credit == null ? pool : pool.stream().sorted(FASTEST_FIRST).toList()) {
        if (credit != null) {
          long countedMs = Credits.lengthMs(demand, setupMs, quote.getSpeed(), slackMs, nowMs);
          int covered = Credits.slotsNow(credit, countedMs);
          room =
              SlotProfile.combine(
                  room,
                  shared,
                  nowMs,
                  (free, taken) -> Math.max(0, Math.min(free, covered - taken)));
          capacityLeft =
              Math.max(
                  0, Math.min(capacityLeft, Credits.slotsEver(credit, countedMs) - sharedCapacity));
        }
        Steps share =
            SlotProfile.combine(SlotProfile.of(quote.getStartable()), room, nowMs, Math::min)
                .steps(nowMs, Times.NEVER);
        room.add(share, -1);
        shared.add(share, 1);
        int capacity = Math.min(capacityLeft, quote.getCapacity());
        capacityLeft -= capacity;
        sharedCapacity += capacity;
        limited.add(quote.toBuilder().setStartable(share).setCapacity(capacity).build());
      }
    }
    return limited;
  }
}
