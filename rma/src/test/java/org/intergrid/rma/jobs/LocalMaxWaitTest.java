package org.intergrid.rma.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.policy;

import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A site of 4 slots rejects a job that has not started within half an hour. */
class LocalMaxWaitTest {
  private static SiteConfig.Builder config(String scheduler) {
    return localSite(4).setScheduler(policy(scheduler)).setMaxWaitMs(30 * MINUTE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "fcfs", "conservative"})
  void aRejectedJobMakesWayForThoseBehindIt(String scheduler) {
    SiteFixture site = new SiteFixture(config(scheduler));
    site.submit("running", 2, HOUR);
    site.submit("late", 4, HOUR);
    site.advanceTo(MINUTE);
    site.submit("behind", 2, 2 * HOUR);
    JobEnded late = site.awaitEnd("late");
    assertThat(late.getOutcome()).isEqualTo(Outcome.REJECTED);
    assertThat(late.getEndMs()).isEqualTo(30 * MINUTE);
    assertThat(late.getReason()).contains("max-wait");
    assertThat(site.awaitEnd("behind").getStartMs()).isEqualTo(30 * MINUTE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "conservative"})
  void aStartAtTheLastInstantIsInTime(String scheduler) {
    SiteFixture site = new SiteFixture(config(scheduler));
    site.submit("running", 4, 30 * MINUTE, HOUR);
    site.submit("next", 4, HOUR);
    assertThat(site.awaitEnd("next").getStartMs()).isEqualTo(30 * MINUTE);
  }

  @Test
  void aJobThatAFailureInterruptsWaitsForTheRepair() {
    SiteFixture site = new SiteFixture(config("easy"));
    site.submit("j", 4, HOUR);
    site.advanceTo(10 * MINUTE);
    site.tell(FailSite.newBuilder().setDurationMs(HOUR));
    assertThat(site.awaitEnd("j").getEndMs()).isEqualTo(130 * MINUTE);
  }

  @Test
  void aNewLimitAppliesToTheJobsThatWait() {
    SiteFixture site = new SiteFixture(localSite(4));
    site.submit("running", 4, 2 * HOUR);
    site.submit("late", 4, HOUR);
    site.advanceTo(HOUR);
    site.tell(config("easy"));
    assertThat(site.awaitEnd("late").getEndMs()).isEqualTo(HOUR);
  }
}
