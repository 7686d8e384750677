package org.intergrid.rma.leases;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.VictimSelection;
import org.intergrid.protocol.policy.VictimSelection.RunningGuest;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.rma.site.SitePolicies;

/** Chooses the holds that must make way at a site with preemption. It records nothing. */
public final class Victims {
  private final SitePolicies policies;
  private final HoldBook holds;

  public Victims(SitePolicies policies, HoldBook holds) {
    this.policies = policies;
    this.holds = holds;
  }

  /** The leases to end, so that the rest fit in this many slots. None of them could be spared. */
  public List<HoldStateOrBuilder> leasesBeyond(int slots, long nowMs) {
    int needed = holds.leasedSlots(nowMs) - Math.max(0, slots);
    if (needed <= 0) {
      return List.of();
    }
    List<HoldStateOrBuilder> victims = new ArrayList<>();
    int surplus = -needed;
    for (HoldStateOrBuilder lease : leasesInOrder(needed, nowMs)) {
      if (surplus < 0) {
        victims.add(lease);
        surplus += lease.getSlots();
      }
    }
    // A wide victim late in the order can make earlier ones needless.
    for (int i = victims.size() - 1; i >= 0; i--) {
      if (victims.get(i).getSlots() <= surplus) {
        surplus -= victims.remove(i).getSlots();
      }
    }
    return victims;
  }

  /** All the leases that run, in the order in which the policy would end them for so many slots. */
  List<HoldStateOrBuilder> leasesInOrder(int needed, long nowMs) {
    Map<RunningGuest, HoldStateOrBuilder> leases = running(nowMs);
    return order(leases.keySet(), needed).stream()
        .map(guest -> Objects.requireNonNull(leases.get(guest)))
        .toList();
  }

  private Map<RunningGuest, HoldStateOrBuilder> running(long nowMs) {
    Map<RunningGuest, HoldStateOrBuilder> leases = new LinkedHashMap<>();
    for (HoldStateOrBuilder hold : holds.newestFirst()) {
      if (Holds.isRunningGuest(hold, nowMs)) {
        leases.put(guest(hold, nowMs), hold);
      }
    }
    return leases;
  }

  private Set<RunningGuest> order(Set<RunningGuest> guests, int needed) {
    VictimSelection policy = policies.victimSelection();
    Set<RunningGuest> order = new LinkedHashSet<>(policy.order(List.copyOf(guests), needed));
    if (!guests.containsAll(order)) {
      throw new CouldNotFinish(
          "the victim selection '%s' chose a guest that it was not given".formatted(policy.name()));
    }
    order.addAll(guests);
    return order;
  }

  private static RunningGuest guest(HoldStateOrBuilder lease, long nowMs) {
    return new RunningGuest(
        lease.getId(),
        lease.getPermission().getHolder(),
        lease.getPermission().getUser(),
        lease.getSlots(),
        lease.getStartMs(),
        lease.getEndMs(),
        lease.getUsedSlotMs() + lease.getSlots() * (nowMs - lease.getSinceMs()));
  }

  /**
   * The holds that have not begun, and for which this plan has no room beside the leases. They have
   * no work to lose, so the earliest keep their places.
   */
  public List<HoldStateOrBuilder> waitingBeyond(SlotProfile idle, long nowMs) {
    SlotProfile left = idle.copy();
    Map<String, List<HoldStateOrBuilder>> kept = new HashMap<>();
    List<HoldStateOrBuilder> newestFirst = holds.newestFirst();
    for (HoldStateOrBuilder hold : newestFirst) {
      if (Holds.isLease(hold)) {
        keptOfGroup(hold, kept).add(hold);
        left.add(hold.getStartMs(), hold.getEndMs(), -hold.getSlots());
      }
    }
    List<HoldStateOrBuilder> victims = new ArrayList<>();
    for (int i = newestFirst.size() - 1; i >= 0; i--) {
      HoldStateOrBuilder hold = newestFirst.get(i);
      if (!Holds.isLease(hold)) {
        List<HoldStateOrBuilder> group = keptOfGroup(hold, kept);
        SharedHolds.add(left, group, 1);
        long startMs = Math.max(nowMs, hold.getStartMs());
        long endMs = Holds.promisedUntilMs(hold);
        boolean fits = startMs >= endMs || left.fits(startMs, endMs, hold.getSlots());
        (fits ? group : victims).add(hold);
        SharedHolds.add(left, group, -1);
      }
    }
    return victims;
  }

  private static List<HoldStateOrBuilder> keptOfGroup(
      HoldStateOrBuilder hold, Map<String, List<HoldStateOrBuilder>> kept) {
    return hold.getGroup().isEmpty()
        ? new ArrayList<>()
        : kept.computeIfAbsent(hold.getGroup(), unused -> new ArrayList<>());
  }
}
