package org.intergrid.rma;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.rma.assertions.Provisioner;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.Releases;
import org.intergrid.rma.site.CapacityBook;

/**
 * Takes slots away. When a site shrinks, the grid loses its slots first and local jobs after it.
 * Under preemption, the grid loses slots to the first waiting local job.
 */
final class Evictions {
  private final CapacityBook capacity;
  private final LocalJobs localJobs;
  private final Provisioner provisioner;
  private final Releases releases;

  Evictions(
      CapacityBook capacity, LocalJobs localJobs, Provisioner provisioner, Releases releases) {
    this.capacity = capacity;
    this.localJobs = localJobs;
    this.provisioner = provisioner;
    this.releases = releases;
  }

  /** Makes the plan fit the working slots again, with this standing share for the grid. */
  void fit(int standing, String reason, Context context) {
    long nowMs = context.nowMs();
    SlotProfile gridShare = capacity.gridShare();
    int gain = standing - capacity.setAside().getStanding();
    provisioner.setAside(
        SlotProfile.combine(
            gridShare, gridShare, nowMs, (share, same) -> Math.max(0, share + gain)),
        standing,
        context);
    if (isOverbooked(nowMs)) {
      localJobs.dropReservations(context);
      // Idle windows set aside for the grid yield to running local jobs. Its fixed share does not.
      provisioner.setAside(
          SlotProfile.combine(
              gridShare,
              capacity.free(),
              nowMs,
              (share, free) -> Math.max(Math.min(share, standing), share + Math.min(0, free))),
          standing,
          context);
    }
    releases.releaseUnfitting(capacity.free(), Cause.SITE_FAILED, reason, context);
    while (isOverbooked(nowMs)) {
      localJobs.interruptNewest(context);
    }
  }

  private boolean isOverbooked(long nowMs) {
    return capacity.free().firstBelow(nowMs, 0) != Times.NEVER;
  }

  /** Starts the head of the queue, if only the grid is in its way. Returns whether it did. */
  boolean preempt(Context context) {
    long nowMs = context.nowMs();
    LocalScheduler.Job head = localJobs.firstWaiting();
    if (head == null || head.reservedMs() <= nowMs) {
      return false;
    }
    long endMs = Times.plus(nowMs, head.estimateMs());
    SlotProfile plan = capacity.free().copy();
    plan.add(head.reservedMs(), Times.plus(head.reservedMs(), head.estimateMs()), head.slots());
    if (plan.fits(nowMs, endMs, head.slots())
        || !provisioner.withGridSlots(plan.copy(), nowMs).fits(nowMs, endMs, head.slots())) {
      return false;
    }
    localJobs.dropReservation(head, context);
    plan.add(nowMs, endMs, -head.slots());
    // What the job lacks comes out of the grid's share first, and then out of confirmed holds.
    SlotProfile gridShare = capacity.gridShare();
    SlotProfile taken =
        SlotProfile.combine(
            gridShare, plan, nowMs, (share, free) -> Math.min(share, Math.max(0, -free)));
    provisioner.setAside(
        SlotProfile.combine(gridShare, taken, nowMs, (share, lost) -> share - lost),
        capacity.setAside().getStanding(),
        context);
    releases.releaseUnfitting(
        SlotProfile.combine(plan, taken, nowMs, Integer::sum),
        Cause.PREEMPTED,
        "preempted by a local job",
        context);
    localJobs.start(head, context);
    return true;
  }
}
