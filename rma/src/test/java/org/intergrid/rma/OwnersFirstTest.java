package org.intergrid.rma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.window;

import java.util.List;
import java.util.Random;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SiteConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under preemption, local jobs fare exactly as at a site that gives the grid nothing. */
class OwnersFirstTest {
  private static final int SEEDS = 8;
  private static final int STEPS = 50;
  private static final int SLOTS = 8;
  private static final List<PolicySpec> PROVISIONINGS =
      List.of(
          policy("estimates"),
          policy("fixed-share", "share", "75%"),
          policy("free-windows", "horizon", "3h"),
          policy("window", "slots", "6", "from", "10m", "until", "4h"));

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative", OneAtATimeScheduler.NAME})
  void guestsNeverChangeALocalJobsStart(String scheduler) {
    compare(localSite(SLOTS).setScheduler(policy(scheduler)).build());
  }

  @ParameterizedTest
  @CsvSource({
    "fcfs,fair-share",
    "easy,shortest-predicted",
    "conservative,fair-share",
    "conservative,shortest-first"
  })
  void norUnderAnotherQueueOrder(String scheduler, String order) {
    compare(localSite(SLOTS).setScheduler(policy(scheduler)).setQueueOrder(policy(order)).build());
  }

  private static void compare(SiteConfig alone) {
    for (PolicySpec provisioning : PROVISIONINGS) {
      long evictions = 0;
      for (int seed = 1; seed <= SEEDS; seed++) {
        SiteFixture host =
            run(alone.toBuilder().setProvisioning(provisioning).setPreemption(true), seed);

        assertThat(host.events(JobEnded.class))
            .as("%s, seed %d", provisioning.getName(), seed)
            .isEqualTo(run(alone.toBuilder(), seed).events(JobEnded.class));
        evictions +=
            host.events(HoldReleased.class).stream()
                .filter(hold -> hold.getCause() == Cause.PREEMPTED && hold.hasTenure())
                .count();
      }
      assertThat(evictions).as("evictions under %s", provisioning.getName()).isPositive();
    }
  }

  private static SiteFixture run(SiteConfig.Builder config, long seed) {
    SiteFixture site = new SiteFixture(config);
    Random owners = new Random(seed);
    Random guests = new Random(-seed);
    for (int step = 1; step <= STEPS; step++) {
      // Times are whole multiples of this, so that much happens at the same instant.
      long tickMs = 5 * MINUTE;
      site.advanceTo(step * tickMs);
      if (owners.nextInt(3) == 0) {
        long runMs = owners.nextInt(6) * tickMs;
        site.tell(
            LocalJob.newBuilder()
                .setId("j" + step)
                .setUser("u" + step % 3)
                .setSlots(1 + owners.nextInt(SLOTS))
                .setRunMs(runMs)
                .setEstimateMs(runMs * (1 + owners.nextInt(3))));
      } else if (owners.nextInt(15) == 0) {
        site.tell(FailSite.newBuilder().setSlots(1 + owners.nextInt(4)).setDurationMs(2 * tickMs));
      }
      if (config.hasProvisioning()) {
        long startMs = (step + 1 + guests.nextInt(2)) * tickMs;
        visit(site, "p" + step, 1 + guests.nextInt(3), startMs, guests.nextInt(8) == 0);
      }
    }
    site.advanceTo(site.kit.nowMs() + 1000 * MINUTE);
    return site;
  }

  /** The gateway answers the latest assertion, and sends a guest whether or not it has room. */
  private static void visit(SiteFixture site, String id, int slots, long startMs, boolean reject) {
    Assertion latest = site.state().getAssertions().getLatest().getAssertion();
    site.hear(
        site.gateway,
        AssertionAnswer.newBuilder().setSerial(latest.getSerial()).setRefusal(reject ? "no" : ""));
    long endMs = startMs + 30 * MINUTE;
    if (!latest.getFirm()) {
      site.hear(site.gateway, window(id, slots, startMs, endMs));
    }
    site.lease(
        redemption(
                permission(id, slots)
                    .setUser("u1")
                    .setFirm(latest.getFirm())
                    .setStartMs(startMs)
                    .setRunByMs(startMs)
                    .setEndMs(endMs))
            .setRunMs(20 * MINUTE));
  }
}
