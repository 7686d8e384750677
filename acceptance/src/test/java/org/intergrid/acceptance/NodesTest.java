package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sites that place their jobs and leases on nodes. */
class NodesTest {
  private static final long GB = 1_000_000_000;
  private static final String NODES =
      "nodes: [{names: 'cn[1-2]', cores: 4, memory: 8GB}, {names: gpu, cores: 4, memory: 8GB, gpus: 1, features: [a100], weight: 2}]";

  private static JobResources.Builder asks() {
    return JobResources.newBuilder();
  }

  private static JobResources.Builder gpu() {
    return asks().setGpusPerNode(1);
  }

  private static String site(String more) {
    return "grids: [{name: a, sites: [{name: s, %s, %s}]}]\n".formatted(NODES, more);
  }

  private static String request(int at, String name, int slots, String more) {
    return "- {at: %ds, request: {name: %s, grid: a, slots: %d, duration: 1000s, %s}}\n"
        .formatted(at, name, slots, more);
  }

  @ParameterizedTest
  @CsvSource({
    "fcfs,first-come,100",
    "easy,first-come,2",
    "conservative,first-come,2",
    "conservative,fair-share,2"
  })
  void aJobWaitsForItsGpuAndIsNotDelayedByThoseThatPass(
      String scheduler, String order, double passes) {
    RecordedRun run =
        RecordedRun.of(site("scheduler: " + scheduler + ", queue-order: " + order))
            .job("a/s", "first", 0, 1, 100, 100, gpu())
            .job("a/s", "second", 1, 4, 100, 100, gpu())
            .job("a/s", "plain", 2, 7, 500, 500)
            .job("a/s", "in-the-way", 3, 1, 500, 500, asks().addFeatures("v100|a100"))
            .run();
    assertThat(run.start("second")).isEqualTo(100);
    assertThat(run.start("plain")).isEqualTo(passes);
    assertThat(run.start("in-the-way")).isEqualTo(200);
  }

