package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.intergrid.acceptance.RecordedRun.sharedSite;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.WorkKept;
import org.intergrid.sim.explain.Explanation;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Work that goes on from its last checkpoint. Every lease begins within seconds of its asking. */
class CheckpointTest {
  private static final String HOURLY = "checkpoint: {every: 1h, overhead: 2m}";

  /** Grid a has 4 slots and may borrow b's 4, of the given speed. */
  private static String twoGrids(double speed, String request, String... steps) {
    return """
        grids:
          - {name: a, sites: [%s]}
          - {name: b, sites: [%s]}
        peering: [{between: [a, b]}]
        script:
          - {at: 0, request: {name: x, grid: a, %s}}
          - %s
        """
        .formatted(
            sharedSite("s", 4, ""),
            sharedSite("s", 4, "slot-type: {speed: " + speed + "}"),
            request,
            String.join("\n  - ", steps));
  }

  private static RecordedRun run(double speed, String request, String... steps) {
    return RecordedRun.of(twoGrids(speed, request, steps)).run();
  }

  private static String fail(String site, String at, String length) {
    return "{at: %s, fail: {site: %s, for: %s}}".formatted(at, site, length);
  }

  private static long lastRunMs(RecordedRun run) {
    assertThat(run.outcome("x")).isEqualTo(Outcome.COMPLETED);
    return run.end("x").getEndMs() - run.end("x").getStartMs();
  }

  private static long firstStartMs(RecordedRun run) {
    return run.events(DveStarted.class).get(0).getAtMs();
  }

  private static List<Long> bookedMs(RecordedRun run) {
    return run.events(SlotsSought.class).stream()
        .filter(search -> !search.getGrowth())
        .map(search -> search.getDemand().getDurationMs())
        .toList();
  }

  @Test
  void overheadLengthensTheLeaseAndTheEstimate() {
    RecordedRun run = run(1, "slots: 4, duration: 10h, " + HOURLY, fail("b/s", "1h", "1m"));
    assertThat(lastRunMs(run)).isEqualTo(618 * MINUTE);
    assertThat(run.end("x").getEstimateMs()).isEqualTo(618 * MINUTE);
    assertThat(run.end("x").getKeptRunMs()).isZero();
  }

  @Test
  void itGoesOnElsewhereAtThatSitesSpeedAndBooksOnlyWhatIsLeft() {
    RecordedRun run = run(2, "slots: 4, duration: 10h, " + HOURLY, fail("a/s", "330m", "1d"));
    // Five cycles of 62 minutes are whole. Five hours are left, with four checkpoints.
    assertThat(bookedMs(run)).containsExactly(618 * MINUTE, 308 * MINUTE);
    assertThat(run.sites("x")).containsExactly("a/s", "b/s");
    assertThat(lastRunMs(run)).isEqualTo(154 * MINUTE);
    assertThat(run.end("x").getKeptRunMs()).isEqualTo(310 * MINUTE);
    assertThat(run.end("x").getWastedSlotMs()).isEqualTo(4 * (20 * MINUTE - firstStartMs(run)));
    assertThat(run.end("x").getRetries()).isEqualTo(1);
  }

  @Test
  void severalLossesAddUpAndAHalfWrittenCheckpointIsLost() {
    RecordedRun run =
        run(
            2,
            "slots: 4, duration: 10h, run-time: 8h, " + HOURLY,
            fail("a/s", "123m", "1h"),
            fail("b/s", "223m", "1d"));
    // One checkpoint at a, and then three in 100 minutes at twice the speed.
    assertThat(run.events(WorkKept.class))
        .extracting(WorkKept::getWorkMs)
        .containsExactly(HOUR, 3 * HOUR);
    assertThat(bookedMs(run)).containsExactly(618 * MINUTE, 556 * MINUTE, 370 * MINUTE);
    assertThat(lastRunMs(run)).isEqualTo(246 * MINUTE);
    assertThat(run.end("x").getKeptRunMs()).isEqualTo((62 + 93) * MINUTE);
  }

