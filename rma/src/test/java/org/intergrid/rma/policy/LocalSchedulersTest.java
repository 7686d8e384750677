package org.intergrid.rma.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.SECOND;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.policy;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The bundled schedulers, on cases that are small enough to work out by hand. Times are seconds.
 */
class LocalSchedulersTest {
  private record Job(long submit, int slots, long run, long estimate) {
    Job(long submit, int slots, long run) {
      this(submit, slots, run, run);
    }
  }

  private static List<Long> starts(String scheduler, int slots, Job... jobs) {
    SiteFixture site = new SiteFixture(localSite(slots).setScheduler(policy(scheduler)));
    for (int i = 0; i < jobs.length; i++) {
      site.advanceTo(jobs[i].submit * SECOND);
      site.submit("j" + i, jobs[i].slots, jobs[i].run * SECOND, jobs[i].estimate * SECOND);
    }
    List<Long> starts = new ArrayList<>();
    for (int i = 0; i < jobs.length; i++) {
      starts.add(site.awaitEnd("j" + i).getStartMs() / SECOND);
    }
    return starts;
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void aJobStartsAtTheInstantThatItsSlotsComeFree(String scheduler) {
    assertThat(starts(scheduler, 4, new Job(0, 4, 100), new Job(0, 4, 50)))
        .containsExactly(0L, 100L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void anEarlyEndMovesTheNextJobUp(String scheduler) {
    assertThat(starts(scheduler, 4, new Job(0, 4, 100, 1000), new Job(1, 4, 50)))
        .containsExactly(0L, 100L);
  }

  @Test
  void onlyBackfillingLetsAShortJobJumpTheQueue() {
    Job[] jobs = {new Job(0, 3, 100), new Job(1, 4, 10), new Job(2, 1, 20)};

    assertThat(starts("fcfs", 4, jobs)).containsExactly(0L, 100L, 110L);
    assertThat(starts("easy", 4, jobs)).containsExactly(0L, 100L, 2L);
    assertThat(starts("conservative", 4, jobs)).containsExactly(0L, 100L, 2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "conservative"})
  void backfillingGoesByEstimatesAndNotByRealRunTimes(String scheduler) {
    assertThat(starts(scheduler, 4, new Job(0, 3, 100), new Job(1, 4, 10), new Job(2, 1, 20, 200)))
        .containsExactly(0L, 100L, 110L);
  }

  @Test
  void easyProtectsOnlyTheHeadOfTheQueueAndConservativeProtectsEveryJob() {
    Job[] jobs = {new Job(0, 3, 100), new Job(1, 2, 100), new Job(2, 4, 100), new Job(3, 1, 300)};

    assertThat(starts("easy", 4, jobs)).containsExactly(0L, 100L, 303L, 3L);
    assertThat(starts("conservative", 4, jobs)).containsExactly(0L, 100L, 200L, 300L);
    assertThat(starts("fcfs", 4, jobs)).containsExactly(0L, 100L, 200L, 300L);
  }

  @Test
  void easySpendsTheSlotThatTheHeadLeavesOnlyOnce() {
    Job[] jobs = {new Job(0, 4, 100), new Job(1, 5, 100), new Job(2, 1, 500), new Job(2, 1, 500)};

    assertThat(starts("easy", 6, jobs)).containsExactly(0L, 100L, 2L, 200L);
  }
}
