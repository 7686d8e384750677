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

import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.SiteConfig;
import org.junit.jupiter.api.Test;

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
    site.submit("wide", 4, MINUTE);

    assertThat(site.holder.expect(LeaseReport.class).getCause()).isEqualTo(Cause.FINISHED);
  }
}
