package org.intergrid.rma;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.rules.Assertions;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.ImageCached;
import org.intergrid.protocol.wire.LeaseAdvanced;
import org.intergrid.protocol.wire.LeaseProlonged;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.jspecify.annotations.Nullable;

/**
 * Takes a redeemed permission through image fetch, boot and service deployment to the end of its
 * work (SRS 3.5). Simulated machines finish each step at a due time; a real driver says when.
 */
final class Leases {
  private final SiteState site;
  private final Releases releases;
  private final DriverOrders driver;

  Leases(SiteState site, Releases releases, DriverOrders driver) {
    this.driver = driver;
    this.site = site;
    this.releases = releases;
  }

  void onWake(Context context) {
    Timers timers = site.holds.timers;
    for (String id = timers.due(context.nowMs()); id != null; id = timers.due(context.nowMs())) {
      HoldStateOrBuilder hold = site.holds.get(id);
      switch (hold.getPhase()) {
        case CONFIRMED, PERMITTED ->
            releases.release(hold, Cause.LAPSED, "nobody redeemed the permission in time", context);
        case REDEEMED -> begin(hold, context);
        case AWAITING_SERVICES -> tooLate(hold, context);
        case READY -> work(hold, List.of(), context);
        case WORKING -> {
          if (site.config.getRealDriver() && hold.getRedemption().getHasServices()) {
            driver.ask(hold, HoldPhase.CHECKING, List.of(), context);
          } else {
            finish(hold, context);
          }
        }
        default -> {
          if (site.config.getRealDriver()) {
            driver.ask(hold, hold.getPhase(), hold.getServicesList(), context);
          } else {
            endSimulatedStep(hold, context);
          }
        }
      }
    }
  }

  private void begin(HoldStateOrBuilder hold, Context context) {
    Image image = hold.getRedemption().getImage();
    long fetchMs =
        site.images.has(image)
            ? 0
            : Assertions.fetchMs(image.getSizeBytes(), site.config.getBandwidthBytesPerS());
    if (context.nowMs() + fetchMs + site.config.getBootMs() > hold.getPermission().getRunByMs()) {
      tooLate(hold, context);
      return;
    }
    context.record(LeaseStarted.newBuilder().setId(hold.getId()).build());
    if (site.config.getRealDriver()) {
      driver.ask(hold, HoldPhase.BOOTING, List.of(), context);
    } else if (fetchMs > 0) {
      context.record(advance(hold, HoldPhase.FETCHING, context.nowMs() + fetchMs).build());
    } else {
      fetched(hold, context);
    }
  }

  private void endSimulatedStep(HoldStateOrBuilder hold, Context context) {
    if (hold.getPhase() == HoldPhase.FETCHING) {
      fetched(hold, context);
    } else if (hold.getPhase() == HoldPhase.BOOTING) {
      booted(hold, context);
    } else if (survives(
        hold, site.config.getDeployFailure(), "service deployment failed", context)) {
      ready(hold, List.of(), context);
    }
  }

  private void fetched(HoldStateOrBuilder hold, Context context) {
    Image image = hold.getRedemption().getImage();
    if (!site.images.has(image)
        && !survives(
            hold, site.config.getFetchFailure(), "the image could not be fetched", context)) {
      return;
    }
    if (!image.getName().isEmpty()
        && site.config.getImageCacheBytes() >= Math.max(1, image.getSizeBytes())) {
      context.record(ImageCached.newBuilder().setImage(image).build());
    }
    if (site.config.getBootMs() > 0) {
      context.record(
          advance(hold, HoldPhase.BOOTING, context.nowMs() + site.config.getBootMs()).build());
    } else {
      booted(hold, context);
    }
  }

  private void booted(HoldStateOrBuilder hold, Context context) {
    if (survives(hold, site.config.getBootFailure(), "the machines failed to boot", context)) {
      started(hold, List.of(), context);
    }
  }

  private boolean survives(
      HoldStateOrBuilder hold, double chance, String failure, Context context) {
    boolean fails = chance > 0 && context.random(failure, hold.getId()) < chance;
    if (fails) {
      releases.release(hold, Cause.SETUP_FAILED, failure, context);
    }
    return !fails;
  }

  private void started(HoldStateOrBuilder hold, List<Machine> machines, Context context) {
    if (!hold.getRedemption().getHasServices()) {
      ready(hold, machines, context);
      return;
    }
    Permission permission = hold.getPermission();
    long dueMs = site.config.getRealDriver() ? permission.getEndMs() : permission.getRunByMs();
    context.record(
        advance(hold, HoldPhase.AWAITING_SERVICES, dueMs).addAllMachines(machines).build());
    context.send(
        holder(hold),
        MachinesStarted.newBuilder()
            .setId(hold.getId())
            .setJobId(permission.getJobId())
            .addAllMachines(machines)
            .build());
  }

  void onDeploy(Address from, DeployServices deploy, Context context) {
    HoldStateOrBuilder hold = inPhase(deploy.getId(), HoldPhase.AWAITING_SERVICES);
    if (hold == null || !from.equals(holder(hold))) {
      return;
    }
    if (site.config.getRealDriver()) {
      driver.ask(hold, HoldPhase.DEPLOYING, deploy.getServicesList(), context);
    } else {
      long deployMs = deploy.getServicesList().stream().mapToLong(Service::getDeployMs).sum();
      context.record(advance(hold, HoldPhase.DEPLOYING, context.nowMs() + deployMs).build());
    }
  }

