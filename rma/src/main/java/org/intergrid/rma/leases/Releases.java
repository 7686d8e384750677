package org.intergrid.rma.leases;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.RedemptionRefused;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.Tenure;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SiteSettings;
import org.jspecify.annotations.Nullable;

/** Gives held slots back, and tells everyone who needs to know. */
public final class Releases {
  private final SiteSettings settings;
  private final CapacityBook capacity;
  private final HoldBook holds;
  private final SiteMachines machines;
  final Settlements settlements;
  final DeferredReports deferredReports;

  public Releases(
      SiteSettings settings, CapacityBook capacity, HoldBook holds, SiteMachines machines) {
    this.settings = settings;
    this.capacity = capacity;
    this.holds = holds;
    this.machines = machines;
    deferredReports = new DeferredReports(settings, holds.reports);
    settlements = new Settlements(settings, holds.downtime, deferredReports);
  }

  /** Releases holds, newest first, until none lies where its source is overbooked. */
  public void releaseUnfitting(Cause cause, String reason, Context context) {
    for (HoldStateOrBuilder hold : holds.newestFirst()) {

      long startMs = Math.max(context.nowMs(), hold.getStartMs());
      long endMs = Holds.promisedUntilMs(hold);
      if (startMs < endMs && !holds.source(hold).fits(startMs, endMs, 0)) {
        release(hold, cause, reason, context);
      }
    }
  }

  /** Releases the holds of bookings that still wait for their permissions. */
  public void releaseUnpermitted(String reason, Context context) {
    releaseAll(
        holds.newestFirst().stream().filter(hold -> !hold.hasPermission()).toList(),
        Cause.NOT_HONOURED,
        reason,
        context);
  }

  public void releaseAll(
      List<HoldStateOrBuilder> lost, Cause cause, String reason, Context context) {
    lost.forEach(hold -> release(hold, cause, reason, context));
  }

  /** Releases every hold that is not yet a lease. */
  public void releaseUnstarted(Cause cause, String reason, Context context) {
    releaseAll(
        holds.newestFirst().stream().filter(hold -> !Holds.isLease(hold)).toList(),
        cause,
        reason,
        context);
  }

  void release(HoldStateOrBuilder hold, Cause cause, String detail, Context context) {
    release(hold, LeaseReport.newBuilder().setCause(cause).setDetail(detail), context);
  }

  /**
   * Ends a hold in any phase. The caller gives the report its cause, and this fills in the rest.
   */
  void release(HoldStateOrBuilder hold, LeaseReport.Builder report, Context context) {
    release(hold, report, null, context);
  }

  /** Ends a hold of which its holder wants no more. */
  void handBack(HoldStateOrBuilder hold, ShrinkLease order, Context context) {
    release(hold, LeaseReport.newBuilder().setCause(Holds.causeOf(order)), order, context);
  }

  private void release(
      HoldStateOrBuilder hold,
      LeaseReport.Builder report,
      @Nullable ShrinkLease order,
      Context context) {
    Cause cause = report.getCause();
    boolean broken =
        cause == Cause.SITE_FAILED || cause == Cause.PREEMPTED || cause == Cause.NOT_HONOURED;
    HoldReleased.Builder released =
        HoldReleased.newBuilder()
            .setId(hold.getId())
            .setCause(cause)
            .setDetail(report.getDetail())
            .setViolation(broken && hold.hasPermission());
    boolean awaitsOutput = deferredReports.awaitsOutput(hold, report);
    if (Holds.isLease(hold)) {
      released.setTenure(tenure(hold));
      if (!awaitsOutput) {
        machines.current().stop(hold, context);
      }
    }
    complete(report, hold.getPermission(), context);
    if (order == null) {
      settlements.settleOrDefer(hold, report, context);
    } else {
      settlements.settleEnd(
          hold, report, settlements.paidUntilMs(hold, order, context.nowMs()), context);
    }
    context.record(released.build());
  }

  void shrink(HoldStateOrBuilder hold, ShrinkLease order, Context context) {
    int slots = order.getSlots();
    LeaseShrunk.Builder shrunk = LeaseShrunk.newBuilder().setId(hold.getId()).setSlots(slots);
    if (Holds.isLease(hold)) {
      shrunk.setTenure(tenure(hold));
    }
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      shrunk.addAllShares(Holds.sharesKept(hold, slots, nodes.table()));
    }
    long paidUntilMs = settlements.paidUntilMs(hold, order, context.nowMs());
    if (paidUntilMs < context.nowMs()) {
      shrunk.setGivenUpMs(paidUntilMs);
    }
    settlements.settleShrink(hold, slots, Cause.HANDED_BACK, paidUntilMs, context.nowMs(), context);
    context.record(shrunk.build());
  }

  /** Closes a permission for which the site has no hold. */
  void tellGateway(String id, Cause cause, Context context) {
    context.send(settings.gateway(), SlotsReleased.newBuilder().setId(id).setCause(cause).build());
  }

  void refuse(
      Address presenter, Permission permission, Cause cause, String detail, Context context) {
    context.record(
        RedemptionRefused.newBuilder()
            .setId(permission.getId())
            .setJobId(permission.getJobId())
            .setCause(cause)
            .build());
    context.send(
        presenter,
        complete(LeaseReport.newBuilder().setCause(cause).setDetail(detail), permission, context)
            .build());
  }

  private static LeaseReport.Builder complete(
      LeaseReport.Builder report, Permission permission, Context context) {
    return report
        .setId(permission.getId())
        .setJobId(permission.getJobId())
        .setAtMs(context.nowMs());
  }

  private static Tenure tenure(HoldStateOrBuilder hold) {
    Permission permission = hold.getPermission();
    Tenure.Builder tenure =
        Tenure.newBuilder()
            .setJobId(permission.getJobId())
            .setHolder(permission.getHolder())
            .setSlots(hold.getSlots())
            .setStartMs(hold.getSinceMs());
    for (int i = 0; i < permission.getPathCount(); i++) {
      tenure.addPath(permission.getPath(i));
    }
    return tenure.build();
  }
}
