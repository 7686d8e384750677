package org.intergrid.rma.leases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.SITE;
import static org.intergrid.rma.SiteFixture.dedicatedSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;

import java.time.Duration;
import org.intergrid.protocol.wire.CaughtUp;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.CheckMachines;
import org.intergrid.protocol.wire.CollectOutput;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.MachinesDelayed;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.OutputCollected;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SandboxOutput;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SiteWasDown;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.protocol.wire.StopMachines;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;

/** A real lease that ends before its job does, and machines whose owner limits their time. */
class CutShortLeaseTest {
  private static final SandboxOutput OUTPUT =
      SandboxOutput.newBuilder().addFiles(SandboxFile.newBuilder().setName("out")).build();

  private final SiteFixture site = registered(dedicatedSite(4).setRealDriver(true));

  /** The window is from the first minute to the 61st. */
  private StartMachines order(long runMs) {
    site.lease(redemption(permission("p", 2)).setHasServices(true).setRunMs(runMs));
    return site.driver.expect(StartMachines.class);
  }

  private void run(Machine.Builder machine) {
    order(58 * MINUTE);
    deploy(machine);
  }

  private void deploy(Machine.Builder machine) {
    site.hear(site.driver, MachinesStarted.newBuilder().setId("p").addMachines(machine));
    site.hear(site.holder, DeployServices.newBuilder().setId("p"));
    site.hear(site.driver, ServicesDeployed.newBuilder().setId("p"));
    site.holder.expect(LeaseReady.class);
  }

  private void cancel() {
    run(Machine.newBuilder());
    site.hear(site.holder, ShrinkLease.newBuilder().setId("p"));
  }

  private LeaseReport reportWithOutput() {
    site.driver.expect(CollectOutput.class);
    site.hear(site.driver, OutputCollected.newBuilder().setId("p").setOutput(OUTPUT));
    LeaseReport report = site.holder.expect(LeaseReport.class);
    assertThat(report.getOutput()).isEqualTo(OUTPUT);
    return report;
  }

  @Test
  void theSlotsAreReleasedAtOnceAndTheReportWaitsForTheOutputAcrossARestart() {
    cancel();
    long releasedAtMs = site.gateway.expect(SlotsReleased.class).getAtMs();
    site.kit.restart(SITE);
    site.hear(site.driver, DriverReport.newBuilder());
    assertThat(site.driver.expect(KeepMachines.class).getStartingList()).containsExactly("p");
    site.driver.expectNo(StopMachines.class, Duration.ofSeconds(20));

    LeaseReport report = reportWithOutput();
    assertThat(report.getCause()).isEqualTo(Cause.HANDED_BACK);
    assertThat(report.getAtMs()).isEqualTo(releasedAtMs);
    site.driver.expect(StopMachines.class);
    site.hear(site.driver, OutputCollected.newBuilder().setId("p"));
    site.holder.expectNo(LeaseReport.class, Duration.ofMinutes(5));
  }

  @Test
  void theOutputIsKeptWhileABorrowerCatchesUpAfterADowntime() {
    site.lease(
        redemption(permission("p", 2).addPath("south").addPath("north")).setHasServices(true));
    site.driver.expect(StartMachines.class);
    deploy(Machine.newBuilder());
    site.tell(SiteWasDown.newBuilder().setFromMs(MINUTE).setUntilMs(site.kit.nowMs()));
    site.hear(site.driver, MachinesFailed.newBuilder().setId("p").setTimeUp(true));

    site.hear(site.driver, DriverReport.newBuilder());
    assertThat(site.driver.expect(KeepMachines.class).getStartingList()).containsExactly("p");
    site.hear(site.holder, CaughtUp.newBuilder());
    assertThat(reportWithOutput().getCause()).isEqualTo(Cause.SITE_FAILED);
  }

  @Test
  void aBusyDriverIsWaitedForAndASilentOneIsNot() {
    cancel();
    for (int i = 0; i < 20; i++) {
      site.holder.expectNo(LeaseReport.class, Duration.ofSeconds(30));
      site.hear(site.driver, OutputCollected.newBuilder().setId("p").setPending(true));
    }
    assertThat(site.holder.expect(LeaseReport.class).getOutput().getProblems(0))
        .contains("did not answer");
  }

  @Test
  void aShortSetUpIsTakenOutOfTheWorksTime() {
    assertThat(order(58 * MINUTE).getRunMs()).isEqualTo(58 * MINUTE);
  }

  @Test
  void aLongSetUpIsAddedToIt() {
    assertThat(order(40 * MINUTE).getRunMs()).isEqualTo(HOUR);
  }

  @Test
  void machinesThatAreEndedAtTheirLimitJustBeforeTheWorksEndHaveFinished() {
    run(Machine.newBuilder());
    site.advanceTo(58 * MINUTE);
    site.hear(site.driver, MachinesFailed.newBuilder().setId("p").setTimeUp(true));
    assertThat(reportWithOutput().getCause()).isEqualTo(Cause.FINISHED);
  }

  @Test
  void machinesThatAreEndedLongBeforeItHaveFailed() {
    run(Machine.newBuilder());
    site.hear(site.driver, MachinesFailed.newBuilder().setId("p").setTimeUp(true));
    assertThat(reportWithOutput().getCause()).isEqualTo(Cause.SITE_FAILED);
  }

  @Test
  void anExtensionPastTheMachinesLimitIsRefused() {
    run(Machine.newBuilder().setLatestEndMs(2 * HOUR));
    site.hear(site.gateway, ExtendPermission.newBuilder().setId("p").setEndMs(2 * HOUR + 5000));
    assertThat(site.gateway.expect(ExtensionAnswer.class).getRefusal()).isEmpty();
    site.hear(site.gateway, ExtendPermission.newBuilder().setId("p").setEndMs(2 * HOUR + MINUTE));
    assertThat(site.gateway.expect(ExtensionAnswer.class).getRefusal())
        .contains("batch job's time limit");
  }

  @Test
  void machinesThatNeverComeFailWithWhatTheyWaitedFor() {
    order(HOUR);
    site.hear(site.driver, MachinesDelayed.newBuilder().setId("p").setReason("Priority"));
    assertThat(site.holder.expect(MachinesDelayed.class).getReason()).isEqualTo("Priority");
    site.driver.expect(CheckMachines.class);
    site.hear(site.driver, MachinesChecked.newBuilder().setId("p").setDelay("Priority"));
    assertThat(site.holder.expect(LeaseReport.class).getDetail()).endsWith("ended: Priority");
  }
}
