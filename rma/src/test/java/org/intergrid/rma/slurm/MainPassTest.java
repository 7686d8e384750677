package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;

import java.util.stream.Stream;
import org.intergrid.protocol.wire.SiteConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Backfill is off here, so that only the main scheduler starts jobs. */
class MainPassTest {
  private static final String OVERLAPPING =
      """
      partitions {name: "all" tier: 1}
      partitions {name: "left" nodes: 0 tier: 1}
      partitions {name: "right" nodes: 1 tier: 1 max_time_ms: 600000 max_nodes: 1}
      partitions {name: "urgent" tier: 2 max_nodes: 1}
      """;

  private static SlurmFixture site(String settings) {
    SiteConfig.Builder config = SlurmFixture.config(settings, nodes("n[1-2]", 4));
    config.getSlurmBuilder().clearBackfill();
    return new SlurmFixture(config);
  }

  @Test
  void aJobThatDoesNotFitKeepsItsPartitionsNodesAndNoOthers() {
    SlurmFixture slurm = site(OVERLAPPING).submit("running", 2, 100, "batch {partitions: 'left'}");
    slurm.submit("blocked", 4, 100, "batch {partitions: 'left'}");
    slurm.submit("elsewhere", 4, 50).submit("kept", 1, 10);
    assertThat(slurm.start("elsewhere")).isZero();
    // Two cores of n1 are idle, but it must wait for n2.
    assertThat(slurm.start("kept")).isEqualTo(50);
    assertThat(slurm.start("blocked")).isEqualTo(100);
  }

  @Test
  void aHigherTierGoesBeforeAnyPriority() {
    SlurmFixture slurm = site(OVERLAPPING + "priority {job_size: 1000 period_ms: 60000}");
    slurm
        .submit("running", 8, 100)
        .submit("large", 8, 100)
        .submit("urgent", 1, 10, "batch {partitions: 'urgent'}");
    assertThat(slurm.start("urgent")).isEqualTo(100);
    assertThat(slurm.start("large")).isEqualTo(110);
  }

  @Test
  void aJobOfSeveralPartitionsRunsInTheFirstThatHasRoom() {
    SlurmFixture slurm = site(OVERLAPPING).submit("running", 4, 100, "batch {partitions: 'left'}");
    slurm.submit("either", 4, 10, "batch {partitions: ['left', 'right']}");
    slurm.submit("long", 4, 700, "batch {partitions: ['left', 'right']}");
    assertThat(slurm.started("either").getPartition()).isEqualTo("right");
    assertThat(slurm.start("long")).isEqualTo(100);
  }

  @Test
  void aJobThatNoPartitionOfItsTakesIsRejected() {
    SlurmFixture slurm = site(OVERLAPPING);
    slurm
        .submit("lost", 1, 10, "batch {partitions: 'gone'}")
        .submit("long", 1, 660, "batch {partitions: 'right'}");
    slurm
        .submit("timed-out", 1, 625, "batch {partitions: 'right'}")
        .submit("wide", 5, 10, "batch {partitions: 'urgent'}");
    assertThat(slurm.refusal("lost")).isEqualTo("the site has no partition gone");
    assertThat(slurm.refusal("long"))
        .isEqualTo("its estimate is over the max-time of partition right");
    assertThat(slurm.refusal("wide")).contains("partition urgent");
    assertThat(slurm.start("timed-out")).isZero();
  }

  @Test
  void whatLiesBeyondTheDepthWaitsForTheNextFullPass() {
    SlurmFixture slurm = site("main {depth: 1}").submit("running", 8, 70);
    slurm.submit("a", 1, 500).submit("b", 1, 500).submit("c", 1, 500);
    assertThat(Stream.of("a", "b", "c").map(slurm::start)).containsExactly(70L, 70L, 120L);
  }

  @Test
  void thePartitionDepthHoldsForFullPassesToo() {
    SlurmFixture slurm = site("main {partition_depth: 1}").submit("running", 8, 70);
    slurm.submit("a", 1, 500).submit("b", 1, 500).submit("c", 1, 500);
    assertThat(Stream.of("a", "b", "c").map(slurm::start)).containsExactly(70L, 120L, 180L);
  }

  @ParameterizedTest
  @CsvSource({"false, 15", "true, 16"})
  void submissionsWaitForTheBatchDelayAndEndsOnlyUnderDefer(boolean defer, long afterEnd) {
    SlurmFixture slurm = site("main {batch_delay_ms: 3000 defer: " + defer + "}");
    slurm.at(10).submit("first", 4, 5).at(11).submit("second", 4, 100).submit("third", 4, 100);
    assertThat(Stream.of("first", "second", "third").map(slurm::start))
        .containsExactly(10L, 13L, afterEnd);
  }
}