  @Test
  void aJobThatNoNodesCouldHoldIsRejected() {
    RecordedRun run =
        RecordedRun.of(site("scheduler: fcfs"))
            .job("a/s", "fat", 0, 1, 10, 10, asks().setMemoryPerNodeBytes(9 * GB))
            .job("a/s", "wide", 0, 5, 10, 10, asks().setNodes(1))
            .run();
    assertThat(run.events(JobEnded.class))
        .hasSize(2)
        .allMatch(end -> end.getReason().contains("no set of the site's nodes"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"estimates", "on-request"})
  void aRequestIsBookedForWhenItsGpuIsFreeAfterOneRefusal(String provisioning) {
    RecordedRun run =
        RecordedRun.of(
                site("provisioning: " + provisioning)
                    + "script:\n"
                    + request(10, "r", 1, "needs: {gpus-per-node: 1}")
                    + request(20, "plain", 8, "")
                    + request(30, "two", 1, "needs: {gpus-per-node: 2}"))
            .job("a/s", "owner", 0, 1, 200, 200, gpu())
            .run();
    assertThat(run.start("r")).isEqualTo(200);
    assertThat(run.start("plain")).isLessThan(30);
    assertThat(run.outcome("two")).isEqualTo(Outcome.REJECTED);
    assertThat(run.messages(ConfirmationAnswer.class))
        .filteredOn(answer -> !answer.getConfirmed())
        .hasSizeBetween(1, 2);
  }

  @Test
  void aRefusedRequestMovesUpWhenTheGpuComesFreeEarly() {
    RecordedRun run =
        RecordedRun.of(
                site("")
                    + "script:\n"
                    + request(0, "first", 1, "needs: {gpus-per-node: 1}, run-time: 100s")
                    + request(10, "second", 1, "needs: {gpus-per-node: 1}"))
            .run();
    assertThat(run.start("second")).isBetween(100.0, 115.0);
  }

  @Test
  void aSoftRequestTakesWhatTheMemoryAllows() {
    RecordedRun run =
        RecordedRun.of(
                site("") + "script:\n" + request(10, "r", 12, "min-slots: 2, needs: {memory: 4GB}"))
            .job("a/s", "owner", 0, 1, 5000, 5000, asks().setMemoryPerNodeBytes(8 * GB))
            .run();
    assertThat(run.start("r")).isLessThan(20);
    assertThat(run.end("r").getSlots()).isEqualTo(4);
  }

  @Test
  void aJobOverflowsOnlyToWhereItCanRun() {
    RecordedRun run =
        RecordedRun.of(
                """
        grids:
        - {name: a, sites: [{name: s, %s, overflow-after: 10s}, {name: counted, slots: 64}, {name: cpu, nodes: [{names: n, cores: 64}]}]}
        - {name: b, sites: [{name: s, %s}]}
        peering: [{topology: mesh}]
        """
                    .formatted(NODES, NODES))
            .job("a/s", "first", 0, 1, 5000, 5000, gpu())
            .job("a/s", "second", 1, 1, 100, 100, gpu())
            .run();
    assertThat(run.sites("second")).containsExactly("b/s");
    assertThat(run.start("second")).isLessThan(30);
  }

  @Test
  void anOwnerEvictsOnlyTheGuestOnItsNode() {
    RecordedRun run =
        RecordedRun.of(
                site("preemption: true")
                    + "script:\n"
                    + request(0, "on-gpu", 1, "needs: {gpus-per-node: 1}")
                    + request(10, "beside", 2, ""))
            .job("a/s", "owner", 100, 1, 50, 50, gpu())
            .run();
    assertThat(run.start("owner")).isEqualTo(100);
    assertThat(run.end("on-gpu").getRetries()).isEqualTo(1);
    assertThat(run.end("beside").getRetries()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void guestsChangeNeitherTheStartsNorTheNodesOfOwners(String scheduler) {
    String model =
        "model: poisson, jobs: 40, slots: 3, mean-run: 10m, mean-gap: 6m, overestimate: 2, resources: [{gpus-per-node: 1}, {exclusive: true}, {memory-per-core: 3GB}, {nodes: 2}]";
    String yaml =
        "grids: [{name: a, %s sites: [{name: s, %s, preemption: true, scheduler: %s, workload: {%s}, failures: {mean-time-between: 1h, mean-repair: 5m, slots: 5}}]}]";
    RecordedRun alone = RecordedRun.of(yaml.formatted("", NODES, scheduler, model)).run();
    RecordedRun shared =
        RecordedRun.of(yaml.formatted("workload: {" + model + "},", NODES, scheduler, model)).run();
    assertThat(shared.releases()).contains(Cause.PREEMPTED, Cause.FINISHED);
    assertThat(shared.events(LocalJobStarted.class)).isEqualTo(alone.events(LocalJobStarted.class));
    assertThat(shared.times(LocalJobStarted.class)).isEqualTo(alone.times(LocalJobStarted.class));
  }

  @Test
  void aFailedNodeTakesOnlyItsOwnWork() {
    RecordedRun run =
        RecordedRun.of(
                site("")
                    + "script:\n"
                    + request(5, "guest", 4, "")
                    + "- {at: 50s, fail: {site: a/s, nodes: cn1, for: 1h}}")
            .job("a/s", "struck", 0, 4, 100, 100)
            .job("a/s", "spared", 1, 4, 100, 100, gpu())
            .run();
    assertThat(run.start("struck")).isEqualTo(101);
    assertThat(run.end("spared").getRetries()).isZero();
    assertThat(run.end("guest").getRetries()).isZero();
  }

  @Test
  void placementsHaveARowForEachHoldingOnEachNode(@TempDir Path out) throws IOException {
    String yaml =
        site("workload: {model: poisson, jobs: 1, mean-gap: 1s, resources: [{gpus-per-node: 1}]}")
            + "script:\n"
            + request(100, "r", 6, "needs: {memory-per-core: 1GB}")
            + "- {at: 200s, resize: {request: r, slots: 3}}";
    Simulation.of(ScenarioBuilder.fromText("name: n\n" + yaml).build()).run(out);
    assertThat(Files.readAllLines(out.resolve("placements.csv")))
        .map(row -> row.replaceAll(",[^,]*,[^,]*$", ""))
        .containsExactlyInAnyOrder(
            "id,site,node,cores,memory,gpus",
            "a/s#1,a/s,gpu,1,0,1",
            "r,a/s,cn1,4,4000000000,0",
            "r,a/s,cn2,2,2000000000,0",
            "r,a/s,cn1,3,3000000000,0");
    Simulation.of(
            ScenarioBuilder.fromText("name: n\ngrids: [{name: a, sites: [{name: s, slots: 1}]}]")
                .build())
        .run(out);
    assertThat(out.resolve("placements.csv")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "slots: 5;the nodes have 12 cores",
        "provisioning: free-windows;only whole ones",
        "provisioning: partitions;only whole ones",
        "slot-type: {cores: 2};a slot is a core"
      })
  void whatNodesRuleOutIsRefused(String key, String cause) {
    assertThatThrownBy(() -> RecordedRun.of(site(key)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause);
  }

  @Test
  void namesAreChecked() {
    assertThatThrownBy(() -> RecordedRun.of(site("").replace("names: gpu", "names: cn2")))
        .hasMessageContaining("'cn2' is listed twice");
    assertThatThrownBy(() -> RecordedRun.of(site("").replace("1-2", "2-1")))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("backwards");
    assertThatThrownBy(
            () ->
                RecordedRun.of(
                    site("") + "script: [{at: 1s, fail: {site: a/s, nodes: cn3, for: 1h}}]"))
        .hasMessageContaining("a/s has no node 'cn3'");
  }
}
