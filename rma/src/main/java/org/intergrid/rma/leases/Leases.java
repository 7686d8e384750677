package org.intergrid.rma.leases;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.rules.Assertions;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.LeaseAdvanced;
import org.intergrid.protocol.wire.LeaseProlonged;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.site.SiteSettings;

/**
 * Takes a redeemed permission through image fetch, boot and service deployment to the end of its
 * work (SRS 3.5). {@link HoldLifeCycle} lists the phases.
 */
public final class Leases {
  private final SiteSettings settings;
  private final HoldBook holds;
  private final ImageCache images;
  private final SiteMachines machines;
  private final Releases releases;

  public Leases(
      SiteSettings settings,
      HoldBook holds,
      ImageCache images,
      SiteMachines machines,
      Releases releases) {
    this.settings = settings;
    this.holds = holds;
    this.images = images;
    this.machines = machines;
    this.releases = releases;
  }

  /** Moves on each hold whose timer is due. */
  public void onWake(Context context) {
    releases.deferredReports.onWake(context);
    long nowMs = context.nowMs();
    for (HoldStateOrBuilder hold = holds.due(nowMs); hold != null; hold = holds.due(nowMs)) {
      switch (hold.getPhase()) {
        case CONFIRMED, PERMITTED ->
            releases.release(hold, Cause.LAPSED, "nobody redeemed the permission in time", context);
        case REDEEMED -> start(hold, context);
        case FETCHING, BOOTING, DEPLOYING, CHECKING ->
            follow(hold, machines.current().onStepDue(hold, context), context);
        case AWAITING_SERVICES -> endTooLate(hold, context);
        case READY -> beginWork(hold, List.of(), context);
        case WORKING -> endWork(hold, context);
        case UNRECOGNIZED -> throw new IllegalStateException(hold.getId() + " has no known phase");
      }
    }
  }

  /** Ends the work that is due to end, and begins nothing. */
  public void endDue(Context context) {
    if (holds.nextWakeMs() <= context.nowMs()) {
      holds.workDue(context.nowMs()).forEach(hold -> endWork(hold, context));
    }
  }

  private void endWork(HoldStateOrBuilder hold, Context context) {
    if (!machines.current().checkForExit(hold, context)) {
      finish(hold, context);
    }
  }

  private void start(HoldStateOrBuilder hold, Context context) {
    SiteConfig config = settings.config();
    Image image = hold.getRedemption().getImage();
    long fetchMs =
        images.has(image)
            ? 0
            : Assertions.fetchMs(image.getSizeBytes(), config.getBandwidthBytesPerS());
    if (context.nowMs() + fetchMs + config.getBootMs() > hold.getPermission().getRunByMs()) {
      endTooLate(hold, context);
      return;
    }
    context.record(LeaseStarted.newBuilder().setId(hold.getId()).build());
    follow(hold, machines.current().start(hold, fetchMs, context), context);
  }

  private void follow(HoldStateOrBuilder hold, Machines.SetUp progress, Context context) {
    switch (progress) {
      case PENDING -> {}
      case BOOTED -> onBooted(hold, List.of(), context);
      case DEPLOYED -> onSetUp(hold, List.of(), context);
      case FETCH_FAILED -> failSetUp(hold, "the image could not be fetched", context);
      case BOOT_FAILED -> failSetUp(hold, "the machines failed to boot", context);
      case DEPLOY_FAILED -> failSetUp(hold, "service deployment failed", context);
      case TOO_LATE -> endTooLate(hold, context);
    }
  }

  /** Asks the holder for its services, if it has any. Only a real driver lists its machines. */
  void onBooted(HoldStateOrBuilder hold, List<Machine> booted, Context context) {
    if (!hold.getRedemption().getHasServices()) {
      onSetUp(hold, booted, context);
      return;
    }
    Permission permission = hold.getPermission();
    long dueMs = machines.current().servicesDueMs(permission);
    context.record(
        Holds.advance(hold, HoldPhase.AWAITING_SERVICES, dueMs).addAllMachines(booted).build());
    context.send(
        Holds.holder(permission),
        MachinesStarted.newBuilder()
            .setId(hold.getId())
            .setJobId(permission.getJobId())
            .addAllMachines(booted)
            .build());
  }

  public void onDeploy(Address from, DeployServices deploy, Context context) {
    HoldStateOrBuilder hold = holds.find(deploy.getId(), HoldPhase.AWAITING_SERVICES);
    if (hold != null && from.equals(Holds.holder(hold.getPermission()))) {
      follow(hold, machines.current().deploy(hold, deploy.getServicesList(), context), context);
    }
  }

  /** Begins the work, or waits for the instant at which co-allocated parts begin together. */
  void onSetUp(HoldStateOrBuilder hold, List<Machine> ready, Context context) {
    Permission permission = hold.getPermission();
    if (permission.hasRunFromMs() && permission.getRunFromMs() > context.nowMs()) {
      context.record(
          Holds.advance(hold, HoldPhase.READY, permission.getRunFromMs())
              .addAllMachines(ready)
              .build());
    } else if (machines.current().isTooLateToWork(permission, context.nowMs())) {
      endTooLate(hold, context);
    } else {
      beginWork(hold, ready, context);
    }
  }

  void beginWork(HoldStateOrBuilder hold, List<Machine> ready, Context context) {
    long nowMs = context.nowMs();
    RedeemPermission redemption = hold.getRedemption();
    long endMs =
        redemption.hasRunUntilMs()
            ? redemption.getRunUntilMs()
            : Times.plus(nowMs, redemption.getRunMs());
    endMs = Math.max(nowMs, Math.min(endMs, hold.getPermission().getEndMs()));
    LeaseAdvanced.Builder working = Holds.advance(hold, HoldPhase.WORKING, endMs);
    context.record((ready.isEmpty() ? working : working.addAllMachines(ready)).build());
    LeaseReady.Builder notice =
        LeaseReady.newBuilder()
            .setId(hold.getId())
            .setJobId(hold.getPermission().getJobId())
            .setAtMs(nowMs)
            .setSlots(hold.getSlots());
    if (hold.getMachinesCount() > 0) {
      notice.addAllMachines(hold.getMachinesList());
    }
    context.send(Holds.holder(hold.getPermission()), notice.build());
  }

  public void onProlong(Address from, ProlongLease prolong, Context context) {
    HoldStateOrBuilder hold = holds.find(prolong.getId(), HoldPhase.WORKING);
    if (hold != null && from.equals(Holds.holder(hold.getPermission())) && prolong.getByMs() > 0) {
      long endMs =
          Math.min(Times.plus(hold.getDueMs(), prolong.getByMs()), hold.getPermission().getEndMs());
      context.record(LeaseProlonged.newBuilder().setId(hold.getId()).setEndMs(endMs).build());
    }
  }

  boolean isNearlyOver(HoldStateOrBuilder hold, long nowMs) {
    return MachineTime.isNearlyOver(hold, settings, nowMs);
  }

  /** Ends a lease whose time is up. */
  void finish(HoldStateOrBuilder hold, Context context) {
    if (hold.getPermission().getOpenEnded()) {
      releases.release(hold, Cause.EXPIRED, "the lease could not be renewed", context);
    } else {
      releases.release(hold, Cause.FINISHED, "", context);
    }
  }

  void failSetUp(HoldStateOrBuilder hold, String reason, Context context) {
    releases.release(hold, Cause.SETUP_FAILED, reason, context);
  }

  private void endTooLate(HoldStateOrBuilder hold, Context context) {
    releases.release(hold, Cause.TOO_LATE_TO_RUN, "too little of the window was left", context);
  }
}
