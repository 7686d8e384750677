package org.intergrid.rma.leases;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HoldPlaced;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.rma.site.GuestNodes;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SharedNodes;

/** Chooses the holds that must leave their nodes, for local jobs or after a failure. */
public final class NodeVictims {
  private final HoldBook holds;
  private final Victims victims;

  public NodeVictims(HoldBook holds, Victims victims) {
    this.holds = holds;
    this.victims = victims;
  }

  /**
   * The leases to end, so that the rest fit now in a plan that has no holds in it. Only those on a
   * node that is short are taken, and none of them could be spared.
   */
  public List<HoldStateOrBuilder> leasesBeyond(NodePlan local, long nowMs) {
    NodePlan left = local.copy();
    List<HoldStateOrBuilder> running =
        holds.newestFirst().stream().filter(hold -> Holds.isRunningGuest(hold, nowMs)).toList();
    running.forEach(lease -> left.take(lease.getSharesList(), nowMs, Times.NEVER));
    Set<Integer> shortNodes = new HashSet<>();
    for (HoldStateOrBuilder lease : running) {
      if (left.isOverbooked(lease.getSharesList(), nowMs, nowMs + 1)) {
        lease.getSharesList().forEach(share -> shortNodes.add(share.getNode()));
      }
    }
    if (shortNodes.isEmpty()) {
      return List.of();
    }
    int needed =
        shortNodes.stream().mapToInt(node -> Math.max(0, -left.freeCores(node, nowMs))).sum();
    // A lease with whole nodes has more cores than slots, and the policy counts slots.
    needed = Math.max(1, Math.min(needed, holds.leasedSlots(nowMs)));
    List<HoldStateOrBuilder> lost = new ArrayList<>();
    for (HoldStateOrBuilder lease : victims.leasesInOrder(needed, nowMs)) {
      if (left.isOverbooked(lease.getSharesList(), nowMs, nowMs + 1)) {
        lost.add(lease);
        left.giveBack(lease.getSharesList(), nowMs, Times.NEVER);
      }
    }
    // A wide victim late in the order can make earlier ones needless.
    for (int i = lost.size() - 1; i >= 0; i--) {
      if (left.fits(lost.get(i).getSharesList(), nowMs, nowMs + 1)) {
        left.take(lost.remove(i).getSharesList(), nowMs, Times.NEVER);
      }
    }
    return lost;
  }

  /** Whether any hold has yet to begin. */
  public boolean anyWaits() {
    return holds.newestFirst().stream().anyMatch(hold -> !Holds.isLease(hold));
  }

  /**
   * Fits the holds that have not begun into a plan that has no holds in it, beside the leases. The
   * earliest keep their nodes, and the rest move to others. Returns those that have no place.
   */
  public List<HoldStateOrBuilder> moveWaiting(NodePlan left, GuestNodes guests, Context context) {
    long nowMs = context.nowMs();
    Map<String, List<NodeAllocation>> kept = new HashMap<>();
    List<HoldStateOrBuilder> oldestFirst = holds.newestFirst();
    Collections.reverse(oldestFirst);
    oldestFirst.sort(Comparator.comparing(hold -> !Holds.isLease(hold)));
    List<HoldStateOrBuilder> displaced = new ArrayList<>();
    for (HoldStateOrBuilder hold : oldestFirst) {
      List<NodeAllocation> group =
          kept.computeIfAbsent(NodeBook.groupName(hold), unused -> new ArrayList<>());
      SharedNodes.add(left, group, 1);
      long startMs = Math.max(nowMs, hold.getStartMs());
      if (Holds.isLease(hold)
          || startMs >= hold.getEndMs()
          || left.fits(hold.getSharesList(), startMs, hold.getEndMs())) {
        group.add(NodeBook.allocation(hold));
      } else {
        displaced.add(hold);
      }
      SharedNodes.add(left, group, -1);
    }
    List<HoldStateOrBuilder> lost = new ArrayList<>();
    for (HoldStateOrBuilder hold : displaced) {
      List<NodeAllocation> group = Objects.requireNonNull(kept.get(NodeBook.groupName(hold)));
      SharedNodes.add(left, group, 1);
      List<NodeShare> shares = guests.placeAgain(hold, left, Math.max(nowMs, hold.getStartMs()));
      if (shares.isEmpty()) {
        lost.add(hold);
      } else {
        context.record(HoldPlaced.newBuilder().setId(hold.getId()).addAllShares(shares).build());
        group.add(
            new NodeAllocation(
                hold.getId(),
                NodeAllocation.Kind.GUEST,
                hold.getStartMs(),
                hold.getEndMs(),
                shares));
      }
      SharedNodes.add(left, group, -1);
    }
    return lost;
  }
}
