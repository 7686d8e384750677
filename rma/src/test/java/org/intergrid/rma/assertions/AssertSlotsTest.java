package org.intergrid.rma.assertions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.SITE;
import static org.intergrid.rma.SiteFixture.dedicatedSite;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;

import java.time.Duration;
import java.util.List;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.RegistrationEnded;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;

/** A site registers its slots at its gateway, and keeps the registration fresh (SRS 3.1). */
class AssertSlotsTest {
  private static SiteConfig.Builder provisioning(String name, String... parameters) {
    return localSite(8).setProvisioning(policy(name, parameters));
  }

  private static SlotProfile slots(Assertion assertion) {
    return SlotProfile.of(assertion.getSlots());
  }

  @Test
  void aSiteWithoutAProvisioningPolicyAssertsNothing() {
    new SiteFixture(localSite(8)).gateway.expectNo(Assertion.class, Duration.ofDays(60));
  }

  @Test
  void aFixedShareIsFirmAndIsRenewedHalfwayToItsHorizon() {
    SiteFixture site =
        new SiteFixture(provisioning("fixed-share", "share", "25%", "horizon", "2h"));

    Assertion first = site.register();
    assertThat(first.getFirm()).isTrue();
    assertThat(first.getCapacity()).isEqualTo(2);
    assertThat(first.getSlots().getAtMsList()).containsExactly(0L, 2 * HOUR);
    assertThat(first.getSlots().getSlotsList()).containsExactly(2, 0);

    Assertion renewal = site.register();
    assertThat(renewal.getRenews()).isEqualTo("r1");
    assertThat(renewal.getSlots().getAtMsList()).containsExactly(HOUR, 3 * HOUR);
    assertThat(site.kit.busy(SITE)).as("renewals keep no run going").isFalse();
  }

  @Test
  void aWindowIsAssertedOnceTheHorizonReachesIt() {
    SiteFixture site =
        new SiteFixture(
            provisioning("window", "slots", "3", "from", "2h", "until", "150m", "horizon", "2h"));
    assertThat(site.register().getSlots().getAtMsList()).isEmpty();

    Assertion renewal = site.register();
    assertThat(renewal.getFirm()).isTrue();
    assertThat(renewal.getSlots().getAtMsList()).containsExactly(2 * HOUR, 150 * MINUTE);
    assertThat(renewal.getSlots().getSlotsList()).containsExactly(3, 0);
  }

  @Test
  void freeWindowsAreSetAsideEveryPeriodAndALocalJobWaitsForThemToPass() {
    SiteFixture site = new SiteFixture(provisioning("free-windows", "period", "5m"));
    Assertion first = site.register();
    assertThat(first.getFirm()).isTrue();
    assertThat(slots(first).min(0, 20 * MINUTE)).isEqualTo(8);

    site.submit("j", 6, HOUR);
    Assertion second = site.register();

    assertThat(second.getStartMs()).isEqualTo(5 * MINUTE);
    assertThat(slots(second).at(19 * MINUTE)).isEqualTo(8);
    assertThat(slots(second).at(20 * MINUTE)).isEqualTo(2);
    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(20 * MINUTE);
  }

  @Test
  void anEstimateHoldsNothingAndIsPublishedAgainAtThePeriodAfterAChange() {
    SiteFixture site = new SiteFixture(provisioning("estimates", "period", "5m"));
    assertThat(site.register().getFirm()).isFalse();
    site.advanceTo(62 * MINUTE);
    assertThat(site.gateway.drain(Assertion.class)).isEmpty();

    site.submit("j", 6, HOUR);
    Assertion changed = site.register();

    assertThat(changed.getStartMs()).isEqualTo(65 * MINUTE);
    assertThat(slots(changed).at(65 * MINUTE)).isEqualTo(2);
    assertThat(slots(changed).firstAtLeast(0, 8)).isEqualTo(122 * MINUTE);
  }

  @Test
  void anUnchangedEstimateIsPublishedOnlyOftenEnoughToKeepItsHorizon() {
    SiteFixture site = registered(provisioning("estimates", "period", "5m", "horizon", "32h"));

    assertThat(site.register().getStartMs()).isEqualTo(65 * MINUTE);
  }

  @Test
  void aRejectedAssertionIsTriedAgainAfterADoublingPause() {
    SiteFixture site = new SiteFixture(dedicatedSite(8));
    Assertion latest = site.gateway.expect(Assertion.class);

    for (long pauseMs : List.of(MINUTE, 2 * MINUTE, 4 * MINUTE)) {
      site.hear(
          site.gateway,
          AssertionAnswer.newBuilder().setSerial(latest.getSerial()).setRefusal("no"));
      long rejectedMs = site.kit.nowMs();
      latest = site.gateway.expect(Assertion.class);
      assertThat(latest.getStartMs()).isEqualTo(rejectedMs + pauseMs);
    }
  }

  @Test
  void windowsThatTheGatewayNeverAnswersForGoBackToLocalJobs() {
    SiteFixture site = new SiteFixture(provisioning("free-windows"));
    Assertion unanswered = site.gateway.expect(Assertion.class);
    site.submit("j", 8, HOUR);

    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(unanswered.getAnswerByMs());
  }

  @Test
  void aLateAnswerCutsThePauseShort() {
    SiteFixture site = new SiteFixture(dedicatedSite(8));
    site.kit.awaitEvent(SITE, RegistrationEnded.class);
    site.register();

    assertThat(site.gateway.expect(Assertion.class, Duration.ofMillis(1)).getSerial()).isEqualTo(2);
  }

  @Test
  void onlyItsOwnGatewaysAnswerToTheLatestAssertionCounts() {
    SiteFixture site = new SiteFixture(dedicatedSite(8));
    site.tell(dedicatedSite(6));
    site.hear(site.gateway, AssertionAnswer.newBuilder().setSerial(1).setRegistrationId("old"));
    site.hear(site.otherGateway, AssertionAnswer.newBuilder().setSerial(2).setRegistrationId("x"));

    assertThat(site.state().getAssertions().getAwaiting()).isTrue();
  }

  @Test
  void aSiteThatLosesItsPolicyWithdrawsButKeepsWhatItHasPermitted() {
    SiteFixture site = registered(dedicatedSite(8));
    site.lease(redemption(permission("p", 2)));
    site.tell(localSite(8));

    assertThat(site.register().getCapacity()).isZero();
    assertThat(site.holder.expect(LeaseReport.class).getCause()).isEqualTo(Cause.FINISHED);
    site.gateway.expectNo(Assertion.class, Duration.ofDays(60));
  }
}
