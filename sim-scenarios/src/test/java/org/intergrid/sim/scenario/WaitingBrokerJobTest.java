package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.sim.scenario.BrokerRuns.run;

import java.util.Map;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.broker.wire.JobState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A broker job waits for whichever acceptable site comes free, and for no other. */
class WaitingBrokerJobTest {
  private static final String SITES =
      "grids: [{name: a, sites: [{name: best, slots: 1}, {name: other, slots: 1}]}]\n";
  private static final String RANK = "Rank = other.GlueSiteName == \"a/best\" ? 1 : 0;";

  /** Both sites are booked for two hours, and the other comes free after ten minutes. */
  private static final String BOTH_BUSY =
      "script:\n" + blocker("a/best", "2h") + blocker("a/other", "10m");

  private static String job(String at, String name, String runTime, String jdl) {
    return "  - {at: %s, job: {name: %s, grid: a, run-time: %s, jdl: 'Executable = \"x\"; %s'}}\n"
        .formatted(at, name, runTime, jdl);
  }

  private static String blocker(String site, String runTime) {
    String jdl = "WallTime = \"2h\"; SubmitTo = \"%s\";".formatted(site);
    return job("0s", site.replace('/', '-'), runTime, jdl);
  }

  private static String queue(String site, String maxTime) {
    return "  - {site: %s, gatekeepers: {name: g, access-methods: {name: m, queues: {name: q, max-time: %s}}}}\n"
        .formatted(site, maxTime);
  }

  private static JobClosed waiter(String setting, String jdl) {
    return run(SITES + setting + BOTH_BUSY + job("1m", "j", "1m", jdl)).get("j");
  }

  private static void assertRan(JobClosed job, String site, long fromMs) {
    assertThat(job.getState()).isEqualTo(JobState.DONE);
    assertThat(job.getSite()).isEqualTo(site);
    assertThat(job.getStartMs()).isBetween(fromMs, fromMs + MINUTE);
    assertThat(job.getDves()).isEqualTo(1);
  }

  @Test
  void itLeavesACataloguedSiteForAnotherOfEitherKind() {
    String listed = "catalogue:\n" + queue("a/best", "2h");
    assertRan(waiter(listed, ""), "a/other", 10 * MINUTE);
    assertRan(waiter(listed + queue("a/other", "2d"), ""), "a/other", 10 * MINUTE);
  }

  @Test
  void itLeavesABetterRankedSiteAtNoCostInRetries() {
    assertRan(waiter("", RANK + "RetryCount = 0; ShallowRetryCount = 0"), "a/other", 10 * MINUTE);
  }

  @Test
  void itFollowsItsDataButGivesNoneOfItUp() {
    String replicas =
        "replicas: [{name: f, sites: [a/best, a/other]}, {name: g, sites: [a/best]}]\n";
    assertRan(waiter(replicas, "InputData = \"lfn:f\""), "a/other", 10 * MINUTE);
    assertRan(waiter(replicas, "InputData = {\"lfn:f\", \"lfn:g\"}"), "a/best", 2 * HOUR);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"SubmitTo = \"a/best\"", "Requirements = other.GlueSiteName == \"a/best\""})
  void itStaysWithinWhatItsUserAllows(String jdl) {
    assertRan(waiter("", jdl), "a/best", 2 * HOUR);
  }

  @ParameterizedTest
  @ValueSource(strings = {"WallTime = \"1h\"", ""})
  void itDoesNotMoveToAQueueThatIsTooShortForItsTime(String wallTime) {
    String script = "script:\n" + blocker("a/best", "2h") + job("1m", "j", "45m", RANK + wallTime);
    assertRan(
        run(SITES + "catalogue:\n" + queue("a/other", "30m") + script).get("j"),
        "a/best",
        2 * HOUR);
  }

  @Test
  void itTakesASiteThatWasDownOnceThatIsBack() {
    String script =
        "script:\n  - {at: 0s, fail: {site: a/other, for: 20m}}\n"
            + blocker("a/best", "2h")
            + job("1m", "j", "1m", "");
    JobClosed job = run(SITES + script).get("j");
    assertRan(job, "a/other", 20 * MINUTE);
  }

  @Test
  void rankDecidesAmongFreeSitesHoweverLongTheyBootAndWhoeverOwnsThem() {
    String grids =
        """
        grids:
          - {name: a, sites: [{name: s, slots: 1}]}
          - {name: b, sites: [{name: s, slots: 2, boot-time: 10m}]}
          - {name: c, sites: [{name: s, slots: 3}]}
        peering: [{links: [[a, b], [b, c]]}]
        max-hops: 2
        script:
        """;
    String jdl = "CpuNumber = %d; Rank = other.GlueCEInfoTotalCPUs";
    Map<String, JobClosed> jobs =
        run(
            grids
                + job("0s", "first", "1h", jdl.formatted(3))
                + job("1m", "second", "1h", jdl.formatted(1))
                + job("2m", "third", "1h", jdl.formatted(1))
                + job("3m", "fourth", "1h", jdl.formatted(1)));
    assertRan(jobs.get("first"), "c/s", 0);
    assertRan(jobs.get("second"), "b/s", 11 * MINUTE);
    assertRan(jobs.get("third"), "b/s", 12 * MINUTE);
    assertRan(jobs.get("fourth"), "a/s", 3 * MINUTE);
  }

  @Test
  void oldInformationNeitherHoldsItAtAFullSiteNorKeepsItFromAFreeOne() {
    Map<String, JobClosed> jobs =
        run(
            SITES
                + "brokers: {information-age: 1d}\nscript:\n"
                + job("0s", "asks", "1s", "SubmitTo = \"a/other\"")
                + "  - {at: 1m, request: {name: r, grid: a, slots: 1, duration: 1h}}\n"
                + job("2m", "misled", "1m", RANK)
                + job("2h", "later", "1m", RANK));
    assertRan(jobs.get("misled"), "a/other", 2 * MINUTE);
    assertRan(jobs.get("later"), "a/best", 2 * HOUR);
  }

  @Test
  void aSilentLenderHidesNoSiteBeyondAnother() {
    String yaml =
        """
        grids: [{name: a}, {name: b}, {name: mute}, {name: c, sites: [{name: s, slots: 1}]}]
        peering: [{links: [[a, b], [b, c], [a, mute]]}]
        max-hops: 2
        script:
          - {at: 0s, cut: {between: [a, mute], for: 2h}}
        """;
    JobClosed job = run(yaml + job("1m", "j", "1m", "")).get("j");
    assertThat(job.getSite()).isEqualTo("c/s");
    assertThat(job.getStartMs()).isLessThan(10 * MINUTE);
  }
}
