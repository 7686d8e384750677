package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a site divides its slots between its own jobs and its grid. */
class SharingTest {
  private static RecordedRun site(String keys, String script) {
    return RecordedRun.of(
        "grids: [{name: a, sites: [{name: s, slots: 8, %s}]}]\nscript: [%s]"
            .formatted(keys, script));
  }

  private static String request(String at, String name, int slots, String more) {
    return "{at: %s, request: {name: %s, grid: a, slots: %d, %s}}".formatted(at, name, slots, more);
  }

  @Test
  void aFixedShareIsTheGridsAndTheRestIsLocal() {
    RecordedRun recorded =
        site(
                "provisioning: {policy: fixed-share, share: 30%}",
                request("0", "fits", 2, "duration: 1h")
                    + ","
                    + request("0", "wide", 3, "duration: 1h"))
            .job("a/s", "rest", 0, 6, 100, 100)
            .job("a/s", "more", 0, 7, 100, 100)
            .run();
    assertThat(recorded.start("fits")).isLessThan(1);
    assertThat(recorded.start("rest")).isZero();
    assertThat(List.of(recorded.outcome("wide"), recorded.outcome("more")))
        .containsOnly(Outcome.REJECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void aLocalJobWaitsOnlyForTheFreeWindowsAlreadySetAside(String scheduler) {
    RecordedRun recorded =
        site(
                "scheduler: %s, provisioning: {policy: free-windows, period: 10m, horizon: 40m}"
                    .formatted(scheduler),
                request("700", "in-window", 8, "duration: 20m"))
            .job("a/s", "local", 650, 8, 7200, 7200)
            .run();
    assertThat(recorded.start("in-window")).isLessThan(701);
    assertThat(recorded.start("local")).isEqualTo(600 + 2400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void theGridDoesNotJumpAheadOfWaitingLocalJobs(String scheduler) {
    RecordedRun recorded =
        site("scheduler: " + scheduler, request("20", "r", 8, "duration: 1h"))
            .job("a/s", "first", 1, 8, 1000, 1000)
            .job("a/s", "second", 2, 8, 1000, 1000)
            .job("a/s", "third", 3, 8, 1000, 1000)
            .job("a/s", "after", 30, 8, 1000, 1000)
            .run();
    assertThat(List.of(recorded.start("third"), recorded.start("r"), recorded.start("after")))
        .containsExactly(2001.0, 3001.0, 6601.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{policy: estimates}",
        "{policy: fixed-share, share: 100%}",
        "{policy: free-windows, horizon: 1d}"
      })
  void preemptionCostsTheGridAnAttemptAndTheProviderAViolation(String provisioning) {
    RecordedRun recorded =
        site(
                "preemption: true, provisioning: " + provisioning,
                request("0", "r", 8, "duration: 1h"))
            .job("a/s", "local", 600, 4, 600, 600)
            .run();
    assertThat(recorded.start("local")).isEqualTo(600);
    assertThat(recorded.start("r")).isCloseTo(1200, within(1.0));
    assertThat(recorded.end("r").getRetries()).isEqualTo(1);
    assertThat(recorded.end("r").getWastedSlotMs()).isCloseTo(8 * 600_000L, within(8000L));
    assertThat(recorded.events(HoldReleased.class))
        .filteredOn(HoldReleased::getViolation)
        .hasSize(1);
  }

  private static RecordedRun overflowing(String script) {
    return RecordedRun.of(
        """
        grids:
          - {name: a, sites: [{name: s, slots: 4, provisioning: none, overflow-after: 10m}]}
          - {name: b, sites: [%s]}
        peering: [{between: [a, b]}]
        script: [%s]
        """
            .formatted(RecordedRun.sharedSite("s", 8, ""), script));
  }

  @Test
  void anOverflowedJobRunsElsewhereUnderItsOwnId() {
    RecordedRun recorded =
        overflowing("")
            .job("a/s", "long", 0, 4, 7200, 7200)
            .job("a/s", "queued", 10, 4, 100, 200)
            .run();
    assertThat(recorded.start("queued")).isBetween(610.0, 620.0);
    assertThat(recorded.finish("queued") - recorded.start("queued")).isCloseTo(100, within(0.001));
    assertThat(recorded.end("queued").getSubmitMs()).isEqualTo(10_000);
    assertThat(recorded.sites("queued")).containsExactly("b/s");
  }

  @ParameterizedTest
  @ValueSource(ints = {611, 613, 614, 615, 616, 3000})
  void whoeverStartsItFirstAnOverflowedJobRunsOnce(int freeAt) {
    RecordedRun recorded =
        overflowing("")
            .job("a/s", "long", 0, 4, freeAt, freeAt)
            .job("a/s", "queued", 10, 4, 100, 100)
            .run();
    assertThat(recorded.outcome("queued")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.sites("queued").size() + (recorded.end("queued").getRanAtHome() ? 1 : 0))
        .isEqualTo(1);
  }

  @Test
  void itsOwnSiteMayStillStartAJobThatTheGridHasBookedForLater() {
    RecordedRun recorded =
        overflowing("{at: 0, request: {name: busy, grid: b, slots: 8, duration: 5h}}")
            .job("a/s", "long", 0, 4, 3600, 3600)
            .job("a/s", "queued", 10, 4, 100, 100)
            .run();
    assertThat(recorded.start("queued")).isEqualTo(3600);
    assertThat(recorded.sites("queued")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void overflowWithNobodyToBorrowFromChangesNoStart(String scheduler) {
    assertThat(starts("overflow-after: 1m, scheduler: " + scheduler))
        .isEqualTo(starts("scheduler: " + scheduler));
  }

  private static List<Double> starts(String keys) {
    RecordedRun run = site(keys, "");
    Random random = new Random(1);
    List<String> jobs = IntStream.range(0, 60).mapToObj(i -> "j" + i).toList();
    int submitS = 0;
    for (String job : jobs) {
      submitS += random.nextInt(400);
      int runS = 1 + random.nextInt(900);
      run.job("a/s", job, submitS, 1 + random.nextInt(8), runS, runS * (1 + random.nextInt(5)));
    }
    return jobs.stream().map(run.run()::start).toList();
  }

  @Test
  void anOverflowedJobThatLosesItsSlotsGetsItsPlaceAtHomeBack() {
    RecordedRun recorded =
        overflowing("{at: 1000, fail: {site: b/s, for: 2d}}")
            .job("a/s", "long", 0, 4, 7200, 7200)
            .job("a/s", "queued", 10, 4, 3600, 3600)
            .run();
    assertThat(recorded.start("queued")).isEqualTo(7200);
    assertThat(recorded.end("queued").getRetries()).isEqualTo(1);
    assertThat(recorded.end("queued").getWastedSlotMs()).isBetween(4 * 380_000L, 4 * 390_000L);
  }

  @Test
  void aJobTooWideForItsSiteOverflowsAtOnce() {
    RecordedRun recorded =
        overflowing("")
            .job("a/s", "wide", 0, 8, 100, 100)
            .job("a/s", "hopeless", 0, 9, 100, 100)
            .run();
    assertThat(recorded.start("wide")).isLessThan(10);
    assertThat(recorded.outcome("hopeless")).isEqualTo(Outcome.REJECTED);
  }

  @Test
  void aFailureRequeuesLocalJobsNewestFirst() {
    RecordedRun recorded =
        site("provisioning: none", "{at: 100, fail: {site: a/s, slots: 4, for: 200}}")
            .job("a/s", "old", 0, 4, 1000, 1000)
            .job("a/s", "new", 50, 4, 1000, 1000)
            .run();
    assertThat(List.of(recorded.start("old"), recorded.start("new"))).containsExactly(0.0, 300.0);
    assertThat(recorded.end("new").getWastedSlotMs()).isEqualTo(4 * 50_000);
  }

  @Test
  void aSiteThatLeavesFailsItsJobsAndOneThatJoinsServes() {
    RecordedRun recorded =
        site(
                "boot-time: 0",
                "{at: 100, leave: {site: a/s}}, {at: 200, join: {site: a/s}},"
                    + request("150", "between", 1, "duration: 1m")
                    + ","
                    + request("300", "after", 1, "duration: 1m"))
            .job("a/s", "local", 0, 4, 1000, 1000)
            .run();
    assertThat(
            List.of(
                recorded.outcome("local"), recorded.outcome("between"), recorded.outcome("after")))
        .containsExactly(Outcome.FAILED, Outcome.REJECTED, Outcome.COMPLETED);
  }
}
