package org.intergrid.rma.assertions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;
import static org.intergrid.rma.SiteFixture.window;

import java.util.List;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;

/** The gateway asks a site to confirm slots that it had only estimated (SRS 3.3 step 6a). */
class ConfirmEstimateTest {
  private final SiteFixture site = registered(localSite(4).setProvisioning(policy("estimates")));

  @Test
  void confirmedSlotsAreKeptFromLocalJobsUntilTheLeaseEnds() {
    assertThat(site.confirm(window("p", 4, MINUTE, 61 * MINUTE))).isTrue();
    site.submit("j", 1, 5 * MINUTE);
    site.lease(redemption(permission("p", 4).setFirm(false)));

    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(31 * MINUTE);
  }

  @Test
  void slotsThatALocalJobHasTakenAreRefusedAfterAFreshEstimate() {
    site.submit("j", 3, HOUR);

    assertThat(site.confirm(window("p", 2, MINUTE, HOUR))).isFalse();
    List<Assertion> before = site.gateway.drain(Assertion.class);
    assertThat(before).hasSize(1);
    assertThat(SlotProfile.of(before.get(0).getSlots()).at(MINUTE)).isEqualTo(1);
    assertThat(site.state().getHoldsList()).isEmpty();
  }

  @Test
  void aWaitingLocalJobKeepsItsPlaceAheadOfTheGrid() {
    site.advanceTo(MINUTE);
    site.submit("running", 4, 59 * MINUTE);
    site.submit("waiting", 4, HOUR);

    assertThat(site.confirm(window("p", 1, HOUR, 2 * HOUR))).isFalse();
    assertThat(site.confirm(window("p", 1, 2 * HOUR, 3 * HOUR))).isTrue();
  }

  @Test
  void theSameSlotsAreNotConfirmedTwice() {
    assertThat(site.confirm(window("p", 3, HOUR, 2 * HOUR))).isTrue();
    assertThat(site.confirm(window("q", 2, HOUR, 2 * HOUR))).isFalse();
  }

  @Test
  void aConfirmedWindowCanMoveOverItselfUntilItsPermissionIsIssued() {
    site.confirm(window("p", 4, 30 * MINUTE, 90 * MINUTE));
    assertThat(site.confirm(window("p", 4, MINUTE, 61 * MINUTE))).isTrue();
    assertThat(site.confirm(window("q", 4, 61 * MINUTE, 90 * MINUTE))).isTrue();

    site.notice(permission("p", 4).setFirm(false));
    assertThat(site.confirm(window("p", 4, 2 * HOUR, 3 * HOUR))).isFalse();
  }

  @Test
  void aWindowThatHasBegunIsRefused() {
    site.advanceTo(2 * MINUTE);

    assertThat(site.confirm(window("p", 1, MINUTE, HOUR))).isFalse();
  }

  @Test
  void confirmedSlotsLapseIfNoPermissionFollows() {
    site.confirm(window("p", 4, MINUTE, HOUR));
    site.submit("j", 4, HOUR);

    assertThat(site.gateway.expect(SlotsReleased.class).getCause()).isEqualTo(Cause.LAPSED);
    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(MINUTE);
  }

  @Test
  void aPermissionThatWasNeverConfirmedIsNotHonoured() {
    site.notice(permission("p", 1).setFirm(false));

    assertThat(site.gateway.expect(SlotsReleased.class).getCause()).isEqualTo(Cause.NOT_HONOURED);
  }
}