  private void ready(HoldStateOrBuilder hold, List<Machine> machines, Context context) {
    Permission permission = hold.getPermission();
    if (permission.hasRunFromMs() && permission.getRunFromMs() > context.nowMs()) {
      context.record(
          advance(hold, HoldPhase.READY, permission.getRunFromMs())
              .addAllMachines(machines)
              .build());
    } else if (context.nowMs() > permission.getRunByMs() && !site.config.getRealDriver()) {
      // Real services are running by now, and starting again elsewhere would run them twice.
      tooLate(hold, context);
    } else {
      work(hold, machines, context);
    }
  }

  private void work(HoldStateOrBuilder hold, List<Machine> machines, Context context) {
    long nowMs = context.nowMs();
    RedeemPermission redemption = hold.getRedemption();
    long endMs =
        redemption.hasRunUntilMs()
            ? redemption.getRunUntilMs()
            : Times.plus(nowMs, redemption.getRunMs());
    endMs = Math.max(nowMs, Math.min(endMs, hold.getPermission().getEndMs()));
    context.record(advance(hold, HoldPhase.WORKING, endMs).addAllMachines(machines).build());
    context.send(
        holder(hold),
        LeaseReady.newBuilder()
            .setId(hold.getId())
            .setJobId(hold.getPermission().getJobId())
            .setAtMs(nowMs)
            .addAllMachines(hold.getMachinesList())
            .build());
  }

  private void finish(HoldStateOrBuilder hold, Context context) {
    if (hold.getPermission().getOpenEnded()) {
      releases.release(hold, Cause.EXPIRED, "the lease could not be renewed", context);
    } else {
      releases.release(hold, Cause.FINISHED, "", context);
    }
  }

  private void tooLate(HoldStateOrBuilder hold, Context context) {
    releases.release(hold, Cause.TOO_LATE_TO_RUN, "too little of the window was left", context);
  }

  void onProlong(Address from, ProlongLease prolong, Context context) {
    HoldStateOrBuilder hold = inPhase(prolong.getId(), HoldPhase.WORKING);
    if (hold != null && from.equals(holder(hold)) && prolong.getByMs() > 0) {
      long endMs =
          Math.min(Times.plus(hold.getDueMs(), prolong.getByMs()), hold.getPermission().getEndMs());
      context.record(LeaseProlonged.newBuilder().setId(hold.getId()).setEndMs(endMs).build());
    }
  }

  void onDriverMessage(Message message, Context context) {
    if (message instanceof MachinesStarted up) {
      HoldStateOrBuilder hold = inPhase(up.getId(), HoldPhase.BOOTING);
      if (hold != null) {
        started(hold, up.getMachinesList(), context);
      }
    } else if (message instanceof ServicesDeployed deployed) {
      HoldStateOrBuilder hold = inPhase(deployed.getId(), HoldPhase.DEPLOYING);
      if (hold != null) {
        ready(hold, deployed.getMachinesList(), context);
      }
    } else if (message instanceof ServiceExited exited) {
      onExit(exited, context);
    } else if (message instanceof MachinesChecked checked) {
      onChecked(checked, context);
    } else if (message instanceof MachinesFailed failed) {
      HoldStateOrBuilder hold = site.holds.find(failed.getId());
      if (hold != null && HoldBook.hasStarted(hold)) {
        Cause cause =
            hold.getPhaseValue() >= HoldPhase.WORKING_VALUE
                ? Cause.SITE_FAILED
                : Cause.SETUP_FAILED;
        releases.release(hold, cause, failed.getReason(), context);
      }
    }
  }

  private void onChecked(MachinesChecked checked, Context context) {
    HoldStateOrBuilder hold = site.holds.find(checked.getId());
    if (hold != null && hold.getPhase() == HoldPhase.CHECKING) {
      finish(hold, context);
    } else if (hold != null
        && hold.getPhaseValue() < HoldPhase.READY_VALUE
        && context.nowMs() >= hold.getPermission().getEndMs()) {
      releases.release(
          hold, Cause.SETUP_FAILED, "the machines were not ready before the lease ended", context);
    }
  }

  private void onExit(ServiceExited exited, Context context) {
    HoldStateOrBuilder hold = site.holds.find(exited.getId());
    if (hold == null || hold.getPhaseValue() < HoldPhase.DEPLOYING_VALUE) {
      return;
    }
    if (hold.getPhaseValue() < HoldPhase.WORKING_VALUE) {
      work(hold, List.of(), context);
    }
    releases.release(
        hold,
        LeaseReport.newBuilder()
            .setCause(Cause.FINISHED)
            .setExitCode(exited.getExitCode())
            .setOutput(exited.getOutput()),
        context);
  }

  private @Nullable HoldStateOrBuilder inPhase(String id, HoldPhase phase) {
    HoldStateOrBuilder hold = site.holds.find(id);
    return hold != null && hold.getPhase() == phase ? hold : null;
  }

  private static Address holder(HoldStateOrBuilder hold) {
    return Address.manager(hold.getPermission().getHolder());
  }

  private static LeaseAdvanced.Builder advance(
      HoldStateOrBuilder hold, HoldPhase phase, long dueMs) {
    return LeaseAdvanced.newBuilder().setId(hold.getId()).setPhase(phase).setDueMs(dueMs);
  }
}
