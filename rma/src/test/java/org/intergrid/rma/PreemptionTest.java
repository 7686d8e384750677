package org.intergrid.rma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.dedicatedSite;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;
import static org.intergrid.rma.SiteFixture.window;

import java.util.List;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.SiteConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under preemption, a local job takes back the slots that only the grid keeps from it. */
class PreemptionTest {
  private static SiteFixture withTwoLeases(SiteConfig.Builder config) {
    SiteFixture site = registered(config);
    site.lease(redemption(permission("older", 2)));
    site.lease(redemption(permission("newer", 2).setStartMs(2 * MINUTE)));
    site.advanceTo(5 * MINUTE);
    return site;
  }

  @Test
  void theNewestLeaseGivesWayAndNoMoreThanIsNeeded() {
    SiteFixture site = withTwoLeases(dedicatedSite(4).setPreemption(true));
    site.submit("j", 1, 10 * MINUTE);
    site.register();

    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(5 * MINUTE);
    assertThat(site.holder.drain(LeaseReport.class))
        .extracting(LeaseReport::getId, LeaseReport::getCause)
        .containsExactly(tuple("newer", Cause.PREEMPTED));
    assertThat(site.events(HoldReleased.class).get(0).getViolation()).isTrue();
  }

  @Test
  void theGatewayHearsOfTheSmallerShareAndOfItsEarlyReturn() {
    SiteFixture site = withTwoLeases(dedicatedSite(4).setPreemption(true));
    site.submit("j", 1, 10 * MINUTE, HOUR);

    SlotProfile smaller = SlotProfile.of(site.register().getSlots());
    assertThat(smaller.at(5 * MINUTE)).isEqualTo(3);
    assertThat(smaller.firstAtLeast(0, 4)).isEqualTo(65 * MINUTE);
    assertThat(SlotProfile.of(site.register().getSlots()).at(15 * MINUTE)).isEqualTo(4);
  }

  @Test
  void aLeaseOnAnEstimateGivesWayOnlyUnderPreemption() {
    assertThat(startBehindALease(true)).isEqualTo(5 * MINUTE);
    assertThat(startBehindALease(false)).isEqualTo(31 * MINUTE);
  }

  private static long startBehindALease(boolean preemption) {
    SiteFixture site =
        registered(localSite(4).setProvisioning(policy("estimates")).setPreemption(preemption));
    site.confirm(window("p", 4, MINUTE, 61 * MINUTE));
    site.lease(redemption(permission("p", 4).setFirm(false)));
    site.advanceTo(5 * MINUTE);
    site.submit("j", 1, MINUTE);
    return site.awaitEnd("j").getStartMs();
  }

  @Test
  void noLeaseIsEndedForAJobThatAnotherLocalJobBlocks() {
    SiteFixture site = registered(dedicatedSite(4).setPreemption(true));
    site.submit("long", 2, HOUR);
    site.register();
    site.lease(redemption(permission("p", 2)));
    site.advanceTo(2 * MINUTE);
    site.submit("wide", 4, MINUTE);

    assertThat(site.holder.expect(LeaseReport.class).getCause()).isEqualTo(Cause.FINISHED);
  }

  private static SiteFixture estimating(int slots) {
    return registered(localSite(slots).setProvisioning(policy("estimates")).setPreemption(true));
  }

  private static void host(SiteFixture site, String id, int slots, long startMs) {
    site.confirm(window(id, slots, startMs, 61 * MINUTE));
    site.lease(redemption(permission(id, slots).setFirm(false).setStartMs(startMs)));
  }

  private static List<String> preempted(SiteFixture site) {
    return site.events(HoldReleased.class).stream()
        .filter(released -> released.getCause() == Cause.PREEMPTED)
        .map(HoldReleased::getId)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "fewest, 1, d",
    "fewest, 3, b",
    "fewest, 7, b d",
    "newest, 2, c d",
    "newest, 6, b",
    "newest, 7, b d",
    "least-work, 2, c d",
    "least-work, 3, a d",
  })
  void thePolicyChoosesTheVictimsAndTheNeedlessAreSpared(String name, int slots, String victims) {
    SiteFixture site =
        registered(dedicatedSite(10).setPreemption(true).setVictimSelection(policy(name)));
    site.lease(redemption(permission("a", 2)));
    site.lease(redemption(permission("b", 6).setStartMs(2 * MINUTE)));
    site.lease(redemption(permission("c", 1).setStartMs(3 * MINUTE)));
    site.lease(redemption(permission("d", 1).setStartMs(4 * MINUTE)));
    site.advanceTo(10 * MINUTE);
    site.submit("j", slots, MINUTE);

    assertThat(preempted(site)).containsExactlyInAnyOrder(victims.split(" "));
  }

  @Test
  void aGuestRunsUntilAReservedJobReallyStarts() {
    SiteFixture site =
        registered(dedicatedSite(4).setPreemption(true).setScheduler(policy("conservative")));
    site.lease(redemption(permission("p", 2)));
    site.advanceTo(2 * MINUTE);
    site.submit("first", 2, 10 * MINUTE);
    site.submit("wide", 4, MINUTE);

    assertThat(site.holder.expect(LeaseReport.class).getAtMs()).isEqualTo(12 * MINUTE);
  }

  @Test
  void nobodyIsEvictedForSlotsThatComeFreeAtTheSameInstant() {
    SiteFixture site = estimating(4);
    host(site, "ends", 2, MINUTE);
    host(site, "goes on", 2, 2 * MINUTE);
    site.advanceTo(31 * MINUTE - 1);
    // Sent by a neighbour, so that it arrives before the site wakes to end the first lease.
    site.hear(site.driver, LocalJob.newBuilder().setId("j").setSlots(2).setRunMs(MINUTE));

    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(31 * MINUTE);
    assertThat(preempted(site)).isEmpty();
  }

  @Test
  void aHoldThatAWaitingJobOverlapsGoesBackAtOnceAfterAFreshEstimate() {
    SiteFixture site = estimating(4);
    site.advanceTo(MINUTE);
    site.submit("running", 4, 59 * MINUTE);
    assertThat(site.confirm(window("overlapped", 4, HOUR, 2 * HOUR))).isTrue();
    assertThat(site.confirm(window("later", 4, 2 * HOUR, 3 * HOUR))).isTrue();
    site.submit("waiting", 1, HOUR);

    assertThat(SlotProfile.of(site.register().getSlots()).at(HOUR)).isEqualTo(3);
    assertThat(preempted(site)).containsExactly("overlapped");
    assertThat(site.confirm(window("again", 4, HOUR, 2 * HOUR))).isFalse();
    assertThat(site.confirm(window("narrower", 3, HOUR, 2 * HOUR))).isTrue();
  }

  @Test
  void holdsThatShareTheirSlotsBothStayWhileEitherFits() {
    SiteFixture site = estimating(4);
    site.confirm(window("old", 3, 30 * MINUTE, 90 * MINUTE));
    site.confirm(window("new", 3, 10 * MINUTE, 70 * MINUTE).setSharesWith("old"));
    site.submit("narrow", 1, 2 * HOUR);
    assertThat(preempted(site)).isEmpty();

    site.submit("brief", 1, 20 * MINUTE);
    assertThat(preempted(site)).containsExactly("new");
  }
}
