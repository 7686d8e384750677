package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs whose GPUs and memory are not the same on each of their nodes. Every run is audited. */
class UnevenJobsTest {
  private static final long GIB = 1L << 30;

  private static RecordedRun site(String scheduler) {
    return RecordedRun.of(
        """
        grids:
          - name: g
            sites:
              - name: s
                scheduler: %s
                nodes:
                  - {names: big, cores: 8, memory: 128GiB, gpus: 4}
                  - {names: small, cores: 8, memory: 64GiB, gpus: 2}
        """
            .formatted(scheduler));
  }

  private static JobResources.Builder onNodes(int count) {
    return JobResources.newBuilder().setNodes(count);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative", "slurm"})
  void aJobTakesItsTotalAndNoMore(String scheduler) {
    RecordedRun run =
        site(scheduler)
            .job("g/s", "five", 0, 4, 1000, 1000, onNodes(2).setTotalGpus(5).setGpusPerNode(1))
            .job("g/s", "sixth", 100, 1, 2000, 2000, onNodes(1).setGpusPerNode(1))
            .job(
                "g/s",
                "all",
                200,
                4,
                100,
                100,
                onNodes(2).setTotalGpus(6).setTotalMemoryBytes(192 * GIB))
            .job("g/s", "seven", 300, 4, 100, 100, onNodes(2).setTotalGpus(7))
            .run();

    assertThat(run.events(LocalJobStarted.class).get(0).getSharesList())
        .extracting(NodeShare::getGpus)
        .containsExactly(3, 2);
    assertThat(run.start("sixth")).isEqualTo(100);
    assertThat(run.start("all")).isEqualTo(2100);
    assertThat(run.outcome("seven")).isEqualTo(Outcome.REJECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "slurm"})
  void anEvenSplitThatWasOnlyAssumedDoesNotRejectAJob(String scheduler) {
    JobResources.Builder even = onNodes(2).setGpusPerNode(3).setMemoryPerNodeBytes(96 * GIB);
    RecordedRun run =
        site(scheduler)
            .job("g/s", "asked", 0, 4, 10, 10, even)
            .job("g/s", "assumed", 0, 4, 10, 10, even.setEvenSplitAssumed(true))
            .run();

    assertThat(run.outcome("asked")).isEqualTo(Outcome.REJECTED);
    assertThat(run.outcome("assumed")).isEqualTo(Outcome.COMPLETED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy", "slurm"})
  void aJobWithAllTheMemoryLeavesNoneOfEitherNode(String scheduler) {
    RecordedRun run =
        site(scheduler)
            .job("g/s", "all", 0, 2, 1000, 1000, onNodes(2).setAllMemory(true))
            .job("g/s", "next", 100, 1, 10, 10, onNodes(1).setMemoryPerNodeBytes(GIB))
            .run();

    assertThat(run.events(LocalJobStarted.class).get(0).getSharesList())
        .extracting(NodeShare::getMemoryBytes)
        .containsExactly(128 * GIB, 64 * GIB);
    assertThat(run.start("next")).isEqualTo(1000);
  }
}
