package org.intergrid.rma.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.SITE;
import static org.intergrid.rma.SiteFixture.localSite;

import java.time.Duration;
import org.intergrid.protocol.rules.Needs;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Losses;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A local job that has waited ten minutes is offered to the grid, and runs in one place only. */
class OverflowTest {
  private final SiteFixture site = new SiteFixture(localSite(4).setOverflowAfterMs(10 * MINUTE));

  /** Fills the site for an hour, and waits until the job behind that is offered. */
  private SubmitDve offer() {
    site.submit("first", 4, HOUR);
    site.submit("j", 2, 5 * MINUTE, 20 * MINUTE);
    return site.homeManager.expect(SubmitDve.class);
  }

  private boolean claim() {
    site.hear(site.homeManager, ClaimJob.newBuilder().setId("j"));
    return site.homeManager.expect(ClaimAnswer.class).getGranted();
  }

  @Test
  void aJobThatWaitsTooLongIsOfferedWithItsEstimate() {
    SubmitDve dve = offer();

    assertThat(site.kit.nowMs()).isEqualTo(10 * MINUTE + 1);
    assertThat(dve.getHomeSite()).isEqualTo("north/s1");
    assertThat(dve.getSpec().getSlots()).isEqualTo(2);
    assertThat(dve.getSpec().getDurationMs()).isEqualTo(20 * MINUTE);
    assertThat(dve.getSpec().getRunMs()).isEqualTo(5 * MINUTE);
  }

  @ParameterizedTest
  @CsvSource({
    "estimates, false, true",
    "estimates, true, true",
    "fixed-share, true, true",
    "fixed-share, false, false",
    "free-windows, false, false"
  })
  void itMayComeBackAsAGuestOnlyToAShareThatLocalJobsCannotHave(
      String provisioning, boolean preemption, boolean excluded) {
    SiteFixture home =
        SiteFixture.registered(
            localSite(4)
                .setOverflowAfterMs(0)
                .setProvisioning(SiteFixture.policy(provisioning, "share", "50%"))
                .setPreemption(preemption));
    home.submit("first", excluded ? 4 : 2, HOUR);
    home.submit("j", 2, MINUTE);

    SlotNeeds needs = home.homeManager.expect(SubmitDve.class).getSpec().getNeeds();
    assertThat(Needs.met(needs, "north/s1", SlotType.getDefaultInstance())).isEqualTo(!excluded);
    assertThat(Needs.met(needs, "north/s2", SlotType.getDefaultInstance())).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"50, true", "51, false"})
  void itRisksEvictionOnlyIfItCouldFinishBeforeItsTurnAtHome(long minutes, boolean risks) {
    site.submit("first", 4, HOUR);
    site.submit("j", 2, minutes * MINUTE);

    SlotNeeds needs = site.homeManager.expect(SubmitDve.class).getSpec().getNeeds();
    assertThat(Needs.met(needs, "south/s", SlotType.newBuilder().setPreemptible(true).build()))
        .isEqualTo(risks);
  }

  @Test
  void aClaimedJobNeverStartsAtItsSite() {
    offer();
    assertThat(claim()).isTrue();
    site.advanceTo(2 * HOUR);
    assertThat(site.kit.busy(SITE)).isTrue();

    site.hear(site.homeManager, OverflowClosed.newBuilder().setId("j").setEnded(true));

    assertThat(site.events(LocalJobStarted.class))
        .extracting(LocalJobStarted::getId)
        .containsExactly("first");
    assertThat(site.kit.busy(SITE)).isFalse();
  }

  @Test
  void aJobThatStartsAtItsSiteIsTakenBackAndCannotBeClaimed() {
    offer();

    assertThat(site.homeManager.expect(DestroyDve.class).getId()).isEqualTo("j");
    assertThat(claim()).isFalse();
    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(HOUR);
  }

  @Test
  void aReturnedJobIsOfferedAgainAndRunsAtItsSiteWithItsLosses() {
    offer();
    claim();
    site.hear(
        site.homeManager,
        OverflowClosed.newBuilder()
            .setId("j")
            .setDemands(3)
            .setLosses(Losses.newBuilder().setRetries(2).setCost(7)));
    SubmitDve again = site.homeManager.expect(SubmitDve.class, Duration.ofMinutes(2));
    assertThat(again.getEarlierDemands()).isEqualTo(3);
    assertThat(again.getHomeLosses().getCost()).isEqualTo(7);

    JobEnded end = site.awaitEnd("j");
    assertThat(end.getStartMs()).isEqualTo(HOUR);
    assertThat(end.getRetries()).isEqualTo(2);
    assertThat(end.getCost()).isEqualTo(7);
    assertThat(site.homeManager.drain(SubmitDve.class)).isEmpty();
  }

  @Test
  void aJobTooWideForItsSiteGoesToTheGridAtOnceAndIsRejectedIfItComesBack() {
    site.submit("j", 8, MINUTE);
    site.homeManager.expect(SubmitDve.class, Duration.ofMillis(1));
    site.hear(site.homeManager, OverflowClosed.newBuilder().setId("j"));

    assertThat(site.awaitEnd("j").getOutcome()).isEqualTo(Outcome.REJECTED);
  }

  @Test
  void anotherGridCannotClaimAJob() {
    offer();
    site.hear(site.holder, ClaimJob.newBuilder().setId("j"));

    assertThat(site.awaitEnd("j").getRanAtHome()).isTrue();
    assertThat(site.holder.drain(ClaimAnswer.class)).isEmpty();
  }
}
