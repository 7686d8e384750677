package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.CsvFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the {@code slurm} scheduler to runs of a real Slurm, which examples/slurm describes. Each
 * case has a second run of the same submissions. The simulation is not shown what Slurm decided.
 */
class RecordedSlurmTest {
  private static final List<String> CASES = List.of("nodes", "fairshare", "limits");
  private static final Set<String> DECIDED = Set.of("Start", "End", "NodeList", "Priority");

  @TempDir Path folder;

  private Map<String, Double> simulatedWaits(Path files, List<Map<String, String>> log)
      throws IOException {
    List<String> columns =
        log.get(0).keySet().stream().filter(name -> !DECIDED.contains(name)).toList();
    List<String> lines = new ArrayList<>(List.of(String.join("|", columns)));
    log.forEach(row -> lines.add(columns.stream().map(row::get).collect(Collectors.joining("|"))));
    Path trace = Files.write(folder.resolve(files.getFileName() + ".txt"), lines);
    Invocation init =
        Invocation.of(
            "init",
            "--from-trace",
            trace,
            "--slurm-conf",
            files.resolve("slurm.conf"),
            "--associations",
            files.resolve("associations.txt"),
            "--qos",
            files.resolve("qos.txt"));
    Path scenario = Files.writeString(folder.resolve("s.yaml"), init.succeeded().out());
    Invocation.of("run", scenario, "--out", folder.resolve("out")).succeeded();
    return CsvFile.rows(folder.resolve("out/jobs.csv")).stream()
        .collect(
            Collectors.toMap(
                job -> job.get("id").replaceFirst(".*#", ""),
                job ->
                    Double.parseDouble(job.get("start")) - Double.parseDouble(job.get("submit"))));
  }

  /** Over the first runs, and over both. A single run scatters by about ten points. */
  @ParameterizedTest
  @ValueSource(ints = {3, 6})
  void waitsAreCloseToSlurmsOwn(int runs) throws IOException {
    double meanError = 0;
    double userError = 0;
    double correlation = 0;
    for (int run = 0; run < runs; run++) {
      String name = CASES.get(run % CASES.size());
      boolean secondRun = run >= CASES.size();
      Path files = Checkout.ROOT.resolve("examples/slurm").resolve(name);
      Path repeats = Checkout.ROOT.resolve("cli/src/test/resources/org/intergrid/cli/recorded");
      List<Map<String, String>> log =
          CsvFile.rows(
              secondRun ? repeats.resolve(name + "-repeat.txt") : files.resolve("sacct.txt"), '|');
      Map<String, Double> waits = simulatedWaits(files, log);
      double[] simulated = log.stream().mapToDouble(job -> waits.get(job.get("JobID"))).toArray();
      double[] logged = log.stream().mapToDouble(RecordedSlurmTest::loggedWait).toArray();
      Map<String, Double> byUser = new TreeMap<>();
      for (int i = 0; i < logged.length; i++) {
        byUser.merge(log.get(i).get("User"), simulated[i] - logged[i], Double::sum);
      }
      double total = Arrays.stream(logged).sum();
      meanError += Math.abs(Arrays.stream(simulated).sum() / total - 1) / runs;
      userError += byUser.values().stream().mapToDouble(Math::abs).sum() / total / runs;
      correlation +=
          covariance(simulated, logged)
              / Math.sqrt(covariance(simulated, simulated) * covariance(logged, logged))
              / runs;
    }
    assertThat(meanError).isLessThan(0.15);
    assertThat(userError).isLessThan(0.2);
    assertThat(correlation).isGreaterThan(0.8);
  }

  private static double loggedWait(Map<String, String> job) {
    return (double)
        Duration.between(
                LocalDateTime.parse(job.get("Eligible")), LocalDateTime.parse(job.get("Start")))
            .toSeconds();
  }

  private static double covariance(double[] a, double[] b) {
    double meanA = Arrays.stream(a).sum() / a.length;
    double meanB = Arrays.stream(b).sum() / b.length;
    return IntStream.range(0, a.length).mapToDouble(i -> (a[i] - meanA) * (b[i] - meanB)).sum();
  }
}
