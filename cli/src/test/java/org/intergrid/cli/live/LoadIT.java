package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.intergrid.cli.PackagedCommand.intergrid;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.cli.Invocation;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.Python;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("slow")
class LoadIT {
  private static final String SCENARIO =
      """
      name: ring
      grids:
        - name: g
          count: 6
          workload: {model: poisson, jobs: 15, slots: 8, mean-gap: 2m, mean-run: 5m, run-times: fixed}
          sites:
            - {name: s, count: 2, slots: 8, workload: {model: poisson, jobs: 5, slots: 4, mean-gap: 6m, mean-run: 5m, run-times: fixed}}
      peering: [{topology: ring, price: 1}]
      script: [{at: 0s, request: {name: x, grid: g-1, slots: 4, duration: 10m}}]
      expect: [{request: x, outcome: completed, messages: [demand, permission]}]
      """;

  @TempDir Path folder;

  /** Each job's id, submission, width and outcome. */
  private static List<String> jobs(Path results) throws IOException {
    return Files.readAllLines(results.resolve("jobs.csv")).stream()
        .map(row -> row.split(","))
        .map(cells -> String.join(",", cells[0], cells[3], cells[6], cells[8]))
        .toList();
  }

  @Test
  void aRunThatLosesItsOldestNodeHasEveryJobOnceAtItsOwnTime() throws IOException {
    Path scenario = Files.writeString(folder.resolve("ring.yaml"), SCENARIO);
    Path out = folder.resolve("load");
    Invocation.of("run", scenario, "--out", folder.resolve("run")).succeeded();

    Invocation load =
        intergrid(
            folder, "load", scenario, "--speed", 200, "--nodes", 3, "--kill", "1@10m", "--kill",
            "2@10d", "--out", out);

    assertThat(load.succeeded().out())
        .contains("Audit: clean. Expectations met: 1 of 1.", "Node 1 died at");
    assertThat(load.err()).contains("node 2 was not killed at 10d");
    assertThat(jobs(out)).containsExactlyInAnyOrderElementsOf(jobs(folder.resolve("run")));
    JsonNode summary = JsonMapper.shared().readTree(out.resolve("summary.json"));
    JsonNode live = summary.path("live");
    assertThat(live.path("grants").asInt()).isGreaterThanOrEqualTo(91);
    assertThat(live.path("grants_per_second").asDouble() * live.path("seconds").asDouble())
        .isCloseTo(live.path("grants").asDouble(), withinPercentage(1));
    assertThat(live.path("grant_p99").asDouble())
        .isGreaterThanOrEqualTo(live.path("grant_p50").asDouble());
    assertThat(live.at("/deaths/0/at").asDouble()).isGreaterThanOrEqualTo(599);
    assertThat(summary.at("/nodes/0/left")).isEqualTo(live.at("/deaths/0/died"));
    assertThat(summary.at("/nodes/1/messages_from_other_nodes").asLong()).isPositive();
    assertThat(out.resolve("cluster.json")).content().contains("pid");
    assertThat(Journal.existsIn(out.resolve("server/journal"))).isFalse();
    assertThat(Invocation.of("explain", out, "x").out())
        .contains("x completed", "from the live actors");
    assertThat(Invocation.of("messages", out).err()).contains("from the live actors");
  }

  @Test
  void aRunThatAPolicyLeavesStuckEndsAndSaysSo() throws IOException {
    String idle =
        Files.readString(Checkout.ROOT.resolve("examples/programs/easy.py"))
            .replace("else schedule(request)", "else {}");
    Path program = Files.writeString(folder.resolve("idle.py"), idle);
    Path scenario =
        Files.writeString(
            folder.resolve("stuck.yaml"),
            """
        grids:
          - name: g
            sites: [{name: s, slots: 4, provisioning: none, scheduler: python-easy, workload: {model: poisson, jobs: 2, slots: 1, mean-gap: 1s}}]
          - name: renews-its-estimate
            sites: [{name: s, slots: 4, provisioning: {policy: estimates, period: 1m}}]
        """);

    Invocation load =
        intergrid(
            folder,
            "load",
            scenario,
            "--speed",
            100,
            "--policy-program",
            Python.command() + " '" + program + "'",
            "--out",
            folder.resolve("out"));

    assertThat(load.status()).isEqualTo(1);
    assertThat(load.err()).contains("the run is stuck", "g/s#2 never ended at g/s");
  }

  @Test
  void itRefusesWhatItCannotDoBeforeItStarts() throws IOException {
    Path scenario = Files.writeString(folder.resolve("ring.yaml"), SCENARIO);
    Path out = folder.resolve("out");
    try (Journal journal = Journal.open(null, out.resolve("server/journal"))) {
      journal.putNote("live/charter", new byte[0]);
    }

    assertThat(Invocation.of("load", scenario, "--speed", 9, "--out", out).err())
        .contains("is a deployment's");
    assertThat(Invocation.of("load", scenario, "--speed", 0).err()).contains("--speed: must be");
    assertThat(Invocation.of("load", scenario, "--speed", 9, "--kill", "1@1m").err())
        .contains("--nodes 2 or more");
    assertThat(Invocation.of("load", scenario, "--speed", 9, "--nodes", 2, "--kill", "3@1m").err())
        .contains("no node 3");
    assertThat(Invocation.of("load", scenario, "--speed", 9, "--kill", "soon").err())
        .contains("as in 2@30m");
    assertThat(Invocation.of("report", "--data", folder, "--out", out).err())
        .contains("no journal here");
    assertThat(Invocation.of("report", "--data", out.resolve("server"), "--out", out).err())
        .contains("no history yet");
  }
}
