package org.intergrid.rma;

import java.util.List;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.rma.assertions.GridShare;
import org.intergrid.rma.assertions.Provisioner;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.leases.NodeVictims;
import org.intergrid.rma.leases.Releases;
import org.intergrid.rma.leases.Victims;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;

/**
 * Makes the grid give way at a site whose scheduler plans as if there were no grid.
 *
 * <p>A lease runs until a local job has started on its slots, since most jobs end before their
 * estimates and the plan may never come true. A hold that has not begun goes back as soon as the
 * plan overlaps it. That same plan is what the site asserts and confirms by, so a hold that it has
 * confirmed goes back only after its own jobs have changed.
 */
final class Preemption {
  private static final String EVICTED = "preempted by a local job";
  private static final String OVERLAPPED = "local jobs are now planned on these slots";

  private final CapacityBook capacity;
  private final HoldBook holds;
  private final LocalJobs localJobs;
  private final Provisioner provisioner;
  private final GridShare share;
  private final Victims victims;
  private final NodeVictims nodeVictims;
  private final Releases releases;

  Preemption(
      CapacityBook capacity,
      HoldBook holds,
      LocalJobs localJobs,
      Provisioner provisioner,
      GridShare share,
      Victims victims,
      Releases releases) {
    this.capacity = capacity;
    this.holds = holds;
    this.localJobs = localJobs;
    this.provisioner = provisioner;
    this.share = share;
    this.victims = victims;
    nodeVictims = new NodeVictims(holds, victims);
    this.releases = releases;
  }

  /** Fits the grid's holds and share to the local plan as it now is, and tells the gateway. */
  void makeWay(Context context) {
    if (holds.isEmpty() && !share.mayExist()) {
      return;
    }
    long nowMs = context.nowMs();
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      preempt(nodeVictims.leasesBeyond(nodes.localPlan(), nowMs), EVICTED, context);
      preempt(overlappedOn(nodes, context), OVERLAPPED, context);
      return;
    }
    SlotProfile idle = localJobs.idleWithoutGrid(nowMs);
    preempt(evicted(nowMs), EVICTED, context);
    preempt(overlapped(idle, nowMs), OVERLAPPED, context);
    // A firm assertion goes last. The gateway drops the bookings that it does not cover, and would
    // drop too many if it still counted the victims.
    if (provisioner.isShareOutdated(idle, nowMs)) {
      provisioner.issue(context);
    }
  }

  /**
   * Releases the holds for which a site that has shrunk has no room. A site with nodes does so with
   * or without preemption.
   */
  void fit(String reason, Context context) {
    long nowMs = context.nowMs();
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      releases.releaseAll(
          nodeVictims.leasesBeyond(nodes.withoutGrid(nodes.localPlan().copy()), nowMs),
          Cause.SITE_FAILED,
          reason,
          context);
      releases.releaseAll(overlappedOn(nodes, context), Cause.SITE_FAILED, reason, context);
      return;
    }
    releases.releaseAll(evicted(nowMs), Cause.SITE_FAILED, reason, context);
    SlotProfile idle = localJobs.idleWithoutGrid(nowMs);
    releases.releaseAll(overlapped(idle, nowMs), Cause.SITE_FAILED, reason, context);
  }

  /**
   * Moves the holds that have not begun out of the local plan's way, and returns those that cannot.
   */
  private List<HoldStateOrBuilder> overlappedOn(NodeBook nodes, Context context) {
    if (!nodeVictims.anyWaits()) {
      return List.of();
    }
    // Without preemption a waiting job has no claim on what the grid holds already.
    NodePlan left =
        nodes.isPreempting()
            ? localJobs.forecastOn(nodes, context.nowMs()).nodesLeft()
            : nodes.withoutGrid(nodes.localPlan().copy());
    return nodeVictims.moveWaiting(left, nodes.division().guests(), context);
  }

  private List<HoldStateOrBuilder> evicted(long nowMs) {
    return victims.leasesBeyond(capacity.usable() - localJobs.runningSlots(), nowMs);
  }

  private List<HoldStateOrBuilder> overlapped(SlotProfile idle, long nowMs) {
    boolean allFit =
        capacity.unheldShare().firstBelow(nowMs, 0) == Times.NEVER
            && capacity.lessGrid(idle, nowMs).firstBelow(nowMs, 0) == Times.NEVER;
    return allFit ? List.of() : victims.waitingBeyond(idle, nowMs);
  }

  private void preempt(List<HoldStateOrBuilder> lost, String reason, Context context) {
    if (!lost.isEmpty()) {
      // The fresh estimate goes first, so that the gateway does not book the same slots again.
      provisioner.refreshEstimate(context);
      releases.releaseAll(lost, Cause.PREEMPTED, reason, context);
    }
  }
}
