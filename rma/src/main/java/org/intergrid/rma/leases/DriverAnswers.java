package org.intergrid.rma.leases;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.lifecycle.HoldLifeCycle;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldState;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.MachinesDelayed;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.OutputCollected;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.intergrid.protocol.wire.SettlementDeferred;

/**
 * Acts on what a real driver says of its machines. The driver repeats itself, so an answer that
 * does not suit the lease's phase is ignored.
 */
public final class DriverAnswers {
  private final HoldBook holds;
  private final Leases leases;
  private final Releases releases;

  public DriverAnswers(HoldBook holds, Leases leases, Releases releases) {
    this.holds = holds;
    this.leases = leases;
    this.releases = releases;
  }

  public void onMessage(Message message, Context context) {
    if (message instanceof MachinesStarted started) {
      HoldStateOrBuilder hold = holds.find(started.getId(), HoldPhase.BOOTING);
      if (hold != null) {
        leases.onBooted(hold, started.getMachinesList(), context);
      }
    } else if (message instanceof MachinesDelayed delayed) {
      HoldStateOrBuilder hold = holds.find(delayed.getId(), HoldPhase.BOOTING);
      if (hold != null) {
        context.send(
            Holds.holder(hold.getPermission()),
            delayed.toBuilder().setJobId(hold.getPermission().getJobId()).build());
      }
    } else if (message instanceof ServicesDeployed deployed) {
      HoldStateOrBuilder hold = holds.find(deployed.getId(), HoldPhase.DEPLOYING);
      if (hold != null) {
        leases.onSetUp(hold, deployed.getMachinesList(), context);
      }
    } else if (message instanceof ServiceExited exited) {
      onExited(exited, context);
    } else if (message instanceof MachinesChecked checked) {
      onChecked(checked, context);
    } else if (message instanceof MachinesFailed failed) {
      onFailed(failed, context);
    } else if (message instanceof OutputCollected collected) {
      releases.deferredReports.onAnswer(collected, context);
    }
  }

  private void onExited(ServiceExited exited, Context context) {
    HoldStateOrBuilder hold = holds.find(exited.getId());
    if (hold == null || !HoldLifeCycle.mayRunServices(hold.getPhase())) {
      return;
    }
    // A short service can exit before the site knows that it began. The holder must hear both.
    if (!HoldLifeCycle.hasBegunWork(hold.getPhase())) {
      leases.beginWork(hold, List.of(), context);
    }
    releases.release(
        hold,
        LeaseReport.newBuilder()
            .setCause(Cause.FINISHED)
            .setExitCode(exited.getExitCode())
            .setOutput(exited.getOutput()),
        context);
  }

  private void onChecked(MachinesChecked checked, Context context) {
    HoldStateOrBuilder hold = holds.find(checked.getId());
    if (hold == null) {
      return;
    }
    if (hold.getPhase() == HoldPhase.CHECKING) {
      leases.finish(hold, context);
    } else if (!HoldLifeCycle.isSetUp(hold.getPhase())
        && context.nowMs() >= hold.getPermission().getEndMs()) {
      String why = checked.getDelay().isEmpty() ? "" : ": " + checked.getDelay();
      leases.failSetUp(hold, "the machines were not ready before the lease ended" + why, context);
    }
  }

  private void onFailed(MachinesFailed failed, Context context) {
    HoldStateOrBuilder hold = holds.find(failed.getId());
    if (hold != null && failed.getTimeUp() && leases.isNearlyOver(hold, context.nowMs())) {
      leases.finish(hold, context);
    } else if (hold != null && Holds.isLease(hold)) {
      Cause cause =
          HoldLifeCycle.hasBegunWork(hold.getPhase()) ? Cause.SITE_FAILED : Cause.SETUP_FAILED;
      LeaseReport.Builder report =
          LeaseReport.newBuilder().setCause(cause).setDetail(failed.getReason());
      releases.release(
          hold, report.setUnfit(failed.getUnfit() && cause == Cause.SETUP_FAILED), context);
    }
  }

  /** The answer to a driver's report: the leases that it should have. It removes any others. */
  public KeepMachines machinesToKeep() {
    KeepMachines.Builder keep = KeepMachines.newBuilder();
    for (HoldStateOrBuilder hold : holds.newestFirst()) {
      if (HoldLifeCycle.hasBooted(hold.getPhase())) {
        keep.addStarted(hold.getId());
      } else if (Holds.isLease(hold)) {
        keep.addStarting(hold.getId());
      }
    }
    // These have ended, but their output is not asked for until they have been settled.
    for (SettlementDeferred lease : holds.downtime.unsettled()) {
      if (releases.deferredReports.awaitsOutput(
          (HoldState) Wire.unpack(lease.getHold()), lease.getReport())) {
        keep.addStarting(lease.getReport().getId());
      }
    }
    return keep.addAllStarting(holds.reports.ids()).build();
  }
}
