package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A run's memory depends on its live work, and not on how many jobs have ended. */
@Tag("slow")
class SteadyHeapTest {
  private static final int SITES = 500;
  private static final int JOBS_PER_SITE = 1000;

  /** Runs a scenario into a folder, in a JVM whose heap the test chooses. */
  static final class Child {
    public static void main(String[] arguments) {
      Simulation.of(ScenarioBuilder.fromFile(Path.of(arguments[0])).build())
          .run(Path.of(arguments[1]));
    }
  }

  // Keeping so much as each job's id would take more than the whole heap.
  @Test
  void halfAMillionJobsOnOneSlotSitesFitInASmallHeap(@TempDir Path folder)
      throws IOException, InterruptedException {
    Files.write(
        folder.resolve("steady.swf"),
        IntStream.range(0, JOBS_PER_SITE)
            .mapToObj(k -> (k + 1) + " " + 10 * k + " -1 5 1 -1 -1 1 5 -1 1 1 1 -1 1 1 -1 -1")
            .toList());
    Files.writeString(
        folder.resolve("steady.yaml"),
        """
        name: steady
        grids:
          - name: g
            sites:
              - {name: s, count: 500, slots: 1, provisioning: none, workload: {trace: steady.swf}}
        """);
    Path log = folder.resolve("log");
    Process child =
        new ProcessBuilder(
                List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx28m",
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Child.class.getName(),
                    "steady.yaml",
                    "out"))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      child.destroyForcibly();
    }

    assertThat(child.exitValue()).as(Files.readString(log)).isZero();
    JsonNode summary = JsonMapper.shared().readTree(folder.resolve("out/summary.json"));
    assertThat(summary.at("/jobs/completed").asLong()).isEqualTo(SITES * JOBS_PER_SITE);
    assertThat(summary.at("/metrics/mean_wait").asDouble(-1)).isZero();
    assertThat(summary.at("/audit/violations").asLong(-1)).isZero();
    try (Stream<String> rows = Files.lines(folder.resolve("out/jobs.csv"))) {
      assertThat(rows.count()).isEqualTo(1 + SITES * JOBS_PER_SITE);
    }
  }
}
