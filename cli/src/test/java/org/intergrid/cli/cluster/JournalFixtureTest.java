package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.intergrid.cli.ScenarioModels;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.cluster.stepped.ClusterRun;
import org.intergrid.cluster.stepped.RunOutcome;
import org.intergrid.cluster.stepped.RunPlan;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.recording.RunRecorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A journal of the first format still gives the results that it gave then. */
class JournalFixtureTest {
  @TempDir Path then;
  @TempDir Path now;

  @Test
  void formatOneIsStillRead() throws IOException {
    unpack("format-1.zip");
    RunPlan.Subject any =
        new RunPlan.Subject(new ScenarioModels(), List.of(), List.of(), "later", Map.of());
    RunPlan plan = new RunPlan(any, ClusterOptions.local(0), then, null, Duration.ZERO, true);
    try (RunRecorder recorder = RunRecorder.toFolder(RunInfo.of("format-1", 1), now, false)) {
      RunOutcome outcome = ClusterRun.run(plan, recorder, notice -> {});
      assertThat(outcome.nodes()).hasSize(1);
      assertThat(
              recorder.finish(new HostReport(outcome.messages(), Map.of(), List.of())).problems())
          .isEmpty();
    }
    for (String name : List.of("jobs.csv", "leases.csv")) {
      // A later release may add columns at the end.
      assertThat(Files.readAllLines(now.resolve(name)))
          .hasSizeGreaterThan(10)
          .zipSatisfy(
              Files.readAllLines(then.resolve(name)),
              (row, old) -> assertThat(row).startsWith(old));
    }
  }

  private void unpack(String fixture) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream(fixture))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = then.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }
}
