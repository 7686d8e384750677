package org.intergrid.rma;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.rma.assertions.GridShare;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.Releases;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SiteSettings;

/**
 * Takes slots away when a site shrinks. The grid loses its slots first, and local jobs after it.
 */
final class Evictions {
  private final SiteSettings settings;
  private final CapacityBook capacity;
  private final LocalJobs localJobs;
  private final GridShare share;
  private final Releases releases;
  private final Preemption preemption;

  Evictions(
      SiteSettings settings,
      CapacityBook capacity,
      LocalJobs localJobs,
      GridShare share,
      Releases releases,
      Preemption preemption) {
    this.settings = settings;
    this.capacity = capacity;
    this.localJobs = localJobs;
    this.share = share;
    this.releases = releases;
    this.preemption = preemption;
  }

  /** Makes the plan fit the working slots again, with this standing share for the grid. */
  void fit(int standing, String reason, Context context) {
    long nowMs = context.nowMs();
    SlotProfile gridShare = capacity.gridShare();
    int gain = standing - capacity.setAside().getStanding();
    share.set(
        SlotProfile.combine(
            gridShare, gridShare, nowMs, (aside, same) -> Math.max(0, aside + gain)),
        standing,
        context);
    if (settings.config().getPreemption()) {
      // Local jobs lose only what they would lose with no guests, who then fit in what is left.
      if (isOverbooked(nowMs)) {
        localJobs.dropReservations(context);
      }
      interruptUnfitting(context);
      preemption.fit(reason, context);
      return;
    }
    if (capacity.nodes() != null) {
      if (isOverbooked(nowMs)) {
        localJobs.dropReservations(context);
        preemption.fit(reason, context);
        interruptUnfitting(context);
      }
      return;
    }
    if (isOverbooked(nowMs)) {
      localJobs.dropReservations(context);
      // Idle windows set aside for the grid yield to running local jobs. Its fixed share does not.
      share.set(
          SlotProfile.combine(
              gridShare,
              capacity.free(),
              nowMs,
              (aside, free) -> Math.max(Math.min(aside, standing), aside + Math.min(0, free))),
          standing,
          context);
    }
    releases.releaseUnfitting(Cause.SITE_FAILED, reason, context);
    interruptUnfitting(context);
  }

  private void interruptUnfitting(Context context) {
    localJobs.interruptWhile(() -> isOverbooked(context.nowMs()), context);
  }

  private boolean isOverbooked(long nowMs) {
    NodeBook nodes = capacity.nodes();
    return nodes != null
        ? nodes.isOverbooked(nowMs)
        : capacity.localPlan().firstBelow(nowMs, 0) != Times.NEVER;
  }
}
