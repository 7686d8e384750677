package org.intergrid.rma.leases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.SECOND;
import static org.intergrid.rma.SiteFixture.dedicatedSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;

import com.google.protobuf.Message;
import java.util.Arrays;
import java.util.List;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;

/** A site fetches the image, boots and deploys services, all in simulated time (SRS 3.5). */
class SimulatedMachinesTest {
  /** It takes 100 s to fetch. */
  private static final Image IMAGE =
      Image.newBuilder().setName("linux").setSizeBytes(100_000).build();

  private static SiteConfig.Builder slowSite() {
    return dedicatedSite(12).setBandwidthBytesPerS(1000).setBootMs(30 * SECOND);
  }

  private static DeployServices.Builder services(String id, long... deployMs) {
    DeployServices.Builder deploy = DeployServices.newBuilder().setId(id);
    Arrays.stream(deployMs).forEach(eachMs -> deploy.addServicesBuilder().setDeployMs(eachMs));
    return deploy;
  }

  @Test
  void workBeginsAfterFetchBootAndEachServicesDeployment() {
    SiteFixture site = registered(slowSite());
    site.lease(redemption(permission("p", 2)).setImage(IMAGE).setHasServices(true));

    site.holder.expect(MachinesStarted.class);
    assertThat(site.kit.nowMs()).isEqualTo(MINUTE + 130 * SECOND + 1);
    site.hear(site.holder, services("p", 5 * SECOND, 7 * SECOND));
    long orderedMs = site.kit.nowMs();

    assertThat(site.holder.expect(LeaseReady.class).getAtMs()).isEqualTo(orderedMs + 12 * SECOND);
    assertThat(site.holder.expect(LeaseReport.class).getUsedSlotMs())
        .as("the set-up is paid for too")
        .isEqualTo(2 * (orderedMs + 12 * SECOND + 30 * MINUTE - MINUTE));
    assertThat(site.driver.drain(Message.class)).isEmpty();
  }

  @Test
  void aCachedImageIsNotFetchedAgain() {
    SiteFixture site = registered(slowSite().setImageCacheBytes(100_000));
    site.lease(redemption(permission("p", 1)).setImage(IMAGE));
    site.lease(redemption(permission("q", 1).setStartMs(5 * MINUTE)).setImage(IMAGE));

    assertThat(site.holder.expect(LeaseReady.class).getAtMs()).isEqualTo(MINUTE + 130 * SECOND);
    assertThat(site.holder.expect(LeaseReady.class).getAtMs()).isEqualTo(5 * MINUTE + 30 * SECOND);
  }

  @Test
  void aCoAllocatedPartWaitsForTheCommonStart() {
    SiteFixture site = registered(slowSite());
    site.lease(redemption(permission("p", 1).setRunFromMs(5 * MINUTE)));

    assertThat(site.holder.expect(LeaseReady.class).getAtMs()).isEqualTo(5 * MINUTE);
  }

  @Test
  void machinesThatCouldNotBootInTimeAreNeverStarted() {
    SiteFixture site = registered(slowSite());
    site.lease(redemption(permission("p", 1).setRunByMs(2 * MINUTE)).setImage(IMAGE));

    LeaseReport report = site.holder.expect(LeaseReport.class);
    assertThat(report.getCause()).isEqualTo(Cause.TOO_LATE_TO_RUN);
    assertThat(report.getUsedSlotMs()).isZero();
  }

  @Test
  void machinesAreGivenUpIfTheirServicesNeverComeOrTakeTooLong() {
    SiteFixture site = registered(dedicatedSite(2));
    site.lease(redemption(permission("silent", 1)).setHasServices(true));
    site.lease(redemption(permission("slow", 1)).setHasServices(true));
    site.advanceTo(2 * MINUTE - 1);
    site.hear(site.holder, services("slow", 10 * MINUTE));
    site.advanceTo(HOUR);

    assertThat(site.holder.drain(LeaseReport.class))
        .extracting(LeaseReport::getId, LeaseReport::getCause, LeaseReport::getAtMs)
        .containsExactly(
            tuple("slow", Cause.TOO_LATE_TO_RUN, 2 * MINUTE),
            tuple("silent", Cause.TOO_LATE_TO_RUN, 11 * MINUTE));
  }

  /** Runs the leases "a" to "l", and returns the ids of those that failed for this reason. */
  private static String failures(SiteConfig.Builder config, String reason) {
    SiteFixture site = registered(config);
    List<String> ids = List.of("abcdefghijkl".split(""));
    ids.forEach(
        id -> site.lease(redemption(permission(id, 1)).setImage(IMAGE).setHasServices(true)));
    site.advanceTo(5 * MINUTE);
    ids.forEach(id -> site.hear(site.holder, services(id, SECOND)));
    site.advanceTo(6 * MINUTE);

    List<LeaseReport> reports = site.holder.drain(LeaseReport.class);
    assertThat(reports)
        .extracting(LeaseReport::getCause, LeaseReport::getDetail)
        .containsOnly(tuple(Cause.SETUP_FAILED, reason));
    return String.join("", reports.stream().map(LeaseReport::getId).toList());
  }

  /** Users' seeded results rest on these draws, so the ids must never change. */
  @Test
  void eachStepFailsForTheSameLeasesUnderTheSameSeed() {
    assertThat(failures(slowSite().setFetchFailure(0.5), "the image could not be fetched"))
        .isEqualTo("cefhl");
    assertThat(failures(slowSite().setBootFailure(0.5), "the machines failed to boot"))
        .isEqualTo("fl");
    assertThat(failures(slowSite().setDeployFailure(0.5), "service deployment failed"))
        .isEqualTo("abcdefghl");
  }
}
