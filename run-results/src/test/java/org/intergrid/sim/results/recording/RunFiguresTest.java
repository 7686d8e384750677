package org.intergrid.sim.results.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.sim.results.recording.RecordedRuns.INFO;
import static org.intergrid.sim.results.recording.RecordedRuns.federation;
import static org.intergrid.sim.results.recording.RecordedRuns.json;
import static org.intergrid.sim.results.recording.RecordedRuns.summarise;
import static org.intergrid.sim.results.recording.RecordedRuns.write;

import java.nio.file.Path;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.report.SummaryTable;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Provenance;
import org.intergrid.sim.results.Reason;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The metrics and expectations that a run's events come to. */
class RunFiguresTest {
  @TempDir Path folder;

  private static double metric(Summary summary, String group, Metric metric) {
    return (group.equals("all") ? summary.all() : summary.groups().get(group))
        .metric(metric)
        .orElse(Double.NaN);
  }

  @Test
  void metricsBelongToTheSubmitterAndUtilisationToTheProvider() {
    Summary summary = summarise(INFO, federation());
    assertThat(summary.passed()).isTrue();
    assertThat(summary.groups().keySet())
        .containsExactly(
            "kind:local",
            "kind:request",
            "grid:a",
            "grid:b",
            "site:a/s",
            "site:b/s",
            "width:1",
            "width:2",
            "width:3-4",
            "width:9-16");
    assertThat(metric(summary, "all", Metric.MEAN_WAIT)).isEqualTo(24);
    assertThat(metric(summary, "all", Metric.MAKESPAN)).isEqualTo(400);
    assertThat(metric(summary, "all", Metric.UTILISATION)).isEqualTo(410.0 / 4000);
    assertThat(metric(summary, "all", Metric.REDIRECTED_SHARE)).isEqualTo(0.75);
    assertThat(metric(summary, "all", Metric.BORROWED_SHARE)).isEqualTo(300.0 / 410);
    assertThat(metric(summary, "kind:local", Metric.MEAN_BOUNDED_SLOWDOWN)).isEqualTo(5.5);
    assertThat(metric(summary, "kind:local", Metric.REDIRECTED_SHARE)).isNaN();
    assertThat(metric(summary, "kind:request", Metric.AWRT)).isEqualTo(101);
    assertThat(metric(summary, "grid:a", Metric.UTILISATION)).isEqualTo(110.0 / 1600);
    assertThat(metric(summary, "grid:b", Metric.UTILISATION)).isEqualTo(300.0 / 2400);
    assertThat(metric(summary, "grid:b", Metric.MEAN_WAIT)).isNaN();
    assertThat(summary.groups().get("site:a/s").submitted()).isEqualTo(2);
    assertThat(summary.trades()).containsExactly(new Trade("a", "b", 300, 1_000_000, 1_000_000));
    assertThat(summary.reasons())
        .containsExactly(new Reason(Outcome.REJECTED, "needs N slots, and the site has N", 1));
  }

  @Test
  void makespanRunsFromTheFirstSubmission() {
    Transcript run =
        new Transcript()
            .site("a/s", 4)
            .local("a/s#1", 4, 1000, 1000, 1100)
            .local("a/s#2", 4, 1000, 1100, 1200)
            .rejected("a/s#3", 8, 1000, "too wide");
    write(INFO, run, folder, false);
    JsonNode metrics = json(folder).get("metrics");
    assertThat(metrics.get("makespan").asDouble()).isEqualTo(200);
    assertThat(metrics.get("mean_wait").asDouble()).isEqualTo(50);
    assertThat(metrics.get("awrt").asDouble()).isEqualTo(150);
    assertThat(metrics.get("utilisation").asDouble()).isEqualTo(1);
    assertThat(json(folder).get("jobs").toString())
        .isEqualTo(
            "{\"submitted\":3,\"completed\":2,\"rejected\":1,\"timed_out\":0,\"cancelled\":0,"
                + "\"failed\":0}");
  }

