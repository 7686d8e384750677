package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.report.SummaryTable;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.events.BookingMove;
import org.intergrid.sim.results.events.JobEnd;
import org.intergrid.sim.results.events.JobStart;
import org.intergrid.sim.results.events.JobSubmission;
import org.intergrid.sim.results.events.LeaseEnd;
import org.intergrid.sim.results.events.LeaseStart;
import org.intergrid.sim.results.events.MetricReport;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.results.events.RunStart;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.torture.Torture;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class ListenersTest {
  private static final String SMALL =
      "grids: [{name: g, sites: [{name: s, slots: 4, workload: {model: poisson, jobs: 9, load: 1}}]}]";

  @TempDir Path folder;

  /** Keeps all that it hears, and checks that each thing comes in its turn. */
  private static final class Minutes implements RunListener {
    final List<Object> all = new ArrayList<>();
    final Map<String, JobSubmission> live = new HashMap<>();
    final Map<String, JobStart> started = new HashMap<>();
    final List<LeaseStart> open = new ArrayList<>();
    long lastMs = Long.MIN_VALUE;

    private void note(long atMs, Object event) {
      assertThat(all.get(0)).isInstanceOf(RunStart.class);
      assertThat(atMs).isGreaterThanOrEqualTo(lastMs);
      lastMs = atMs;
      all.add(event);
    }

    <T> List<T> of(Class<T> type) {
      return all.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Override
    public void onRunStart(RunStart run) {
      all.add(run);
    }

    @Override
    public void onJobSubmission(JobSubmission job) {
      note(job.atMs(), job);
      assertThat(live.put(job.id(), job)).isNull();
    }

    @Override
    public void onJobStart(JobStart start) {
      note(start.atMs(), start);
      started.put(start.job().id(), start);
    }

    @Override
    public void onJobEnd(JobEnd end) {
      note(end.atMs(), end);
      assertThat(live.remove(end.job().id())).isSameAs(end.job());
      JobStart last = started.remove(end.job().id());
      if (end.outcome() == Outcome.COMPLETED || end.startMs() != Times.NEVER) {
        assertThat(last).extracting(JobStart::startMs).isEqualTo(end.startMs());
      }
    }

    @Override
    public void onLeaseStart(LeaseStart start) {
      note(start.atMs(), start);
      open.add(start);
    }

    @Override
    public void onLeaseEnd(LeaseEnd end) {
      note(end.atMs(), end);
      assertThat(open.remove(end.lease())).isTrue();
    }

    @Override
    public void onMove(BookingMove move) {
      note(move.atMs(), move);
      assertThat(live).containsKey(move.job().id());
      assertThat(move.toSites().isEmpty()).isEqualTo(move.toStartMs() == Times.NEVER);
    }
  }

  @Test
  void aJobsWaitIsThatOfTheMetricsThoughItWentOnFromACheckpoint() {
    Minutes heard = new Minutes();
    Scenario scenario =
        SampleScenarios.read(
            """
        grids: [{name: g, sites: [{name: s, slots: 4}]}]
        script:
          - {at: 0s, request: {name: x, slots: 4, duration: 10h, checkpoint: {every: 1h}}}
          - {at: 330m, fail: {site: g/s, for: 10m}}
        """);
    Summary summary = Simulation.of(scenario).withListener(heard).run();

    assertThat(heard.of(JobEnd.class).get(0).waitMs())
        .isBetween(40 * Times.MINUTE, 50 * Times.MINUTE)
        .isEqualTo(Math.round(summary.all().metric(Metric.MEAN_WAIT).orElseThrow() * Times.SECOND));
  }

  private Minutes heardAsInTheFiles(Scenario scenario) {
    Minutes heard = new Minutes();
    Simulation.of(scenario).withListener(heard).run(folder);

    List<List<Object>> jobs = new ArrayList<>();
    List<LeaseRow> leases = new ArrayList<>();
    ResultFolder results = ResultFolder.open(folder);
    results.jobs(
        row ->
            jobs.add(
                List.of(
                    row.getId(),
                    row.getGrid(),
                    row.getHomeSite(),
                    row.getUser(),
                    row.getSubmitMs(),
                    row.getSlotsRequested(),
                    row.getOutcome(),
                    row.getEndMs(),
                    row.getCost())));
    results.leases(leases::add);
    assertThat(heard.of(JobEnd.class))
        .as(scenario.name())
        .<List<Object>>map(
            end ->
                List.of(
                    end.job().id(),
                    end.job().grid(),
                    end.job().homeSite(),
                    end.job().user(),
                    end.job().submitMs(),
                    end.job().slots(),
                    end.outcome(),
                    end.endMs(),
                    end.cost()))
        .isEqualTo(jobs);
    assertThat(heard.of(LeaseEnd.class))
        .as(scenario.name())
        .map(
            end ->
                new LeaseRow(
                    end.lease().jobId(),
                    end.lease().site(),
                    end.lease().slots(),
                    end.lease().atMs(),
                    end.atMs(),
                    end.lease().via()))
        .containsExactlyElementsOf(leases);
    assertThat(heard.live).isEmpty();
    assertThat(heard.open).isEmpty();
    return heard;
  }

  @Test
  void inRandomFederationsTheEventsAgreeWithTheResultFiles() {
    Torture torture = new Torture(Policies.builtIn());
    List<BookingMove> moves = new ArrayList<>();
    for (int seed = 1; seed <= Integer.getInteger("seeds", 40); seed++) {
      moves.addAll(
          heardAsInTheFiles(ScenarioBuilder.fromText(torture.yaml(seed)).build())
              .of(BookingMove.class));
    }
    assertThat(moves).extracting(BookingMove::rebooked).contains(true, false);
  }

  @ParameterizedTest
  @CsvSource({"broker-ranks", "elastic", "faults"})
  void andInTheExamples(String name) {
    heardAsInTheFiles(
        ScenarioBuilder.fromFile(Checkout.ROOT.resolve("examples/" + name + ".yaml")).build());
  }

  @Test
  void aMoveSaysFromWhereAndWhenToWhereAndWhen() {
    Minutes heard =
        heardAsInTheFiles(
            ScenarioBuilder.fromText(
                    """
                    grids:
                      - {name: a, sites: [{name: s, slots: 4}]}
                      - {name: b, sites: [{name: s, slots: 4}]}
                    peering: [{topology: mesh}]
                    script:
                      - {at: 0s, request: {name: here, grid: a, slots: 4, duration: 5h}}
                      - {at: 0s, request: {name: there, grid: b, slots: 4, duration: 9h}}
                      - {at: 1m, request: {name: waiter, grid: a, slots: 4, duration: 1h}}
                      - {at: 1h, destroy: {request: there}}
                    """)
                .build());

    assertThat(heard.of(BookingMove.class))
        .singleElement()
        .satisfies(
            move -> {
              assertThat(
                      List.of(
                          move.job().id(),
                          move.gateway(),
                          move.rebooked(),
                          move.fromSites(),
                          move.toSites()))
                  .isEqualTo(List.of("waiter", "a", true, List.of("a/s"), List.of("b/s")));
              assertThat(move.fromStartMs() / Times.MINUTE).isEqualTo(5 * 60);
              assertThat(move.toStartMs() / Times.MINUTE).isEqualTo(60);
            });
  }

  private static class Counting implements RunListener {
    int ended;

    @Override
    public void onJobEnd(JobEnd end) {
      ended++;
    }

    @Override
    public void report(MetricReport metrics) {
      metrics.put("ended", ended);
      metrics.put("site:g/s", "third", 1.0 / 3);
      metrics.put("unknown", Double.NaN);
    }
  }

  @Test
  void metricsReachTheSummaryItsFileAndItsTableAndEachRunCountsAfresh() {
    Simulation simulation =
        Simulation.of(ScenarioBuilder.fromText(SMALL).listener(Counting::new).build());
    simulation.run();
    Summary summary = simulation.run(folder);

    assertThat(summary.customMetric("ended")).hasValue(9);
    assertThat(summary.customMetric("site:g/s", "third")).hasValue(1.0 / 3);
    assertThat(summary.customMetric("unknown")).isEmpty();
    assertThat(JsonMapper.shared().readTree(folder.resolve("summary.json")).get("custom_metrics"))
        .hasToString(
            "{\"all\":{\"ended\":9,\"unknown\":null},\"site:g/s\":{\"third\":0.333333333}}");
    assertThat(SummaryTable.of(summary)).containsPattern("ended +9 +-\nthird +- +0.3333\n");
  }

  @Test
  void aListenerThatThrowsStopsTheRunAndLeavesNoResults() {
    ArithmeticException thrown = new ArithmeticException("no jobs yet");
    RunListener broken =
        new RunListener() {
          @Override
          public void onJobStart(JobStart start) {
            throw thrown;
          }
        };
    Simulation simulation = Simulation.of(ScenarioBuilder.fromText(SMALL).build());

    assertThatThrownBy(() -> simulation.withListener(broken).run(folder))
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContainingAll("no jobs yet", "ListenersTest.java", "on JobStart[")
        .cause()
        .isSameAs(thrown);
    assertThat(folder.resolve("summary.json")).doesNotExist();
    assertThat(simulation.run().customMetrics()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "all, Long waits, 1, needs a name",
    "all, ended_low, 1, needs a name",
    "grid:h, x, 1, is for the group 'grid:h'",
    "all, x, Infinity, is infinite",
    "all, ended, 1, has already been given"
  })
  void aBadMetricIsRefused(String group, String name, double value, String problem) {
    RunListener listener =
        new Counting() {
          @Override
          public void report(MetricReport metrics) {
            super.report(metrics);
            metrics.put(group, name, value);
          }
        };

    assertThatThrownBy(
            Simulation.of(ScenarioBuilder.fromText(SMALL).build()).withListener(listener)::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("the metric '" + name + "' " + problem);
  }
}