  @Test
  void aPreemptedGuestGoesOnWhenTheOwnerIsDone() {
    RecordedRun run =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [{name: s, slots: 4, preemption: true}]}]
        script: [{at: 0, request: {name: x, slots: 4, duration: 3h, checkpoint: {every: 30m}}}]
        """)
            .job("a/s", "owner", 6000, 4, 3600, 3600)
            .run();
    assertThat(run.start("owner")).isEqualTo(6000);
    assertThat(run.start("x")).isBetween(9600.0, 9601.0);
    assertThat(lastRunMs(run)).isEqualTo(90 * MINUTE);
  }

  @Test
  void aLateReportSavesNoMore() {
    RecordedRun run =
        RecordedRun.of(twoGrids(1, "slots: 4, duration: 10h, " + HOURLY, fail("a/s", "90m", "1d")))
            .holdUp(LeaseReport.class, 7200)
            .run();
    assertThat(run.start("x")).isGreaterThan(3.5 * 3600);
    assertThat(lastRunMs(run)).isEqualTo(556 * MINUTE);
  }

  @Test
  void coallocatedWorkStopsWithItsFirstPartWhicheverIsHeardOfFirst() {
    RecordedRun run =
        run(
            1,
            "slots: 8, duration: 10h, placement: anywhere, " + HOURLY,
            "{at: 80m, cut: {between: [a, b], for: 4h}}",
            fail("b/s", "90m", "1m"),
            fail("a/s", "200m", "1m"));
    assertThat(run.times(AttemptLost.class).get(0)).isBetween(12_000.0, 12_001.0);
    assertThat(lastRunMs(run)).isEqualTo(556 * MINUTE);
    assertThat(run.events(WorkKept.class))
        .extracting(WorkKept::getSlotMs)
        .containsExactly(8 * 62 * MINUTE);
  }

  @Test
  void anExtensionTakesCheckpointsTooAndOutlivesALoss() {
    String request = "slots: 4, duration: 2h, " + HOURLY;
    String extend = "{at: 30m, extend: {request: x, by: 2h}}";
    assertThat(lastRunMs(run(1, request, extend))).isEqualTo(246 * MINUTE);
    assertThat(lastRunMs(run(1, request, extend, fail("a/s", "200m", "1d")))).isEqualTo(HOUR);
  }

  @Test
  void keptSlotTimeFollowsAResize() {
    RecordedRun run =
        run(
            1,
            "slots: 4, duration: 3h, checkpoint: {every: 1h}",
            "{at: 30m, resize: {request: x, slots: 1}}",
            fail("a/s", "150m", "1d"));
    assertThat(lastRunMs(run)).isEqualTo(HOUR);
    // One slot since the second checkpoint, and three while the order to shrink was on its way.
    assertThat(run.end("x").getWastedSlotMs()).isEqualTo(30 * MINUTE - firstStartMs(run) + 3 * 50);
  }

  @Test
  void eachTaskGoesOnFromItsOwnCheckpoint() {
    RecordedRun run =
        run(1, "slots: 2, tasks: [20m, 3h, 100m], " + HOURLY, fail("a/s", "130m", "1d"));
    // The third task ran from 20m to 122m. The second has two checkpoints, and an hour to go.
    assertThat(lastRunMs(run)).isBetween(HOUR, HOUR + 3000);
    assertThat(run.events(WorkKept.class))
        .extracting(WorkKept::getSlotMs)
        .containsExactly((20 + 124 + 102) * MINUTE);
    assertThat(run.end("x").getKeptRunMs()).isBetween(124 * MINUTE, 124 * MINUTE + 100);
  }

  @Test
  void aTaskThatAShrinkInterruptsKeepsItsCheckpoint() {
    RecordedRun run =
        run(
            1,
            "slots: 2, tasks: [2h, 3h], checkpoint: {every: 1h}",
            "{at: 90m, resize: {request: x, slots: 1}}");
    assertThat(lastRunMs(run)).isBetween(4 * HOUR, 4 * HOUR + 1000);
  }

  @Test
  void anOpenEndedDveWastesOnlyWhatFollowsItsLastCheckpoint() {
    RecordedRun run =
        run(
            1,
            "slots: 1, duration: unlimited, checkpoint: {every: 1h}",
            fail("a/s", "150m", "1d"),
            "{at: 5h, destroy: {request: x}}");
    assertThat(run.end("x").getWastedSlotMs()).isEqualTo(30 * MINUTE - firstStartMs(run));
  }

  @Test
  void workThatRunsOutOfRetriesIsAllWasted() {
    RecordedRun run =
        run(
            1,
            "slots: 1, duration: 10h, retries: 1, " + HOURLY,
            fail("a/s", "2h", "1d"),
            fail("b/s", "4h", "1d"));
    assertThat(run.outcome("x")).isEqualTo(Outcome.FAILED);
    assertThat(run.end("x").getKeptRunMs()).isZero();
    assertThat(run.end("x").getWastedSlotMs()).isBetween(4 * HOUR - 10_000, 4 * HOUR);
  }

  @Test
  void whatIsLeftMayStillMeetADeadline() {
    String request = "slots: 4, duration: 10h, deadline: 11h";
    assertThat(run(1, request, fail("a/s", "330m", "1d")).outcome("x")).isEqualTo(Outcome.FAILED);
    assertThat(run(1, request + ", " + HOURLY, fail("a/s", "330m", "1d")).outcome("x"))
        .isEqualTo(Outcome.COMPLETED);
  }

  @Test
  void servicesAreToldWhatIsSaved() {
    RecordedRun run =
        run(1, "slots: 4, duration: 10h, services: [sim], " + HOURLY, fail("a/s", "330m", "1d"));
    assertThat(run.messages(DeployServices.class))
        .extracting(deploy -> deploy.getServices(0).getEnvironmentMap())
        .containsExactly(
            Map.of("INTERGRID_CHECKPOINT_EVERY", "3600", "INTERGRID_SAVED_WORK", "0"),
            Map.of("INTERGRID_CHECKPOINT_EVERY", "3600", "INTERGRID_SAVED_WORK", "18000"));
  }

  @ParameterizedTest
  @CsvSource({
    "duration: 10h, after 28800 s of its 36000 s of work",
    "tasks: [10h], 0 of its 1 tasks done"
  })
  void theAuditCatchesWorkThatWasNeverDone(String work, String complaint) {
    RecordedRun run =
        RecordedRun.of(
                twoGrids(1, "slots: 1, checkpoint: {every: 1h}, " + work, fail("a/s", "90m", "1d")))
            .holdUp(LeaseReport.class, 7200)
            .tamper(
                LeaseReport.class,
                report -> List.of(report.toBuilder().setAtMs(report.getAtMs() + 2 * HOUR).build()));
    assertThatThrownBy(run::run).hasMessageContaining(complaint);
  }

  @Test
  void resultsCountKeptWorkAsRunAndNotAsWait(@TempDir Path folder) {
    String yaml =
        "name: kept\n"
            + twoGrids(
                1, "slots: 4, duration: 10h, checkpoint: {every: 1h}", fail("a/s", "570m", "1d"));
    Group all = Simulation.of(ScenarioBuilder.fromText(yaml).build()).run(folder).all();
    assertThat(all.metric(Metric.MEAN_WAIT).orElseThrow()).isCloseTo(1800, within(10.0));
    assertThat(all.metric(Metric.MEAN_BOUNDED_SLOWDOWN).orElseThrow())
        .isCloseTo(1.05, within(0.001));
    assertThat(all.metric(Metric.WASTED_SLOT_SECONDS).orElseThrow()).isCloseTo(7200, within(1.0));
    Explanation explanation = Explanation.of(ResultFolder.open(folder), "x");
    assertThat(explanation.facts()).contains("ran 9h that checkpoints kept");
    assertThat(explanation.story(List.of(), List.of()))
        .contains("a checkpoint every 1h", "saved 9h of work", "for the remaining 1h");
  }

  @Test
  void aWorkloadSetsItForAllItsRequests() {
    RecordedRun run =
        RecordedRun.of(
                """
        grids:
          - name: a
            sites: [{name: s, slots: 4}]
            workload: {model: poisson, jobs: 2, mean-gap: 1h, mean-run: 3h, run-times: fixed, overestimate: 2, %s}
        """
                    .formatted(HOURLY))
            .run();
    assertThat(bookedMs(run)).containsExactly(370 * MINUTE, 370 * MINUTE);
    assertThat(run.events(JobEnded.class))
        .extracting(end -> end.getEndMs() - end.getStartMs())
        .containsExactly(184 * MINUTE, 184 * MINUTE);
  }
}
