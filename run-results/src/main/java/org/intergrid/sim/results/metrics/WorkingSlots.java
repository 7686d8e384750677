package org.intergrid.sim.results.metrics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.Outage;

/** How many of a site's slots have worked, summed over the span that utilisation covers. */
final class WorkingSlots {
  // The span may end with the last job, and a site can fail or leave after that. So a change is
  // summed only once the span is known to reach it.
  private final Deque<UsableSlots> unsummed = new ArrayDeque<>(1);
  private UsableSlots summedTo = new UsableSlots(Long.MIN_VALUE, 0);
  private double slotMs;
  private Health health = Health.getDefaultInstance();

  private record UsableSlots(long atMs, int usable) {}

  void changed(long atMs, CapacityChanged change, UsageSpan span) {
    health = change.getHealth();
    unsummed.add(new UsableSlots(atMs, change.getUsable()));
    sumWithin(span);
  }

  private void sumWithin(UsageSpan span) {
    while (!unsummed.isEmpty() && span.isSettledAt(unsummed.element().atMs)) {
      UsableSlots next = unsummed.remove();
      slotMs += (double) summedTo.usable * span.overlapMs(summedTo.atMs, next.atMs);
      summedTo = next;
    }
  }

  /**
   * The sum, once the run has ended. It takes the slots that the site has when all of them work.
   */
  double slotMs(UsageSpan span, int slots) {
    sumWithin(span);
    double total = slotMs;
    UsableSlots last = summedTo;
    for (UsableSlots repair : unsummed.isEmpty() ? repairsDue(slots) : List.<UsableSlots>of()) {
      total +=
          (double) last.usable * span.overlapMs(last.atMs, Math.min(repair.atMs, span.endMs()));
      last = repair;
    }
    return total + (double) last.usable * span.overlapMs(last.atMs, span.endMs());
  }

  /** A run does not wait for repairs, but a span that outlasts the run takes them in. */
  private List<UsableSlots> repairsDue(int slots) {
    if (health.getAbsent()) {
      return List.of();
    }
    List<Outage> outages = new ArrayList<>(health.getOutagesList());
    outages.sort(Comparator.comparingLong(Outage::getUntilMs));
    long working = health.hasDriverSlots() ? Math.min(slots, health.getDriverSlots()) : slots;
    working -= outages.stream().mapToLong(outage -> slotsDown(outage, slots)).sum();
    List<UsableSlots> repairs = new ArrayList<>();
    for (Outage outage : outages) {
      working += slotsDown(outage, slots);
      repairs.add(new UsableSlots(outage.getUntilMs(), (int) Math.max(summedTo.usable, working)));
    }
    return repairs;
  }

  private static long slotsDown(Outage outage, int slots) {
    return outage.getSlots() == 0 ? slots : outage.getSlots();
  }
}
