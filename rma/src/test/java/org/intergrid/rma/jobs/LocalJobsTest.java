package org.intergrid.rma.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.SITE;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.registered;

import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;

class LocalJobsTest {
  @Test
  void aJobWiderThanTheSiteIsRejectedAtOnceAndBlocksNobody() {
    SiteFixture site = new SiteFixture(localSite(4).setScheduler(policy("fcfs")));
    site.submit("wide", 8, MINUTE);
    site.submit("narrow", 1, MINUTE);

    JobEnded wide = site.awaitEnd("wide");
    assertThat(wide.getOutcome()).isEqualTo(Outcome.REJECTED);
    assertThat(wide.getEndMs()).isZero();
    assertThat(site.awaitEnd("narrow").getEndMs()).isEqualTo(MINUTE);
  }

  @Test
  void localJobsNeverGetTheGridsStandingShare() {
    SiteFixture site =
        registered(localSite(4).setProvisioning(policy("fixed-share", "share", "50%")));
    site.submit("three", 3, MINUTE);
    site.submit("two", 2, MINUTE);

    assertThat(site.awaitEnd("three").getOutcome()).isEqualTo(Outcome.REJECTED);
    assertThat(site.awaitEnd("two").getOutcome()).isEqualTo(Outcome.COMPLETED);
  }

  @Test
  void aJobWaitsForTheGridsWindowToClose() {
    SiteFixture site =
        registered(localSite(4).setProvisioning(policy("window", "slots", "4", "until", "1h")));
    site.submit("j", 1, MINUTE);

    assertThat(site.awaitEnd("j").getStartMs()).isEqualTo(HOUR);
  }

  @Test
  void aFasterSiteRunsAJobInLessTime() {
    SiteFixture site = new SiteFixture(localSite(1).setSlotType(SlotType.newBuilder().setSpeed(2)));
    site.submit("j", 1, HOUR);

    assertThat(site.awaitEnd("j").getEndMs()).isEqualTo(30 * MINUTE);
  }

  @Test
  void aJobThatIsSubmittedTwiceRunsOnce() {
    SiteFixture site = new SiteFixture(localSite(4));
    site.submit("j", 1, MINUTE);
    site.submit("j", 1, MINUTE);
    site.advanceTo(HOUR);

    assertThat(site.events(JobEnded.class)).hasSize(1);
    assertThat(site.kit.busy(SITE)).isFalse();
  }
}
