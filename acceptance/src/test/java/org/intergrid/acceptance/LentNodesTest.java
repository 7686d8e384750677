package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which nodes guests get, and on what terms. Every run is audited. */
class LentNodesTest {
  private static final String PARTITIONS =
      """
      slurm: {partitions: [
        {name: short, nodes: "n[1-4]", max-time: 1h, max-nodes: 3},
        {name: long, nodes: n4, max-time: 1d},
        {name: own, nodes: "n[5-6]", guests: false}]}"""
          .replace('\n', ' ');

  private static RecordedRun site(String keys, String... steps) {
    return RecordedRun.of(
        "grids: [{name: g, sites: [{name: s, nodes: {names: 'n[1-6]', cores: 4}, %s}]}]\nscript: [%s]"
            .formatted(keys, String.join(", ", steps)));
  }

  private static String request(String name, int slots, String duration) {
    return "{at: 1m, request: {name: %s, grid: g, slots: %d, duration: %s}}"
        .formatted(name, slots, duration);
  }

  private static List<Integer> guestNodes(RecordedRun run) {
    return run.events(SlotsConfirmed.class).stream()
        .flatMap(hold -> hold.getSharesList().stream())
        .map(share -> share.getNode() + 1)
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"12, 1h, 1 2 3", "13, 1h, ''", "4, 2h, 4", "5, 2h, ''", "1, 2d, ''"})
  void aGuestKeepsToTheRulesOfOnePartition(int slots, String duration, String nodes) {
    RecordedRun run = site(PARTITIONS + ", boot-time: 5m", request("r", slots, duration)).run();

    assertThat(guestNodes(run).stream().map(String::valueOf).collect(Collectors.joining(" ")))
        .isEqualTo(nodes);
    assertThat(run.outcome("r")).isEqualTo(nodes.isEmpty() ? Outcome.REJECTED : Outcome.COMPLETED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "partitions: {name: p, max-nodes: 0}",
        "partitions: {name: p, qos: q}, qos: {name: q, per-job: {nodes: 0}}"
      })
  void aLimitOfNoNodesKeepsGuestsOut(String settings) {
    RecordedRun run = site("slurm: {" + settings + "}", request("r", 1, "10m")).run();

    assertThat(run.outcome("r")).isEqualTo(Outcome.REJECTED);
  }

  @ParameterizedTest
  @CsvSource({"20m, 3600", "30m, 2400"})
  void aLeaseIsExtendedOnlyToItsPartitionsLimit(String by, double seconds) {
    RecordedRun run =
        site(PARTITIONS, request("r", 8, "40m"), "{at: 10m, extend: {request: r, by: " + by + "}}")
            .run();

    assertThat(run.finish("r") - run.start("r")).isCloseTo(seconds, within(0.001));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative", "slurm"})
  void aFixedShareIsWholeNodesThatOnlyGuestsHave(String scheduler) {
    RecordedRun run =
        site(
                "provisioning: {policy: fixed-share, share: 40%}, scheduler: " + scheduler,
                request("r", 8, "10m"),
                request("over", 9, "10m"))
            .job("g/s", "first", 0, 16, 5000, 5000)
            .job("g/s", "second", 10, 1, 10, 10)
            .job("g/s", "wide", 20, 17, 10, 10)
            .run();

    assertThat(guestNodes(run)).containsExactly(5, 6);
    assertThat(run.start("r")).isLessThan(61);
    assertThat(run.start("second")).isEqualTo(5000);
    assertThat(run.outcome("over")).isEqualTo(Outcome.REJECTED);
    assertThat(run.outcome("wide")).isEqualTo(Outcome.REJECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed-share, share: 50%", "free-windows"})
  void underPreemptionAFirmPolicyKeepsNothingFromLocalJobs(String policy) {
    RecordedRun run =
        site("preemption: true, provisioning: {policy: " + policy + "}", request("r", 8, "10m"))
            .job("g/s", "all", 120, 24, 100, 100)
            .run();

    assertThat(run.start("all")).isEqualTo(120);
    assertThat(run.releases()).contains(Cause.PREEMPTED);
    assertThat(run.outcome("r")).isEqualTo(Outcome.COMPLETED);
  }

  @ParameterizedTest
  @CsvSource({"'n[1-5]', n6, 4 5", "'n[1-3]', 'n[4-6]', 3 6"})
  void aFixedShareLeavesEachPartitionSomeNodes(String large, String small, String nodes) {
    RecordedRun run =
        site(
                ("provisioning: {policy: fixed-share, share: 40%%}, slurm: {partitions:"
                        + " [{name: small, nodes: '%s'}, {name: large, nodes: '%s'}]}")
                    .formatted(small, large),
                request("one", 4, "10m"),
                request("other", 4, "10m"))
            .job("g/s", "own", 0, 4, 10, 10)
            .run();

    assertThat(run.outcome("own")).isEqualTo(Outcome.COMPLETED);
    assertThat(
            guestNodes(run).stream().sorted().map(String::valueOf).collect(Collectors.joining(" ")))
        .isEqualTo(nodes);
  }

  @Test
  void aShareThatHoldsNoNodeIsRefused() {
    assertThatThrownBy(() -> site("provisioning: {policy: fixed-share, share: 10%}").run())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("a share of 2 slots holds none");
  }
}
