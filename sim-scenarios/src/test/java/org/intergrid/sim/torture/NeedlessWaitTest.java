package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.intergrid.engine.Engine;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.report.SummaryTable;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.recording.RunRecorder;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The metric, with gateways that never rebook, so that there is waste to measure. */
class NeedlessWaitTest {
  private static Summary run(Scenario scenario) {
    try (RunRecorder recorder = RunRecorder.summaryOnly(Simulation.of(scenario).info())) {
      new Engine(IdleLender.neverRebooking(scenario), recorder).run();
      Summary summary = recorder.finish(HostReport.oneProcess(0, Map.of(), 0));
      assertThat(summary.violationCount()).isZero();
      return summary;
    }
  }

  private static double totalMinutes(Group group) {
    return group.metric(Metric.MEAN_NEEDLESS_WAIT).orElseThrow()
        * group.measured(Outcome.COMPLETED)
        / 60;
  }

  // The first look after b comes free is at 11m, and x starts at 540m.
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a lender is idle | 529 | ""
          home is idle | 529 | duration: 9h => duration: 11h, run-time: 10m && 10h, run-time: 10m => 9h
          no contract | 0 | between: [a, b] => borrower: b, lender: a
          no hops | 0 | {name: a, => {name: a, max-hops: 0,
          the contract is too small | 0 | [a, b] => [a, b], max-slots: 7
          the contract is just enough | 529 | [a, b] => [a, b], max-slots: 8
          the contract ends | 109 | script: => script:\\n  - {at: 2h, end-contract: {between: [a, b]}}
          the site is too narrow | 0 | t, slots: 8 => t, slots: 7 && b, slots: 8 => b, slots: 7
          min-slots fit | 529 | t, slots: 8 => t, slots: 7 && b, slots: 8 => b, slots: 7 && duration: 1h => duration: 1h, min-slots: 7
          the share is too small | 0 | {share: 100% => {share: 50% && b, slots: 8 => b, slots: 4
          the share of an estimate is too small | 0 | {share: 100%, policy: fixed-share => {share: 50%, policy: estimates && b, slots: 8 => b, slots: 4
          the wrong slot type | 0 | name: s, => name: s, slot-type: {cores: 2}, && duration: 1h => duration: 1h, needs: {cores: 2}
          another grid is needed | 0 | duration: 1h => duration: 1h, needs: {grids: [a]}
          the lender limits slots | 0 | {name: b, => {name: b, max-request-slots: 7, && b, slots: 8 => b, slots: 7
          the lender limits time | 0 | {name: b, => {name: b, max-request-duration: 10h, && duration: 1h => duration: 11h
          admission is unknown | 0 | {name: b, => {name: b, admission: {policy: quota, deny: eve},
          the price is too high | 0 | [a, b] => [a, b], price: 2 && duration: 1h => duration: 1h, max-price: 1
          the price will do | 529 | [a, b] => [a, b], price: 2 && duration: 1h => duration: 1h, max-price: 2, budget: 16
          the budget is too small | 0 | [a, b] => [a, b], price: 2 && duration: 1h => duration: 1h, budget: 15
          the grid's budget is too small | 0 | [a, b] => [a, b], price: 2 && {name: a, => {name: a, budget: 15,
          it starts at 5h | 240 | duration: 1h => duration: 1h, start-at: 5h
          the site is down for an hour | 469 | script: => script:\\n  - {at: 2h, fail: {site: b/t, for: 1h}}
          its own booking is no obstacle | 529 | between: [a, b] => borrower: b, lender: a && duration: 9h => duration: 9h, run-time: 10m && duration: 1h => duration: 10h, start-at: 2m
          the horizon is too short | 0 | {share: 100% => {horizon: 11h, share: 100% && duration: 1h => duration: 12h
          it would miss its deadline | 0 | name: t, => name: t, slot-type: {speed: 0.1}, && 10h, run-time: 10m => 1h, run-time: 1m && duration: 1h}} => duration: 1h, deadline: 10h5m}}
          it is not measured | 0 | script: => measure: {to: 30s}\\nscript:
          two waiters have the same slots once | 589 | duration: 1h}} => duration: 1h}}\\n  - {at: 2m, request: {name: y, grid: a, slots: 8, duration: 1h}} && 10h, run => 12h, run
          two narrow waiters have half each | 1058 | slots: 8, duration: 1h}} => slots: 4, duration: 1h}}\\n  - {at: 2m, request: {name: y, grid: a, slots: 4, duration: 1h}}
          a contract's room is given once | 529 | [a, b] => [a, b], max-slots: 4 && slots: 8, duration: 1h}} => slots: 4, duration: 1h}}\\n  - {at: 2m, request: {name: y, grid: a, slots: 4, duration: 1h}}
          two sites are too small apart | 0 | t, slots: 8 => t, count: 2, slots: 4 && 10m}} => 10m, placement: single-grid}}
          two sites will do together | 529 | t, slots: 8 => t, count: 2, slots: 4 && 10m}} => 10m, placement: single-grid}} && duration: 1h => duration: 1h, placement: single-grid
          """)
  void minutesOfNeedlessWait(String name, double minutes, String edits) {
    assertThat(totalMinutes(run(IdleLender.edited(edits)).all())).isCloseTo(minutes, within(1.5));
  }

  /** Another booking has b from 2h on, so x fits there only until its window would reach that. */
  @ParameterizedTest
  @CsvSource({"'', 70m, 50", "'boot-time: 5m,', 70m, 35", "'slot-type: {speed: 1.5},', 130m, 74"})
  void roomMustLastForTheWholeWindow(String site, String filled, double minutes) {
    Scenario scenario =
        IdleLender.edited(
            "name: t, => name: t, "
                + site
                + " && run-time: 10m}} => run-time: 10m}}\\n  - {at: 0s, request: {name: later,"
                + " grid: b, slots: 8, duration: 20h, start-at: 2h, needs: {grids: [b]}}}"
                + " && duration: 10h => duration: "
                + filled);
    assertThat(totalMinutes(run(scenario).all())).isCloseTo(minutes, within(1.5));
  }

  @ParameterizedTest
  @CsvSource({"2, 8, 479", "1, 8, 0", "2, 7, 0"})
  void reachIsWithinMaxHopsAndEveryContractOnTheWay(int hops, int firstLimit, double minutes) {
    String yaml =
        """
        name: two-hops
        max-hops: %d
        grids:
          - {name: a, sites: &site [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 1}}]}
          - {name: b, sites: *site}
          - {name: c, sites: *site}
        peering: [{between: [a, b], max-slots: %d}, {between: [b, c]}]
        script:
          - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 10h}}
          - {at: 0s, request: {name: fills-b, grid: b, slots: 8, duration: 10h}}
          - {at: 0s, request: {name: fills-c, grid: c, slots: 8, duration: 9h, run-time: 1h}}
          - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
        """
            .formatted(hops, firstLimit)
            .replace("share: 1", "share: 100%");
    assertThat(totalMinutes(run(ScenarioBuilder.fromText(yaml).build()).all()))
        .isCloseTo(minutes, within(1.5));
  }

  /** A line of a log, with times in minutes. */
  private static String job(int number, int submit, int slots, int run, int estimate) {
    return "%d %d -1 %d %d -1 -1 %d %d -1 1 1 1 -1 1 1 -1 -1\n"
        .formatted(number, 60 * submit, 60 * run, slots, slots, 60 * estimate);
  }

  /**
   * The second job of a overflows at 31m, is booked at c, and starts at home at 540m. Half of b is
   * idle from 60m, which is of no use if a job of b's own needs all of it at 100m.
   */
  @ParameterizedTest
  @CsvSource({"false, 480", "true, 0"})
  void anOverflowedJobMayHaveWhatLocalJobsAreNotPromised(
      boolean promised, double minutes, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.swf"), job(1, 0, 4, 540, 540) + job(2, 1, 4, 60, 60));
    Files.writeString(folder.resolve("c.swf"), job(1, 0, 4, 560, 560));
    String half = job(1, 0, 4, 60, promised ? 100 : 600);
    Files.writeString(
        folder.resolve("b.swf"),
        half
            + (promised
                ? job(2, 0, 4, 100, 100) + job(3, 1, 8, 600, 600)
                : job(2, 0, 4, 600, 600)));
    String yaml =
        """
        rebooking: false
        grids:
          - {name: a, sites: [{name: s, slots: 4, overflow-after: 30m, workload: {trace: a.swf}}]}
          - {name: b, sites: [{name: s, slots: 8, workload: {trace: b.swf}}]}
          - {name: c, sites: [{name: s, slots: 4, workload: {trace: c.swf}}]}
        peering: [{borrower: a, lender: b}, {borrower: a, lender: c}]
        """;
    Summary summary = run(ScenarioBuilder.fromText(yaml, "overflow.yaml", folder).build());
    assertThat(totalMinutes(summary.groupsOf("site").get("a/s"))).isCloseTo(minutes, within(1.5));
  }

  @Test
  void itBelongsToTheGroupsOfTheJobThatWaited() {
    Summary summary = run(IdleLender.edited(""));
    assertThat(totalMinutes(summary.groupsOf("grid").get("a"))).isCloseTo(529, within(1.5));
    assertThat(totalMinutes(summary.groupsOf("grid").get("b"))).isCloseTo(0, within(0.1));
    assertThat(summary.groupsOf("site").get("a/s").metric(Metric.MEAN_NEEDLESS_WAIT)).isEmpty();
    assertThat(SummaryTable.of(summary)).contains("Needless wait, with room idle in reach: 2h56m");
  }

  @Test
  void aRunOfLocalJobsHasNone() {
    String yaml =
        "{name: local, grids: [{name: a, sites: [{name: s, slots: 64, workload: {model: lublin, jobs: 50, load: 1}}]}]}";
    Summary summary = run(ScenarioBuilder.fromText(yaml).build());
    assertThat(summary.all().metric(Metric.MEAN_NEEDLESS_WAIT)).isEmpty();
    assertThat(SummaryTable.of(summary)).doesNotContain("Needless");
  }

  /** The job is rejected at 10m, 11m, 13m, 17m and 25m, and is next offered at 41m. */
  @Test
  void aJobThatTheGridGaveBackStillWaits() {
    Scenario scenario =
        ScenarioBuilder.fromText(
                """
      grids:
        - name: a
          sites:
            - name: s
              slots: 1
              overflow-after: 10m
              workload: {model: poisson, jobs: 2, slots: 1, mean-gap: 1s, mean-run: 9h, run-times: fixed}
        - {name: b, sites: [{name: t, slots: 1}]}
      script: [{at: 30m, contract: {between: [a, b]}}]
      """)
            .build();

    assertThat(totalMinutes(run(scenario).all())).isCloseTo(11, within(1.5));
  }
}
