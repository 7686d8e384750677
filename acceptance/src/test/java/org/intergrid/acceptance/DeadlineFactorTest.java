package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.explain.Explanation;
import org.intergrid.sim.report.SummaryTable;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Deadlines that follow from estimates, and how many are missed. */
class DeadlineFactorTest {
  /** Each job needs the one slot: number, submit, run time, estimate. */
  private static final String LOG =
      job(1, 0, 100, 100) + job(2, 10, 100, 100) + job(3, 20, 50, 100) + job(4, 30, 10, 10);

  @TempDir Path folder;

  private static String job(int number, int submit, int run, int estimate) {
    return "%d %d -1 %d 1 -1 -1 1 %d -1 1 1 1 1 1 1 -1 -1\n"
        .formatted(number, submit, run, estimate);
  }

  private Summary run(String yaml) throws IOException {
    Files.writeString(folder.resolve("log.swf"), LOG);
    Path file = Files.writeString(folder.resolve("due.yaml"), yaml);
    Summary summary =
        Simulation.of(ScenarioBuilder.fromFile(file).build()).run(folder.resolve("out"));
    assertThat(summary.violationCount()).isZero();
    return summary;
  }

  private Map<String, JobEnded> rows() {
    Map<String, JobEnded> rows = new TreeMap<>();
    ResultFolder.open(folder.resolve("out")).jobs(job -> rows.put(job.getId(), job));
    return rows;
  }

  private static void assertMissed(Group group, double count, double share) {
    assertThat(group.metric(Metric.MISSED_DEADLINES)).hasValue(count);
    assertThat(group.metric(Metric.MISSED_DEADLINE_SHARE)).hasValue(share);
  }

  @Test
  void aRequestThatCannotEndInTimeIsRejectedAndMissesIt() throws IOException {
    Summary summary =
        run(
            "grids: [{name: a, sites: [{name: s, slots: 1}], workload: {trace: log.swf, deadline-factor: 2}}]");
    assertThat(rows().values())
        .extracting(JobEnded::getDeadlineMs, JobEnded::getReason)
        .containsExactly(
            tuple(200_000L, ""),
            tuple(210_000L, ""),
            tuple(220_000L, "cannot finish by its deadline"),
            tuple(50_000L, "cannot finish by its deadline"));
    assertMissed(summary.all(), 2, 0.5);
    assertThat(SummaryTable.of(summary)).contains("Missed deadlines: 2, or 50.0%.");
    assertThat(folder.resolve("out/summary.json")).content().contains("\"missed_deadline_share\"");
  }

  @Test
  void aLocalJobRunsAllTheSameAndMayEndLate() throws IOException {
    Summary summary =
        run(
            "grids: [{name: a, sites: [{name: s, slots: 1, workload: {trace: log.swf, deadline-factor: 1.9}}]}]");
    // They end at 100, 200, 250 and 260. The second is due at just 200.
    assertThat(summary.all().count(Outcome.COMPLETED)).isEqualTo(4);
    assertMissed(summary.groupsOf("site").get("a/s"), 2, 0.5);
    assertThat(Explanation.of(ResultFolder.open(folder.resolve("out")), "a/s#3").facts())
        .contains("40s before its end");
  }

  @Test
  void anOverflowedJobTakesItsDeadlineAlongWithoutBeingBoundByIt() throws IOException {
    Summary summary =
        run(
            """
        grids:
          - name: a
            sites:
              - {name: s, slots: 1, overflow-after: 15s, workload: {trace: log.swf, deadline-factor: 2}}
              - {name: t, slots: 8}
        """);
    assertThat(rows().get("a/s#4").getDeadlineMs()).isEqualTo(50_000);
    assertThat(rows().get("a/s#4").getEndMs()).isBetween(55_000L, 56_000L);
    assertMissed(summary.all(), 1, 0.25);
  }

  @Test
  void onlyWorkThatHasADeadlineAndIsStillWantedCounts() throws IOException {
    Summary summary =
        run(
            """
        grids: [{name: a, sites: [{name: s, slots: 8}]}]
        script:
          - {at: 0, request: {name: none, slots: 1, duration: 1h}}
          - {at: 0, request: {name: met, slots: 1, duration: 1h, deadline: 2h}}
          - {at: 0, request: {name: extended, slots: 1, duration: 1h, deadline: 2h}}
          - {at: 0, request: {name: unwanted, slots: 1, duration: 1h, deadline: 2h}}
          - {at: 10m, extend: {request: extended, by: 2h}}
          - {at: 10m, destroy: {request: unwanted}}
        """);
    assertMissed(summary.all(), 1, 0.5);
    assertThat(summary.groupsOf("kind").get("local").metric(Metric.MISSED_DEADLINE_SHARE))
        .isEmpty();
  }

  @Test
  void aModelsDeadlinesFollowItsEstimates() throws IOException {
    run(
        "grids: [{name: a, sites: [{name: s, slots: 32}], workload: {model: lublin, jobs: 20, overestimate: 2, deadline-factor: 3}}]");
    assertThat(rows().values())
        .hasSize(20)
        .allSatisfy(
            job ->
                assertThat(job.getDeadlineMs())
                    .isEqualTo(job.getSubmitMs() + 3 * job.getEstimateMs()));
  }

  @Test
  void aFactorOfZeroIsRefused() {
    assertThatThrownBy(
            () -> run("grids: [{name: a, workload: {trace: log.swf, deadline-factor: 0}}]"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("deadline-factor: must be more than 0");
  }
}
