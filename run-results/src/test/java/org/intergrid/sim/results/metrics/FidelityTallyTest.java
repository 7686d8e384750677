package org.intergrid.sim.results.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.intergrid.sim.results.Fidelity;
import org.junit.jupiter.api.Test;

class FidelityTallyTest {
  private final FidelityTally tally = new FidelityTally();

  @Test
  void aRightMeanDoesNotHideWaitsThatFellOnTheWrongUsers() {
    tally.add(0, "ann", 1, 100_000, 300_000);
    tally.add(1_000, "bob", 3, 300_000, 100_000);
    tally.add(1_500, "bob", 4, 200_000, 200_000);
    Fidelity site = tally.fidelity();

    assertThat(site.meanError()).hasValue(0);
    assertThat(site.userError()).hasValueCloseTo(400.0 / 600, within(1e-9));
    assertThat(site.correlation()).hasValueCloseTo(-1.0, within(1e-9));
    assertThat(site.misses()).containsExactly("the error by user is 67%", "r is -1.00");
    Fidelity.Waits ann = new Fidelity.Waits(1, 100, 300);
    Fidelity.Waits bob = new Fidelity.Waits(2, 250, 150);
    assertThat(site.byUser())
        .containsExactly(new Fidelity.User("ann", ann), new Fidelity.User("bob", bob));
    assertThat(site.byWidth())
        .containsExactly(new Fidelity.Widths(1, 1, ann), new Fidelity.Widths(3, 4, bob));
    assertThat(site.byTime())
        .containsExactly(new Fidelity.Period(0, ann), new Fidelity.Period(1_000, bob));
  }

  @Test
  void aSecondToStartOnAnIdleMachineIsNotFarApart() {
    tally.add(0, "ann", 1, 1_000, 0);
    tally.add(0, "ann", 1, 2_000, 0);

    assertThat(tally.fidelity().meanError()).hasValue(-1);
    assertThat(tally.fidelity().correlation()).isEmpty();
    assertThat(tally.fidelity().misses()).isEmpty();
  }

  @Test
  void perfectScoresDoNotHideJobsThatWereRejected() {
    tally.add(0, "ann", 1, 60_000, 60_000);
    tally.reject();
    assertThat(tally.fidelity().misses()).containsExactly("50% of the log's jobs were rejected");
  }

  @Test
  void aLogWithNoWaitsHasNoScoresButStillWarns() {
    tally.add(0, "", 1, 0, 60_000);
    Fidelity site = tally.fidelity();

    assertThat(site.meanError()).isEmpty();
    assertThat(site.userError()).isEmpty();
    assertThat(site.misses()).containsExactly("no job waited in the log");
  }

  @Test
  void manyJobsAndUsersFitInBoundedListsThatLoseNoJob() {
    Random random = new Random(1);
    int jobs = 3 * FidelityTally.MOST_USERS;
    long[] submits = random.longs(jobs, 0, 400 * 86_400_000L).toArray();
    for (int i = 0; i < jobs; i++) {
      long logged = 1_000_000_000_000L + random.nextInt(1000);
      tally.add(submits[i], "u" + i, 1 + random.nextInt(Integer.MAX_VALUE), logged, 2 * logged);
    }
    Fidelity site = tally.fidelity();

    assertThat(site.usersPooled()).isTrue();
    assertThat(site.userError()).hasValueCloseTo(1.0, within(1e-9));
    assertThat(site.correlation()).hasValueCloseTo(1.0, within(1e-6));
    assertThat(site.byUser()).hasSize(FidelityTally.LISTED_USERS);
    assertThat(site.byWidth().stream().mapToLong(row -> row.waits().jobs()).sum()).isEqualTo(jobs);
    assertThat(site.byTime()).hasSizeBetween(12, FidelityTally.MOST_PERIODS);
    for (Fidelity.Period period : site.byTime()) {
      long from = period.fromMs();
      assertThat(period.waits().jobs())
          .isEqualTo(
              Arrays.stream(submits)
                  .filter(at -> at >= from && at < from + site.periodMs())
                  .count());
    }
  }
}