  @Test
  void withNothingToAverageMetricsAreNull() {
    Transcript run = new Transcript().site("a/s", 4).rejected("a/s#3", 8, 1000, "too wide");
    assertThat(write(INFO, run, folder, false).passed()).isTrue();
    for (String key : List.of("mean_wait", "awrt", "mean_bounded_slowdown", "utilisation")) {
      assertThat(json(folder).get("metrics").get(key).isNull()).as(key).isTrue();
    }
  }

  @Test
  void measureLimitsTheMetricsButNotTheCounts() {
    RunInfo info = new RunInfo("test", 1, 99_000, 299_000, List.of(), Provenance.NONE);
    Summary summary = write(info, federation(), folder, false);
    assertThat(json(folder).at("/jobs/submitted").asInt()).isEqualTo(4);
    assertThat(json(folder).at("/measured/submitted").asInt()).isEqualTo(1);
    assertThat(metric(summary, "all", Metric.MEAN_WAIT)).isEqualTo(11);
    assertThat(metric(summary, "all", Metric.UTILISATION)).isEqualTo(100.0 / (10 * 200));
    assertThat(metric(summary, "all", Metric.REDIRECTED_SHARE)).isZero();
  }

  @Test
  void loggedWaitsAndFaultsAreCountedWhereTheyBelong() {
    Transcript run =
        federation()
            .local("a/s#3", 1, 0, 0, 1)
            .change(
                JobEnded.class,
                end ->
                    switch (end.getId()) {
                      case "a/s#1" -> end.toBuilder().setLoggedWaitMs(70_000).build();
                      case "away" -> end.toBuilder().setRetries(2).setWastedSlotMs(1500).build();
                      default -> end;
                    })
            .change(
                HoldReleased.class,
                e -> e.toBuilder().setViolation(e.getId().equals("away")).build());
    Summary summary = summarise(INFO, run);
    assertThat(metric(summary, "site:a/s", Metric.MEAN_LOGGED_WAIT)).isEqualTo(70);
    assertThat(metric(summary, "site:a/s", Metric.MEAN_WAIT_OF_LOGGED)).isEqualTo(50);
    assertThat(metric(summary, "grid:a", Metric.RETRIES)).isEqualTo(2);
    assertThat(metric(summary, "grid:a", Metric.WASTED_SLOT_SECONDS)).isEqualTo(1.5);
    assertThat(metric(summary, "grid:a", Metric.VIOLATED_PERMISSIONS)).isZero();
    assertThat(metric(summary, "grid:b", Metric.VIOLATED_PERMISSIONS)).isEqualTo(1);
    assertThat(SummaryTable.of(summary))
        .containsPattern("all +5 +4 +1 +0 +18s ")
        .containsPattern("site a/s +1m10s +50s")
        .contains("3 skipped: no size", "Retries: 2. Violated permissions: 1.", "Audit: clean.");
  }

  @Test
  void eachPartOfAnExpectationCanFail() {
    List<Expectation> expectations =
        List.of(
            new Expectation(
                "f:1", "away", Outcome.COMPLETED, 3, List.of("b/s"), 310_000L, 310_000L),
            new Expectation("f:2", "away", Outcome.TIMED_OUT, null, null, null, null),
            new Expectation("f:3", "away", null, 2, null, null, null),
            new Expectation("f:4", "away", null, null, List.of("a/s", "b/s"), null, null),
            new Expectation("f:5", "away", null, null, null, 310_001L, null),
            new Expectation("f:6", "away", null, null, null, null, 309_999L),
            new Expectation("f:7", "a/s#2", null, null, List.of(), null, 99_000L),
            new Expectation("f:8", "nobody", null, null, null, null, null));
    Summary summary =
        summarise(
            new RunInfo("test", 1, 0, Times.NEVER, expectations, Provenance.NONE), federation());
    assertThat(summary.passed()).isFalse();
    assertThat(summary.problems())
        .containsExactly(
            "f:2: expected away to be timed-out, but it was completed",
            "f:3: expected away to start with 2 slots, but it had 3",
            "f:4: expected away to hold [a/s, b/s], but it held [b/s]",
            "f:5: expected away to start at or after 310.001 s, but it started at 310 s",
            "f:6: expected away to start by 309.999 s, but it started at 310 s",
            "f:7: expected a/s#2 to start by 99 s, but it never started",
            "f:8: expected nobody to end, but no such request did");
  }
}
