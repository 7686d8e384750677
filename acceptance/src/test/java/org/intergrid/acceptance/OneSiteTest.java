package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edges of local scheduling that other simulators have got wrong. */
class OneSiteTest {
  @TempDir Path folder;

  /** Each job is "submit,slots,run" or "submit,slots,run,estimate". */
  private static RecordedRun site(String scheduler, int slots, String jobs) {
    RecordedRun recorded =
        RecordedRun.of(
            "grids: [{name: g, sites: [{name: s, slots: %d, scheduler: %s, provisioning: none}]}]"
                .formatted(slots, scheduler));
    int number = 0;
    for (String job : jobs.split(" ")) {
      double[] field = Arrays.stream(job.split(",")).mapToDouble(Double::parseDouble).toArray();
      recorded.job(
          "g/s", "j" + number++, field[0], (int) field[1], field[2], field[field.length - 1]);
    }
    return recorded.run();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          real run times are unseen       | easy         | 4 | 0,3,100 1,4,10 2,1,20,200          | 0 100 110
          no gap between jobs             | easy         | 4 | 0,4,100 0,4,50                     | 0 100
          EASY delays the third           | easy         | 4 | 0,3,100 1,2,100 2,4,100 3,1,300    | 0 100 303 3
          conservative does not           | conservative | 4 | 0,3,100 1,2,100 2,4,100 3,1,300    | 0 100 200 300
          nor does FCFS                   | fcfs         | 4 | 0,3,100 1,2,100 2,4,100 3,1,300    | 0 100 200 300
          a spare is spent once           | easy         | 6 | 0,4,100 1,5,100 2,1,500 2,1,500    | 0 100 2 200
          a job of no length needs slots  | easy         | 1 | 0,1,100 1,1,0 2,1,5                | 0 100 100
          and so under conservative       | conservative | 1 | 0,1,100 1,1,0 2,1,5                | 0 100 100
          an early end moves the queue up | conservative | 2 | 0,2,10,100 1,2,10,100 2,1,10       | 0 10 20
          """)
  void startsAreExact(String name, String scheduler, int slots, String jobs, String starts) {
    RecordedRun recorded = site(scheduler, slots, jobs);
    String[] expected = starts.split(" ");
    for (int i = 0; i < expected.length; i++) {
      assertThat(recorded.start("j" + i))
          .as("job %d", i)
          .isEqualTo(Double.parseDouble(expected[i]));
    }
  }

  @Test
  void aJobWiderThanTheSiteIsRejectedAtOnceAndBlocksNobody() {
    RecordedRun recorded = site("fcfs", 4, "0,8,10 1,1,10");
    assertThat(recorded.outcome("j0")).isEqualTo(Outcome.REJECTED);
    assertThat(recorded.end("j0").getReason()).contains("more slots");
    assertThat(List.of(recorded.finish("j0"), recorded.start("j1"), recorded.finish("j1")))
        .containsExactly(0.0, 1.0, 11.0);
  }

  @Test
  void aFullSiteHasUtilisationOne() throws IOException {
    assertThat(replay("easy", 4, "0 4 100 100", "0 4 50 50").metric(Metric.UTILISATION))
        .hasValue(1);
  }

  @Test
  void fractionsOfASecondDoNotDrift() throws IOException {
    assertThat(
            replay("easy", 1, Collections.nCopies(1000, "0 1 0.6 0.6").toArray(String[]::new))
                .metric(Metric.MAKESPAN))
        .hasValue(600);
  }

  @Test
  void aHugeEstimateDoesNotOverflow() {
    RecordedRun recorded = site("conservative", 1, "10,1,432000,9223372036854775807 11,1,10");
    assertThat(recorded.start("j1")).isEqualTo(432010);
  }

  @Test
  void meansAreOverCompletedJobs() throws IOException {
    Group all = replay("easy", 4, "1000 4 100 100", "1000 4 100 100", "1000 8 100 100");
    assertThat(all.metric(Metric.MAKESPAN)).hasValue(200);
    assertThat(all.metric(Metric.MEAN_WAIT)).hasValue(50);
    assertThat(all.metric(Metric.AWRT)).hasValue(150);
    assertThat(all.count(Outcome.REJECTED)).isEqualTo(1);
    assertThat(replay("easy", 4, "1000 8 100 100").metric(Metric.MEAN_WAIT)).isEmpty();
  }

  /** Each job is "submit slots run estimate". */
  private Group replay(String scheduler, int slots, String... jobs) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String job : jobs) {
      String[] field = job.split(" ");
      lines.add(
          "%d %s -1 %s %s -1 -1 %s %s -1 1 1 1 -1 1 -1 -1 -1"
              .formatted(lines.size() + 1, field[0], field[2], field[1], field[1], field[3]));
    }
    Files.write(folder.resolve("jobs.swf"), lines);
    String yaml =
        "grids: [{name: g, sites: [{name: s, slots: %d, scheduler: %s, provisioning: none, workload: {trace: jobs.swf}}]}]"
            .formatted(slots, scheduler);
    return Simulation.of(ScenarioBuilder.fromText(yaml, "one-site", folder).build()).run().all();
  }
}
