package org.intergrid.rma;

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
import static org.intergrid.rma.SiteFixture.window;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.RandomFailures;
import org.intergrid.protocol.wire.SitePresence;
import org.junit.jupiter.api.Test;

/** A site loses slots, or leaves, and tells its gateway what is left. */
class OutagesTest {
  private static FailSite.Builder failure(int slots, long durationMs) {
    return FailSite.newBuilder().setSlots(slots).setDurationMs(durationMs);
  }

  @Test
  void aFailureTakesTheGridsLeasesBeforeLocalJobs() {
    SiteFixture site = registered(localSite(4).setProvisioning(policy("estimates")));
    site.confirm(window("p", 2, MINUTE, 61 * MINUTE));
    site.lease(redemption(permission("p", 2).setFirm(false)));
    site.advanceTo(2 * MINUTE);
    site.submit("j", 2, 20 * MINUTE);
    site.tell(failure(2, HOUR));

    assertThat(site.holder.expect(LeaseReport.class).getCause()).isEqualTo(Cause.SITE_FAILED);
    assertThat(site.awaitEnd("j").getRetries()).isZero();
  }

  @Test
  void theNewestLocalJobIsInterruptedAndStartsAfreshAfterTheRepair() {
    SiteFixture site = new SiteFixture(localSite(4));
    site.submit("older", 2, HOUR);
    site.submit("newer", 2, HOUR);
    site.advanceTo(10 * MINUTE);
    site.tell(failure(1, 5 * MINUTE));

    assertThat(site.awaitEnd("older").getEndMs()).isEqualTo(HOUR);
    JobEnded newer = site.awaitEnd("newer");
    assertThat(newer.getEndMs()).isEqualTo(75 * MINUTE);
    assertThat(newer.getRetries()).isEqualTo(1);
    assertThat(newer.getWastedSlotMs()).isEqualTo(2 * 10 * MINUTE);
  }

  @Test
  void theSiteAssertsWhatIsLeftAndThenAllAgain() {
    SiteFixture site = registered(dedicatedSite(4));
    site.advanceTo(MINUTE);
    site.tell(failure(3, HOUR));

    Assertion degraded = site.register();
    assertThat(degraded.getDegraded()).isTrue();
    assertThat(degraded.getCapacity()).as("wide requests wait for the repair").isEqualTo(4);
    assertThat(degraded.getSlots().getSlotsList()).containsExactly(1, 0);

    Assertion repaired = site.register();
    assertThat(repaired.getStartMs()).isEqualTo(61 * MINUTE);
    assertThat(repaired.getDegraded()).isFalse();
    assertThat(repaired.getSlots().getSlotsList()).containsExactly(4, 0);
  }

  @Test
  void aSiteThatLeavesEndsEverythingAndWithdrawsUntilItJoinsAgain() {
    SiteFixture site =
        registered(localSite(4).setProvisioning(policy("fixed-share", "share", "50%")));
    site.lease(redemption(permission("p", 2)));
    site.submit("j", 2, HOUR);
    site.advanceTo(5 * MINUTE);
    site.tell(SitePresence.newBuilder().setPresent(false));

    assertThat(site.register().getCapacity()).isZero();
    assertThat(site.holder.expect(LeaseReport.class).getCause()).isEqualTo(Cause.SITE_FAILED);
    assertThat(site.awaitEnd("j").getOutcome()).isEqualTo(Outcome.FAILED);

    site.tell(SitePresence.newBuilder().setPresent(true));
    assertThat(site.register().getCapacity()).isEqualTo(2);
  }

  /** Users' seeded results rest on these draws, so the times must never change. */
  @Test
  void randomFailuresAndRepairsComeAtTheSameTimesUnderTheSameSeed() {
    SiteFixture site =
        new SiteFixture(
            localSite(4)
                .setFailures(
                    RandomFailures.newBuilder()
                        .setMeanTimeBetweenMs(HOUR)
                        .setMeanRepairMs(MINUTE)));
    List<Long> changesMs = new ArrayList<>();
    for (int usable : List.of(0, 4, 0, 4)) {
      assertThat(site.kit.awaitEvent(SITE, CapacityChanged.class).getUsable()).isEqualTo(usable);
      changesMs.add(site.kit.nowMs());
    }

    assertThat(changesMs).containsExactly(533_732L, 582_477L, 1_473_223L, 1_539_927L);
  }
}
