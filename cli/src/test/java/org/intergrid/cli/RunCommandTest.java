package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  private static final String JOB = "1 0 -1 60 2 -1 -1 2 60 -1 1 1 -1 -1 -1 -1 -1 -1\n";

  @TempDir Path folder;
  private Path scenario;
  private Path out;

  @BeforeEach
  void writeScenario() throws IOException {
    out = folder.resolve("out");
    Files.writeString(folder.resolve("log.swf"), JOB + JOB.replaceFirst("1 0", "2 60"));
    scenario =
        Files.writeString(
            folder.resolve("s.yaml"),
            """
            grids:
              - name: g
                sites:
                  - {name: s, slots: 8, workload: {trace: log.swf}}
            script:
              - {at: 1h, request: {name: r, grid: g, slots: 4, duration: 1h}}
            expect:
              - {request: r, outcome: completed}
            alternatives:
              small: {grids.g.sites.s.slots: 2}
            """);
  }

  private Map<String, String> results() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> listed = Files.list(out)) {
      for (Path file : listed.toList()) {
        files.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return files;
  }

  @Test
  void anUnmetExpectationExitsWithOneAfterAWarning() {
    Invocation run = Invocation.of("run", scenario, "--out", out, "--alternative", "small");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains(scenario + ":6: warning: request 'r' fits nowhere", scenario + ":8: ");
  }

  @Test
  void badInputExitsWithTwoAndLeavesEarlierResultsUntouched() throws IOException {
    Invocation.of("run", scenario, "--out", out).succeeded();
    Map<String, String> before = results();

    Files.writeString(folder.resolve("log.swf"), JOB + JOB.replace(" 60 2", " sixty 2"));
    Invocation badTrace = Invocation.of("run", scenario, "--out", out);
    Files.writeString(scenario, Files.readString(scenario).replace("slots: 8", "slost: 8"));
    Invocation badKey = Invocation.of("run", scenario, "--out", out);

    assertThat(List.of(badTrace.status(), badKey.status())).containsOnly(2);
    assertThat(badTrace.err()).hasLineCount(1).contains("log.swf:2: ", "sixty");
    assertThat(badKey.err().strip())
        .isEqualTo(scenario + ":4: unknown key 'slost' in sites; did you mean 'slots'?");
    assertThat(results()).containsKey("jobs.csv").isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run | Missing required parameter",
        "run gone.yaml | gone.yaml: no such file",
        "run SCENARIO --seed x | --seed",
        "run SCENARIO --sed 1 | --seed",
        "run SCENARIO --alternative smal | did you mean",
        "run SCENARIO --plugin gone.jar | gone.jar: no such file",
        "run SCENARIO --plugin SCENARIO | not a jar",
        "chek | check"
      })
  void aMistakeOnTheCommandLineExitsWithTwo(String line, String cause) {
    Invocation run =
        Invocation.of(
            Stream.of(line.split(" ")).map(w -> w.equals("SCENARIO") ? scenario : w).toArray());

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause).doesNotContain("\tat ");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void checkShowsEachWorkloadsSpanAndLoad() {
    assertThat(Invocation.of("check", scenario).succeeded().out())
        .contains("s is valid: 1 grid, 1 site, 8 slots")
        .containsPattern("g/s +local +log.swf +2 +2 +0s +1m +0.50");
  }

  @Test
  void checkFindsAMistakeInAnAlternative() throws IOException {
    Files.writeString(scenario, Files.readString(scenario) + "  broken: {max-hop: 2}\n");
    Invocation check = Invocation.of("check", scenario);

    assertThat(check.status()).isEqualTo(2);
    assertThat(check.err()).startsWith(scenario + ":11: ").contains("alternative 'broken'");
  }

  @Test
  void theManualNamesEveryPolicyAndParameter() throws IOException {
    String manual =
        Files.readString(Checkout.ROOT.resolve("docs/reference/policies.md"))
            + Files.readString(Checkout.ROOT.resolve("docs/reference/drivers.md"))
            + Files.readString(Checkout.ROOT.resolve("docs/reference/agents.md"))
            + Files.readString(Checkout.ROOT.resolve("docs/reference/batch-systems.md"));
    List<String> names =
        Invocation.of("policies")
            .succeeded()
            .out()
            .lines()
            .filter(line -> line.startsWith(" "))
            .map(line -> line.strip().split("[ :]")[0])
            .toList();

    assertThat(names).contains("easy", "share", "none");
    assertThat(names).allSatisfy(name -> assertThat(manual).contains("`" + name + "`"));
  }

  @Test
  void theProgressBarEstimatesTheTimeLeft() {
    ProgressBar bar = new ProgressBar(new PrintWriter(new StringWriter()), "jobs", false);

    assertThat(bar.line(250, 1000, 30_000))
        .isEqualTo("[######------------------]  25%  250 of 1,000 jobs, 1m30s left");
    assertThat(bar.line(0, 1000, 30_000)).endsWith("0 of 1,000 jobs");
  }
}
