package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.OfferRenewalPlanned;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a job takes with it to the grid, and what follows if it comes back. Every run is audited.
 */
class OverflowingJobsTest {
  private static final String NODES = "nodes: {names: 'n[1-2]', cores: 4, memory: 64GiB}";
  private static final String PEERED = "peering: [{between: [a, b], price: 1}]";

  /** A job fills the home site for ten hours. */
  private static RecordedRun federation(String home, String lender, String rest) {
    return RecordedRun.of(
            """
        grids:
          - {name: a, sites: [{name: s, overflow-after: 10m, %s}]}
          - {name: b, sites: [{name: t, %s}]}
        %s
        """
                .formatted(home, lender, rest))
        .job("a/s", "first", 0, 8, 36_000, 36_000);
  }

  private static LocalJob part(int index, int slots, long seconds) {
    return LocalJob.newBuilder()
        .setId("j+" + index)
        .setSlots(slots)
        .setRunMs(seconds * 1000)
        .setEstimateMs(seconds * 1000)
        .setBatch(BatchFacts.newBuilder().setGroup("j").setGroupSize(2))
        .build();
  }

  @Test
  void aJobTakesItsPartitionsDefaultMemory() {
    RecordedRun run =
        federation(
                NODES + ", slurm: {partitions: [{name: p, memory-per-core: 8GiB}]}",
                "nodes: [{names: thin, cores: 4, memory: 4GiB}, {names: wide, cores: 4, memory: 32GiB}]",
                PEERED)
            .job("a/s", "j", 60, 4, 100, 100)
            .run();

    assertThat(run.events(SlotsConfirmed.class).get(0).getSharesList())
        .containsExactly(
            NodeShare.newBuilder().setNode(1).setCores(4).setMemoryBytes(32L << 30).build());
  }

  @Test
  void aJobThatWasRejectedGoesOnceThereIsAContract() {
    RecordedRun run =
        federation("slots: 8", "slots: 8", "script: [{at: 30m, contract: {between: [a, b]}}]")
            .job("a/s", "j", 0, 4, 100, 100)
            .run();

    assertThat(run.sites("j")).containsExactly("b/t");
    assertThat(run.start("j")).isBetween(41 * 60.0, 42 * 60.0);
  }

  @Test
  void aLongWaitWithNobodyToBorrowFromCostsFewOffers() {
    RecordedRun run =
        federation("slots: 8", "slots: 8", "script: [{at: 20d, contract: {between: [a, b]}}]")
            .job("a/s", "month", 1, 8, 30 * 86_400, 30 * 86_400)
            .job("a/s", "j", 2, 4, 100, 100)
            .run();

    assertThat(run.events(OfferRenewalPlanned.class))
        .filteredOn(renewal -> renewal.getId().equals("j"))
        .hasSizeBetween(20, 35);
    assertThat(run.start("j")).isBetween(20 * 86_400.0, 25 * 86_400.0);
  }

  @Test
  void aJobThatWasEvictedGoesBackOnceTheLenderIsIdle() {
    RecordedRun run =
        federation("slots: 8", "slots: 8, preemption: true", PEERED)
            .job("a/s", "j", 0, 4, 1000, 1000)
            .job("b/t", "owner", 900, 8, 300, 300)
            .run();

    assertThat(run.start("j")).isBetween(1200.0, 1210.0);
    assertThat(run.end("j").getRetries()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "slots: 8",
        NODES,
        NODES + ", scheduler: conservative",
        NODES + ", scheduler: slurm"
      })
  void aHeterogeneousJobGoesAsAWhole(String home) {
    RecordedRun run =
        federation(home, NODES, PEERED)
            .job("a/s", 60, part(0, 2, 1800))
            .job("a/s", 60, part(1, 4, 3600))
            .run();

    assertThat(run.start("j+0")).isEqualTo(run.start("j+1")).isBetween(660.0, 670.0);
    assertThat(run.finish("j+0") - run.start("j+0")).isCloseTo(1800, within(0.001));
    assertThat(run.finish("j+1") - run.start("j+1")).isCloseTo(3600, within(0.001));
    assertThat(run.end("j+1").getSlots()).isEqualTo(4);
    assertThat(run.end("j+1").getCost()).isPositive().isEqualTo(2 * run.end("j+0").getCost());
  }

  @ParameterizedTest
  @ValueSource(strings = {"slots: 8", NODES + ", scheduler: slurm"})
  void oneWithAPartThatIsTooWideGoesAtOnce(String home) {
    RecordedRun run =
        federation(home, "slots: 16", PEERED)
            .job("a/s", 60, part(0, 10, 100))
            .job("a/s", 60, part(1, 2, 100))
            .run();

    assertThat(run.start("j+0")).isEqualTo(run.start("j+1")).isBetween(60.0, 70.0);
  }
}
