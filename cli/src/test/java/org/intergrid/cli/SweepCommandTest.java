package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepCommandTest {
  @TempDir Path folder;
  private Path file;
  private Path out;

  @BeforeEach
  void writeScenario() throws IOException {
    out = folder.resolve("out");
    file =
        Files.writeString(
            folder.resolve("s.yaml"),
            """
            grids: [{name: g, sites: [{name: s, slots: 4}]}]
            script: [{at: 0s, request: {name: r, grid: g, slots: 4, duration: 1m}}]
            expect: [{request: r, outcome: completed}]
            alternatives: {plain: {}, "=slow": {grids.g.sites.s.boot-time: 1m}}
            """);
  }

  private Invocation sweep(Object... flags) {
    return Invocation.of(
        Stream.concat(Stream.of("sweep", file, "--out", out), Stream.of(flags)).toArray());
  }

  @Test
  void printsDifferencesAndWritesThreeFiles() {
    Invocation sweep =
        sweep("--seeds", 2, "--baseline", "plain", "--vary", "grids.*.sites.s.slots=4,8");

    assertThat(sweep.succeeded().out()).contains("against plain", "+1m").doesNotContain("±");
    assertThat(out.resolve("runs.csv"))
        .content()
        .startsWith("alternative,grids.*.sites.s.slots,seed,group,submitted,completed,")
        .contains("\n'=slow,8,2,grid:g,1,1,");
    assertThat(out.resolve("points.csv")).content().contains(",mean_wait_diff_low,");
    assertThat(out.resolve("report.html")).isNotEmptyFile();
    assertThat(sweep("--seeds", 3, "--resume").succeeded().out()).contains("Finished runs kept");
  }

  @Test
  void warnsOfAStepThatTookNothingAlsoInRunsThatItKeeps() throws IOException {
    Files.writeString(
        file,
        """
        grids: [{name: a}, {name: b, sites: [{name: s, slots: 4}]}]
        script:
          - {at: 0s, request: {name: r, grid: a, slots: 4, duration: 1m}}
          - {at: 0s, drop: {kind: quote}}
        alternatives: {peered: {peering: [{between: [a, b]}]}, alone: {}}
        """);

    assertThat(sweep("--seeds", 2).succeeded().err())
        .containsOnlyOnce("s.yaml:4: warning: this drop step took nothing")
        .contains("(in 2 of 4 runs, such as alone, seed 1)");
    assertThat(sweep("--seeds", 3, "--resume").succeeded().err()).contains("(in 3 of 6 runs");
  }

  @Test
  void anUnmetExpectationExitsWithOneAndKeepsTheResults() {
    Invocation sweep =
        sweep("--seeds", 1, "--vary", "grids.g.sites.s.slots=4,2", "--baseline", "4");

    assertThat(sweep.status()).isEqualTo(1);
    assertThat(sweep.err()).contains("plain, grids.g.sites.s.slots=2, seed 1: unmet-expectation");
    assertThat(sweep.out()).contains("! Completed counts differ");
    assertThat(out.resolve("points.csv")).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--seeds=0",
        "--seeds=1 --threads=0",
        "--seeds=1 --groups=sites",
        "--seeds=1 --baseline=none",
        "--seeds=1 --alternative=none",
        "--seeds=1 --vary=max-hop=1,2",
        "--seeds=1 --vary=max-hops=1 --vary=max-hops=2"
      })
  void badInputExitsWithTwoAndWritesNothing(String flags) {
    Invocation sweep = sweep((Object[]) flags.split(" "));

    assertThat(sweep.status()).isEqualTo(2);
    assertThat(sweep.err()).hasLineCount(1);
    assertThat(out).doesNotExist();
  }
}
