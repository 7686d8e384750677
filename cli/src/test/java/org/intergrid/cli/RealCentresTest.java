package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real schedulers' logs, from init and run alone. It prints the scores of the validation page. */
class RealCentresTest {
  @TempDir Path folder;

  private record Scores(double meanError, double userError, double correlation) {}

  private Scores score(String title, Path log, Object... flags) throws IOException {
    List<Object> words = new ArrayList<>(List.of("init", "--from-trace", log));
    words.addAll(List.of(flags));
    Path scenario = folder.resolve("s.yaml");
    Files.writeString(scenario, Invocation.of(words.toArray()).succeeded().out());
    Invocation.of("run", scenario, "--out", folder.resolve("out")).succeeded();
    JsonNode summary = new JsonMapper().readTree(folder.resolve("out/summary.json"));
    JsonNode site = summary.get("fidelity").iterator().next();
    assertThat(site.get("jobs")).isEqualTo(summary.at("/jobs/submitted"));
    Scores scores =
        new Scores(
            site.get("mean_wait_error").asDouble(),
            site.get("user_error").asDouble(),
            site.get("correlation").asDouble());
    System.out.printf(
        Locale.ROOT,
        "validation: %s: %,d jobs, mean wait %+.0f%%, by user %.0f%%, r %.2f%n",
        title,
        site.get("jobs").asInt(),
        100 * scores.meanError(),
        100 * scores.userError(),
        scores.correlation());
    return scores;
  }

  @Test
  void theRecordedClustersWaitAsTheyDidUnderSlurm() throws IOException {
    List<Scores> all = new ArrayList<>();
    for (String name : List.of("nodes", "fairshare", "limits")) {
      Path files = Checkout.ROOT.resolve("examples/slurm").resolve(name);
      all.add(
          score(
              name,
              files.resolve("sacct.txt"),
              "--slurm-conf",
              files.resolve("slurm.conf"),
              "--associations",
              files.resolve("associations.txt"),
              "--qos",
              files.resolve("qos.txt")));
    }
    assertThat(all.stream().mapToDouble(one -> Math.abs(one.meanError())).sum() / 3)
        .isLessThan(0.15);
    assertThat(all.stream().mapToDouble(Scores::userError).sum() / 3).isLessThan(0.2);
    assertThat(all.stream().mapToDouble(Scores::correlation).sum() / 3).isGreaterThan(0.8);
  }

  @Test
  void theUbMicroClusterIsCloseAndCloserWithTheConstraintsThatItsLogLacks() throws IOException {
    Path log = PublicData.file("sacct/ub-micro-cluster.txt");
    Path conf = PublicData.file("ub-micro/slurm.conf");
    Scores plain = score("UB micro", log, "--slurm-conf", conf);
    Scores joined = score("UB micro, with constraints", withConstraints(log), "--slurm-conf", conf);

    assertThat(plain.meanError()).isBetween(-0.25, 0.25);
    assertThat(plain.correlation()).isGreaterThan(0.6);
    assertThat(joined.meanError()).isBetween(-0.25, 0.25);
    assertThat(joined.correlation()).isGreaterThan(plain.correlation());
  }

  private Path withConstraints(Path log) throws IOException {
    List<String> requests = Files.readAllLines(PublicData.file("ub-micro/requests.csv"));
    List<String> header = List.of(requests.get(0).split(";", -1));
    Map<String, String> byJob = new HashMap<>(Map.of("JobID", "Constraints"));
    for (String request : requests) {
      String[] cells = request.split(";", -1);
      byJob.put(cells[header.indexOf("job_id")], cells[header.indexOf("constraint")]);
    }
    return Files.write(
        folder.resolve("joined.txt"),
        Files.readAllLines(log).stream()
            .map(line -> line + "|" + byJob.get(line.substring(0, line.indexOf('|'))))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "csv/alcf-theta.csv, -0.48, 0.51, 0.22",
    "swf/UniLu-Gaia-2014-1.swf, -0.79, 0.86, 0.09",
    "swf/KTH-SP2-1996-2.swf, -0.55, 0.65, 0.36"
  })
  void aLogWithNoConfigurationScoresWhatThePageSays(
      String name, double meanError, double userError, double correlation) throws IOException {
    String theta =
        "--mapping=id=job,submit=submit_time,wait=wait_time,run=run_time,estimate=wall_time,slots=node_num,user=user";
    Path log = PublicData.file(name);
    Scores scores = name.endsWith(".csv") ? score(name, log, theta) : score(name, log);

    assertThat(scores.meanError()).isCloseTo(meanError, within(0.01));
    assertThat(scores.userError()).isCloseTo(userError, within(0.01));
    assertThat(scores.correlation()).isCloseTo(correlation, within(0.01));
  }
}
