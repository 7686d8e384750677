package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps whose senders are on different nodes, and expectations on what those send. */
@Tag("slow")
class MessageStepsIT {
  private static final String SCENARIO =
      """
      grids:
        - {name: a}
        - {name: g, count: 3, sites: [{name: s, slots: 8}], workload: {model: poisson, jobs: 20, load: 1, slots: 8}}
      peering: [{topology: mesh}]
      script:
        - {at: 0s, request: {name: x, grid: a, slots: 8, duration: 1h}}
        - {at: 0s, drop: {kind: quote, count: 4}}
        - {at: 1h, delay: {kind: permission, by: 1m, count: 3}}
        - {at: 1h, duplicate: {kind: release, count: 5}}
        - {at: 1h, drop: {kind: claim}}
      expect:
        - {request: x, messages: [offer, quote, permission]}
        - {request: x, messages: [release, demand]}
      """;

  @TempDir Path folder;

  @Test
  void aClusterGivesTheResultsAndTheVerdictOfOneProcess() throws Exception {
    Path file = Files.writeString(folder.resolve("steps.yaml"), SCENARIO);
    RunFolder one = new RunFolder(folder.resolve("one"));
    RunFolder three = new RunFolder(folder.resolve("three"));
    CommandProcess.run(1, folder, List.of("run", file, "--out", one));
    assertThat(CommandProcess.run(1, folder, List.of("run", file, "--out", three, "--nodes", 3)))
        .contains("steps.yaml:10: warning: this drop step took nothing");
    three.assertSameAs(one);
    assertThat(three.summary().at("/expectations/unmet"))
        .hasSize(1)
        .isEqualTo(one.summary().at("/expectations/unmet"));
    assertThat(CommandProcess.run(1, folder, List.of("test", file, "--nodes", 1)))
        .contains("no demand followed [release]", "took nothing", "0 passed, 1 failed.");
  }
}
