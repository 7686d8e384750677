package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.CsvFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Logs as people have them, through {@code trace}, {@code init} and {@code run}. */
class AwkwardLogsTest {
  private static final JsonMapper JSON = new JsonMapper();
  private static final Path LOGS = Checkout.ROOT.resolve("cli/src/test/resources/logs");

  @TempDir Path folder;

  private Invocation run(String yaml) throws IOException {
    return Invocation.of(
            "run",
            Files.writeString(folder.resolve("s.yaml"), yaml),
            "--out",
            folder.resolve("out"))
        .succeeded();
  }

  private Invocation replay(String log, int slots, String more) throws IOException {
    return run(
        "grids: [{name: g, sites: [{name: s, slots: %d, workload: {trace: '%s'%s}}]}]"
            .formatted(slots, LOGS.resolve(log), more));
  }

  private List<Double> starts() throws IOException {
    return CsvFile.rows(folder.resolve("out/jobs.csv")).stream()
        .map(job -> Double.valueOf(job.get("start")))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      eligible.txt, 3, 12, 0, 4
      joined-exports.txt, 3, 60, 40, 8
      two-clusters.txt, 3, 24, 19, 8 8
      never-ran.txt, 3, 28, 60, 4 4
      suspended.txt, 2, 32, 0, 8
      clocks-go-back.txt, 2, 4, 10, 4
      steps-without-ids.txt, 1, 4, 0, 4
      fixed-width.txt, 3, 60, 40, 8
      sacct.json, 3, 60, 40, 8
      pandas-durations.csv, 3, 60, 40, 8
      batsim.json, 2, 6, 0, 4
      """)
  void givesTheRightJobsAndSites(
      String name, int jobs, int slotHours, int waitMinutes, String sites) throws IOException {
    Path log = LOGS.resolve(name);
    JsonNode facts =
        JSON.readTree(
            Invocation.of("trace", log, "--json", "--time-zone", "Europe/Paris").succeeded().out());
    String yaml =
        Invocation.of("init", "--time-zone", "Europe/Paris", "--from-trace", log).succeeded().out();
    run(yaml);

    assertThat(facts.get("slot_seconds").asInt()).isEqualTo(slotHours * 3600);
    assertThat(facts.get("mean_logged_wait").asInt(0) / 60).isEqualTo(waitMinutes);
    assertThat(
            Pattern.compile(" slots: (\\d+)").matcher(yaml).results().map(slots -> slots.group(1)))
        .containsExactly(sites.split(" "));
    assertThat(starts()).hasSize(jobs);
  }

  @Test
  void aChainRunsInTurnOnAWideSite() throws IOException {
    replay("eligible.txt", 12, "");

    assertThat(starts()).containsExactly(0.0, 3600.0, 7200.0);
  }

  @Test
  void thePartsOfAHeterogeneousJobStartTogether() throws IOException {
    replay("heterogeneous.txt", 8, "");

    assertThat(starts()).containsExactly(0.0, 3600.0, 3600.0);
  }

  @Test
  void aJobFromLongBeforeTheRestIsPointedOut() throws IOException {
    assertThat(replay("one-old-job.txt", 16, ", load: 0.7").err())
        .contains(
            "one job precedes the rest of the log by 3 months", "'origin: 2024-01-01T00:00:00Z'");
    assertThat(replay("one-old-job.txt", 16, ", load: 0.7, origin: 2024-01-01T00:00:00Z").err())
        .doesNotContain("precede");
  }

  @Test
  void initHandsOnTheMappingAndTheDateOrder() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("jobs.csv"), "Queued at;took;n\n01/02/2024;1.5;2\n02/02/2024;1;2\n");
    run(
        Invocation.of(
                "init",
                "--mapping",
                "submit=Queued at,run=took in hours,slots=n",
                "--date-order",
                "day-first",
                "--from-trace",
                log)
            .succeeded()
            .out());

    assertThat(starts()).containsExactly(0.0, 86_400.0);
  }
}
