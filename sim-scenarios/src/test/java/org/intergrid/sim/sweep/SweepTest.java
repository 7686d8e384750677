package org.intergrid.sim.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.testing.CsvFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
  private static final String SCENARIO =
      """
      seed: 5
      grids:
        - name: drawn
          sites:
            - {name: s, slots: 2, provisioning: none, workload: {model: poisson, jobs: 50, mean-gap: 35m}}
        - name: logged
          sites:
            - {name: s, slots: 4, provisioning: none, workload: {trace: log.swf}}
      alternatives:
        small: {}
        large: {grids.drawn.sites.s.slots: 3}
      """;
  private static final String JOB = "1 0 -1 100 4 -1 -1 4 100 -1 1 1 1 1 1 1 -1 -1\n";

  @TempDir Path folder;
  private Path file;
  private Path out;
  private List<Path> plugins = List.of();

  /** A plug-in with a fault in it. */
  public static final class Broken implements AdmissionPolicy {
    @Override
    public String name() {
      return "broken";
    }

    @Override
    public String summary() {
      return "Throws.";
    }

    @Override
    public String refusal(Applicant applicant) {
      throw new IllegalStateException("planted");
    }
  }

  @BeforeEach
  void writeInputs() throws IOException {
    file = Files.writeString(folder.resolve("s.yaml"), SCENARIO);
    Files.writeString(folder.resolve("log.swf"), JOB + JOB);
    out = folder.resolve("out");
  }

  private SweepResults sweep(int seeds, String baseline, boolean resume, String... varied) {
    ScenarioSource source = new ScenarioSource(file, List.of(), null, null, plugins);
    return new Sweep(source, Arrays.stream(varied).map(Axis::parse).toList(), seeds, baseline)
        .run(out, resume, Workers.threads(2), (done, total) -> {});
  }

  /** The rows that have all these cells. */
  private List<Map<String, String>> rows(String name, String... cells) throws IOException {
    return CsvFile.rows(out.resolve(name)).stream()
        .filter(
            row ->
                Arrays.stream(cells)
                    .allMatch(c -> row.get(c.split("=")[0]).equals(c.split("=")[1])))
        .toList();
  }

  private double[] waits(String name, String column, String alternative) throws IOException {
    return rows(name, "group=grid:drawn", "alternative=" + alternative).stream()
        .mapToDouble(row -> Double.parseDouble(row.get(column)))
        .toArray();
  }

  private void writePlugin(String note) throws IOException {
    plugins = List.of(folder.resolve("plug-in.jar"));
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(plugins.get(0)))) {
      jar.putNextEntry(new ZipEntry("META-INF/services/" + AdmissionPolicy.class.getName()));
      jar.write((Broken.class.getName() + " # " + note).getBytes(UTF_8));
    }
  }

  @Test
  void eachRunIsTheRunOfItsAlternativeAndSeed() throws IOException {
    assertThat(sweep(2, null, false).passed()).isTrue();

    Simulation alone =
        Simulation.of(new ScenarioSource(file, List.of(), "large", 6L, List.of()).read());
    assertThat(waits("runs.csv", "mean_wait", "large")[1])
        .isEqualTo(RunResult.of(alone.run()).value("grid:drawn", Measure.MEAN_WAIT));
    assertThat(rows("runs.csv", "alternative=small", "seed=5"))
        .map(row -> row.get("group"))
        .containsExactly(
            "all",
            "grid:drawn",
            "grid:logged",
            "kind:local",
            "kind:request",
            "site:drawn/s",
            "site:logged/s",
            "width:1",
            "width:3-4",
            "user:logged/1");
  }

  @Test
  void newerMetricsFollowTheReleasedColumns() throws IOException {
    sweep(1, null, false);

    assertThat(Files.readAllLines(out.resolve("runs.csv")).get(0).split(","))
        .containsSubsequence(
            "violated_permissions",
            "status",
            "problem",
            "missed_deadlines",
            "missed_deadline_share",
            "p50_wait",
            "p95_wait",
            "p99_wait",
            "lent_slot_seconds",
            "borrowed_slot_seconds");
  }

  @Test
  void differencesArePairedBySeed() throws IOException {
    sweep(2, "small", false);

    double[] small = waits("runs.csv", "mean_wait", "small");
    double[] large = waits("runs.csv", "mean_wait", "large");
    double first = large[0] - small[0];
    double second = large[1] - small[1];
    double mean = (first + second) / 2;
    assertThat(waits("points.csv", "mean_wait_diff", "large")[0])
        .isNegative()
        .isCloseTo(mean, within(1e-6));
    // With one degree of freedom, t is the tangent of 0.475 pi.
    assertThat(waits("points.csv", "mean_wait_diff_high", "large")[0])
        .isCloseTo(mean + Math.tan(0.475 * Math.PI) * Math.abs(first - second) / 2, within(1e-3));
  }

  @Test
  void flagsDifferentCompletionsAndGivesNoIntervalWhereTheSeedChangesNothing() throws IOException {
    String key = "grids.logged.sites.s.slots";
    sweep(2, key + "=4", false, key + "=4,8,2");

    assertThat(rows("points.csv", key + "=8", "group=grid:logged").get(0))
        .containsEntry("mean_wait_diff", "-50")
        .containsEntry("mean_wait_low", "")
        .containsEntry("mean_wait_diff_low", "")
        .containsEntry("completed_differs", "false");
    assertThat(rows("points.csv", key + "=2", "group=grid:logged").get(0))
        .containsEntry("mean_wait", "")
        .containsEntry("completed_differs", "true");
  }

  @Test
  void resumingKeepsOnlyRunsWhoseInputsAreUnchanged() throws IOException {
    writePlugin("first");
    sweep(1, null, false);
    assertThat(sweep(2, null, true).kept()).isEqualTo(2);
    String resumed = Files.readString(out.resolve("points.csv"));
    assertThat(sweep(2, null, false).kept()).isZero();
    assertThat(out.resolve("points.csv")).hasContent(resumed);

    Files.writeString(file, SCENARIO.replace("slots: 3", "slots: 5"));
    assertThat(sweep(2, null, true).kept()).as("those of 'small'").isEqualTo(2);
    Files.writeString(folder.resolve("log.swf"), JOB + JOB.replace("100", "101"));
    assertThat(sweep(2, null, true).kept()).isZero();
    writePlugin("second");
    assertThat(sweep(2, null, true).kept()).isZero();
  }

  @Test
  void aTornRecordIsRunAgain() throws IOException {
    sweep(2, null, false);
    Path log = out.resolve(FinishedRuns.NAME);
    Files.write(log, Arrays.copyOf(Files.readAllBytes(log), (int) Files.size(log) - 20));

    assertThat(sweep(2, null, true).kept()).isEqualTo(3);
    assertThat(sweep(2, null, true).kept()).isEqualTo(4);
  }

  @Test
  void oneFailedRunLosesNoOther() throws IOException {
    writePlugin("");
    Files.writeString(
        file,
        """
        grids: [{name: g, sites: [{name: s, slots: 2}]}]
        script: [{at: 0s, request: {name: r, grid: g, slots: 1, duration: 1m}}]
        """);

    SweepResults results = sweep(1, null, false, "admission=broken,open");

    assertThat(results.finished()).isFalse();
    assertThat(results.problems())
        .singleElement()
        .asString()
        .contains("admission=broken, seed 1", "planted");
    assertThat(rows("runs.csv", "group=all"))
        .map(row -> row.get("status"))
        .containsExactly("error", "ok");
    assertThat(rows("points.csv", "group=all"))
        .map(row -> row.get("completed"))
        .containsExactly("", "1");
    assertThat(sweep(1, null, true, "admission=broken,open").kept()).isEqualTo(1);
  }

  @Test
  void aBadValueIsRefusedBeforeAnythingIsWritten() {
    assertThatThrownBy(() -> sweep(1, null, false, "max-hops=1,many")).isInstanceOf(BadInput.class);
    assertThat(out).doesNotExist();
  }

  @Test
  void aPackedExperimentRunsWhereItsFilesAreNot(@TempDir Path elsewhere) throws IOException {
    writePlugin("");
    Experiment here = new Experiment(file, plugins, List.of());
    SweepRun trial =
        SweepRun.fromBytes(new SweepRun("large", List.of("admission=broken"), 3).toBytes());
    RunResult expected = here.run(trial);
    byte[] packed = here.pack(true);
    for (Path input : List.of(file, folder.resolve("log.swf"), plugins.get(0))) {
      Files.delete(input);
    }

    assertThat(expected.status()).isEqualTo(RunResult.Status.OK);
    assertThat(Experiment.unpack(packed, elsewhere).run(trial).toBytes())
        .asString(UTF_8)
        .isEqualTo(new String(expected.toBytes(), UTF_8));
  }

  @Test
  void aWidthThatARunLacksCountsAsNoJobsThere() throws IOException {
    Files.writeString(
        file,
        """
        grids: [{name: g, sites: [{name: s, slots: 8}]}]
        script: [{at: 0s, request: {name: r, grid: g, slots: 1, duration: 1m}}]
        alternatives:
          narrow: {}
          wide: {script: [{at: 0s, request: {name: r, grid: g, slots: 8, duration: 1m}}]}
        """);
    sweep(1, "narrow", false);

    assertThat(rows("points.csv", "alternative=wide", "group=width:1").get(0))
        .containsEntry("submitted", "0")
        .containsEntry("completed_diff", "-1")
        .containsEntry("completed_differs", "true")
        .containsEntry("p95_wait", "");
    assertThat(rows("points.csv", "alternative=wide", "group=width:5-8").get(0))
        .containsEntry("completed_diff", "1");
  }

  private SweepResults resumeWith(String... sorts) {
    return new Sweep(
            new ScenarioSource(file, List.of(), null, null, plugins),
            List.of(),
            1,
            null,
            List.of(sorts))
        .run(out, true, Workers.threads(2), (done, total) -> {});
  }

  @Test
  void resumingRepeatsOnlyRunsThatLackTheGroupsWanted() throws IOException {
    resumeWith("grid");
    assertThat(rows("runs.csv", "alternative=small"))
        .map(row -> row.get("group"))
        .containsExactly("all", "grid:drawn", "grid:logged");
    assertThat(resumeWith("grid").kept()).isEqualTo(2);

    assertThat(resumeWith().kept()).isZero();
    assertThat(resumeWith("user").kept()).isEqualTo(2);
    assertThat(rows("points.csv", "alternative=small"))
        .map(row -> row.get("group"))
        .containsExactly("all", "user:logged/1");
  }

  @Test
  void sitesThatAreTooManyAreLeftOutUnlessNamed() {
    RunResult run = new Experiment(file, plugins, List.of()).run(new SweepRun(null, List.of(), 1));
    long runs = GroupChoice.MOST_ROWS / 2 + 1;

    assertThat(new GroupChoice(List.of(), runs - 1).unwanted(run)).isEmpty();
    assertThat(new GroupChoice(List.of(), runs).unwanted(run)).containsExactly("site");
    assertThat(new GroupChoice(List.of("site"), runs).unwanted(run)).doesNotContain("site");
  }

  @Test
  void theTerminalShowsEachGrid() {
    assertThat(SweepTable.of(sweep(1, "small", false)))
        .containsPattern("grid:drawn +large +50 .* -\\d")
        .containsPattern("grid:logged +small +2 .* 50s +baseline +1m35s");
  }
}
