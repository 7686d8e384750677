package org.intergrid.rma.leases;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.rules.MachineLimits;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.HoldExtended;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionNoted;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.RedemptionDeferred;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SharedNodes;
import org.intergrid.rma.site.SiteSettings;

/** Decides whether a site honours, redeems, shrinks or extends a permission (SRS 3.5). */
public final class Permissions {
  private static final String UNKNOWN = "the site does not know the permission";

  private final SiteSettings settings;
  private final CapacityBook capacity;
  private final HoldBook holds;
  private final LocalJobs localJobs;
  private final Releases releases;

  public Permissions(
      SiteSettings settings,
      CapacityBook capacity,
      HoldBook holds,
      LocalJobs localJobs,
      Releases releases) {
    this.settings = settings;
    this.capacity = capacity;
    this.holds = holds;
    this.localJobs = localJobs;
    this.releases = releases;
  }

  /** Takes note of a permission that the gateway has issued, if the site has the slots for it. */
  public void onNotice(Permission permission, Context context) {
    String id = permission.getId();
    long nowMs = context.nowMs();
    HoldStateOrBuilder hold = holds.find(id);
    if (hold != null && hold.hasPermission()) {
      return;
    }
    boolean honoured =
        permission.getFirm()
            ? hold == null
                && !settings.isOutOfOrder()
                && capacity
                    .unheldShare()
                    .fits(
                        Math.max(nowMs, permission.getStartMs()),
                        permission.getEndMs(),
                        permission.getSlots())
            : hold != null
                && Holds.awaitsPermission(hold)
                && hold.getStartMs() == permission.getStartMs()
                && hold.getSlots() == permission.getSlots();
    RedeemPermission early = holds.redemptions.deferred(id);
    if (honoured) {
      context.record(PermissionNoted.newBuilder().setPermission(permission).build());
      if (early != null) {
        onRedeem(holder(early), early, context);
      }
      return;
    }
    String detail =
        settings.isOutOfOrder() ? settings.fault() : "the site cannot honour the permission";
    if (hold == null) {
      releases.tellGateway(id, Cause.NOT_HONOURED, context);
    } else {
      releases.release(hold, Cause.NOT_HONOURED, detail, context);
    }
    if (early != null) {
      releases.refuse(holder(early), early.getPermission(), Cause.NOT_HONOURED, detail, context);
    }
  }

  public void onRedeem(Address from, RedeemPermission redemption, Context context) {
    Permission presented = redemption.getPermission();
    HoldStateOrBuilder hold = holds.find(presented.getId());
    boolean known = hold != null && hold.hasPermission();
    if (!from.equals(holder(redemption))) {
      releases.refuse(
          from, presented, Cause.UNKNOWN_PERMISSION, "the permission is another's", context);
    } else if ((hold != null && hold.hasRedemption())
        || holds.redemptions.wasUsed(presented.getId())) {
      releases.refuse(from, presented, Cause.ALREADY_USED, "the permission has been used", context);
    } else if (context.nowMs()
        > Math.min(presented.getRunByMs(), presented.getStartMs() + settings.delays().slackMs())) {
      releases.refuse(from, presented, Cause.LAPSED, "the permission has expired", context);
    } else if (!known && settings.delays().slackMs() > 0) {
      // Where messages can be late, the holder may have overtaken the gateway's notice.
      context.record(RedemptionDeferred.newBuilder().setRedemption(redemption).build());
    } else if (hold == null || !isSame(issued(hold), presented)) {
      releases.refuse(from, presented, Cause.UNKNOWN_PERMISSION, UNKNOWN, context);
    } else {
      context.record(PermissionRedeemed.newBuilder().setRedemption(redemption).build());
    }
  }

  /** An extension comes by way of the gateways, so it can overtake the holder's redemption. */
  private static Permission issued(HoldStateOrBuilder hold) {
    return hold.hasIssued() ? hold.getIssued() : hold.getPermission();
  }

  /** The signature is added where a permission leaves its deployment, so only one may have it. */
  private static boolean isSame(Permission noted, Permission presented) {
    return noted.equals(presented)
        || noted.toBuilder()
            .clearSignature()
            .build()
            .equals(presented.toBuilder().clearSignature().build());
  }

  private static Address holder(RedeemPermission redemption) {
    return Holds.holder(redemption.getPermission());
  }

  public void refuseOverdue(Context context) {
    long nowMs = context.nowMs();
    for (RedeemPermission early = holds.redemptions.overdue(nowMs);
        early != null;
        early = holds.redemptions.overdue(nowMs)) {
      releases.refuse(
          holder(early), early.getPermission(), Cause.UNKNOWN_PERMISSION, UNKNOWN, context);
    }
  }

