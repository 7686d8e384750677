package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of a heterogeneous job start together. */
class HeterogeneousJobsTest {
  private static final String NODES = "nodes: [{names: 'n[1-2]', cores: 3}, {names: g, cores: 2}]";

  private static RecordedRun site(String keys) {
    return RecordedRun.of("grids: [{name: g, sites: [{name: s, slots: 8, " + keys + "}]}]");
  }

  private static LocalJob part(
      String group, int index, int size, int slots, int run, int estimate) {
    return LocalJob.newBuilder()
        .setId(group + "+" + index)
        .setUser("u" + slots % 2)
        .setSlots(slots)
        .setRunMs(run * 1000L)
        .setEstimateMs(estimate * 1000L)
        .setBatch(BatchFacts.newBuilder().setGroup(group).setGroupSize(size))
        .build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "scheduler: fcfs",
        "scheduler: fcfs, queue-order: shortest-first",
        "scheduler: easy",
        "scheduler: conservative",
        "scheduler: conservative, queue-order: fair-share",
        "scheduler: easy, overflow-after: 10s, provisioning: estimates",
        "scheduler: fcfs, " + NODES,
        "scheduler: easy, " + NODES,
        "scheduler: conservative, " + NODES,
        "scheduler: conservative, queue-order: fair-share, " + NODES
      })
  void inRandomBacklogs(String keys) {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      RecordedRun run = site(keys);
      int[] sizes = random.ints(15, 1, 5).toArray();
      for (int job = 0; job < sizes.length; job++) {
        for (int i = 0; i < sizes[job]; i++) {
          int seconds = random.nextInt(100);
          run.job(
              "g/s",
              job / 2 * 20,
              part(
                  "j" + job,
                  i,
                  sizes[job],
                  1 + random.nextInt(8 / sizes[job]),
                  seconds,
                  seconds + random.nextInt(100)));
        }
      }
      run.run();

      for (int job = 0; job < sizes.length; job++) {
        for (int i = 0; i < sizes[job]; i++) {
          assertThat(run.outcome("j" + job + "+" + i)).isEqualTo(Outcome.COMPLETED);
          assertThat(run.start("j" + job + "+" + i))
              .as("seed %d", seed)
              .isEqualTo(run.start("j" + job + "+0"));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void amongGuestsAndFailuresTheAuditHolds(String scheduler) {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      RecordedRun run =
          RecordedRun.of(
              """
          seed: %d
          grids:
            - name: g
              workload: {model: poisson, jobs: 20, mean-gap: 20s, mean-run: 30s, slots: 2}
              sites:
                - {name: s, slots: 8, scheduler: %s, provisioning: estimates, preemption: %b}
          script:
            - {at: 90s, fail: {site: g/s, slots: 5, for: 1m}}
          """
                  .formatted(seed, scheduler, seed % 2 == 0));
      for (int part = 0; part < 30; part++) {
        int seconds = 1 + random.nextInt(60);
        run.job(
            "g/s",
            part / 2 * 25,
            part("j" + part / 2, part % 2, 2, 1 + random.nextInt(4), seconds, 2 * seconds));
      }
      run.run();

      assertThat(run.outcome("j14+1")).isEqualTo(Outcome.COMPLETED);
    }
  }

  @Test
  void partsThatCannotRunTogetherAreRejected() {
    RecordedRun run =
        site("scheduler: easy")
            .job("g/s", 0, part("a", 0, 2, 5, 9, 9))
            .job("g/s", 0, part("a", 1, 2, 5, 9, 9))
            .run();

    assertThat(List.of(run.outcome("a+0"), run.outcome("a+1"))).containsOnly(Outcome.REJECTED);
  }

  @Test
  void aPartThatWasTurnedAwayIsNotWaitedFor() {
    RecordedRun run =
        site("scheduler: conservative")
            .job("g/s", 0, part("a", 0, 2, 5, 9, 9))
            .job("g/s", 0, part("a", 1, 2, 9, 9, 9))
            .run();

    assertThat(run.start("a+0")).isEqualTo(0.001);
    assertThat(run.outcome("a+1")).isEqualTo(Outcome.REJECTED);
  }

  /** A log may have a job number twice. The audit must tell the two apart as well. */
  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative", "slurm"})
  void twoJobsWithOneNumberStayApart(String scheduler) {
    RecordedRun run = site("scheduler: " + scheduler + ", " + NODES);
    run.job("g/s", 0, part("first", 0, 1, 8, 100, 100));
    for (int i = 0; i < 4; i++) {
      run.job("g/s", 1 + i / 2, part("a", i, 2, 3, 100, 100));
    }
    run.run();
    assertThat(run.start("a+0")).isEqualTo(run.start("a+1"));
    assertThat(run.start("a+2")).isEqualTo(run.start("a+3")).isGreaterThan(run.start("a+0"));
  }
}