  public void onWithdraw(WithdrawPermission withdrawal, Context context) {
    HoldStateOrBuilder hold = holds.find(withdrawal.getId());
    if (hold != null) {
      releases.release(hold, Cause.HANDED_BACK, "the permission was withdrawn", context);
    }
  }

  public void onShrink(Address from, ShrinkLease shrink, Context context) {
    HoldStateOrBuilder hold = holds.find(shrink.getId());
    RedeemPermission early = holds.redemptions.deferred(shrink.getId());
    if (early != null && from.equals(holder(early))) {
      // There is no hold to shrink yet, so the redemption is refused and the holder starts again.
      releases.refuse(
          from,
          early.getPermission(),
          Cause.HANDED_BACK,
          "the permission was handed back",
          context);
    } else if (hold == null) {
      releases.settlements.onLateShrink(from, shrink, context);
      answerIfUnknown(from, shrink, context);
    } else if (!hold.hasRedemption() || !from.equals(holder(hold.getRedemption()))) {
      return;
    } else if (shrink.getSlots() <= 0) {
      releases.handBack(hold, shrink, context);
    } else if (shrink.getSlots() < hold.getSlots()) {
      releases.shrink(hold, shrink, context);
    }
  }

  /** A holder that has had the lease's own report by now ignores this one. */
  private void answerIfUnknown(Address from, ShrinkLease shrink, Context context) {
    String id = shrink.getId();
    boolean reportToCome = holds.downtime.unsettled(id) != null || holds.reports.find(id) != null;
    if (shrink.getFromPeer() && shrink.getSlots() <= 0 && !reportToCome) {
      context.send(
          from,
          LeaseReport.newBuilder()
              .setId(id)
              .setJobId(new PermissionId(id).demand().dveId())
              .setCause(Cause.HANDED_BACK)
              .setDetail(UNKNOWN)
              .setAtMs(context.nowMs())
              .setUnknown(true)
              .build());
    }
  }

  public void onExtend(ExtendPermission extension, Context context) {
    ExtensionAnswer.Builder answer =
        ExtensionAnswer.newBuilder().setId(extension.getId()).setEndMs(extension.getEndMs());
    HoldStateOrBuilder hold = holds.find(extension.getId());
    if (hold == null
        || !hold.hasPermission()
        || hold.getPermission().getEndMs() < context.nowMs()) {
      answer.setRefusal("the lease has ended");
    } else if (capacity.health().getDraining() && !hold.getPermission().getOpenEnded()) {
      answer.setRefusal("the site is draining");
    } else if (hold.hasTerms() && extension.getEndMs() > hold.getTerms().getLatestEndMs()) {
      answer.setRefusal("the lease would be over the time limit of its partition");
    } else if (!MachineTime.lastsUntil(hold, extension.getEndMs())) {
      answer.setRefusal(MachineLimits.REFUSAL);
    } else if (extension.getEndMs() > hold.getPermission().getEndMs()) {
      Permission permission = hold.getPermission();
      Availability left =
          permission.getFirm() ? capacity.unheldShare() : localJobs.slotsLeft(context.nowMs());
      // An open-ended hold has its slots for good, so it needs only that they are not overbooked.
      // Under preemption it keeps them even then, until a local job really starts on them.
      boolean untilEvicted = permission.getOpenEnded() && settings.config().getPreemption();
      if (untilEvicted
          || (left.fits(
                  permission.getEndMs(),
                  extension.getEndMs(),
                  permission.getOpenEnded() ? 0 : hold.getSlots())
              && keepsNodes(hold, extension.getEndMs(), context.nowMs()))) {
        context.record(
            HoldExtended.newBuilder().setId(hold.getId()).setEndMs(extension.getEndMs()).build());
      } else {
        answer.setRefusal("the site needs the slots");
      }
    }
    context.send(settings.gateway(), answer.build());
  }

  /** Whether a hold's own nodes, if it has any, stay free until a later end. */
  private boolean keepsNodes(HoldStateOrBuilder hold, long endMs, long nowMs) {
    NodeBook nodes = capacity.nodes();
    if (nodes == null || endMs <= hold.getEndMs()) {
      return true;
    }
    NodePlan left = nodes.lessGrid(localJobs.forecastOn(nodes, nowMs).nodesLeft());
    SharedNodes.add(left, nodes.groupOf(hold.getId()), 1);
    return left.fits(hold.getSharesList(), hold.getEndMs(), endMs);
  }
}
