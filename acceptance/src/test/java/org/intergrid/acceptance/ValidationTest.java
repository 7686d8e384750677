package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.intergrid.engine.Engine;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The simulator against queueing theory and an independent simulator. It prints what it finds. Runs
 * are seeded, so each tolerance is the measured difference, rounded up.
 */
class ValidationTest {
  private static final String KTH = "reference/kth-clean.swf";

  private static Group run(String yaml) {
    Summary summary = Simulation.of(ScenarioBuilder.fromText(yaml).build()).run();
    assertThat(summary.problems()).isEmpty();
    return summary.all();
  }

  private static void report(String format, Object... values) {
    System.out.println("validation: " + String.format(Locale.ROOT, format, values));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void everyKthStartIsTheReferenceSimulators(String scheduler) throws IOException {
    List<String> reference = Files.readAllLines(PublicData.file("reference/kth-clean.starts.csv"));
    int column = List.of(reference.get(0).split(",")).indexOf(scheduler);
    Map<String, Long> starts = new HashMap<>();
    String yaml =
        "grids: [{name: g, sites: [{name: s, slots: 100, scheduler: %s, provisioning: none, workload: {trace: '%s'}}]}]"
            .formatted(scheduler, PublicData.file(KTH));
    new Engine(
            Federation.simulated(ScenarioBuilder.fromText(yaml).build()),
            (atMs, source, event) -> {
              if (event instanceof JobEnded end) {
                starts.put(end.getId(), end.getStartMs());
              }
            })
        .run();
    long same =
        reference.stream()
            .skip(1)
            .map(line -> line.split(","))
            .filter(row -> starts.get("g/s#" + row[0]) == 1000 * Long.parseLong(row[column]))
            .count();
    report("%s: %d of %d starts", scheduler, same, starts.size());
    assertThat(same).isEqualTo(28_481).isEqualTo(starts.size());
  }

  @ParameterizedTest
  @CsvSource({
    "'{policy: fixed-share, share: 100%}', true, 0.05",
    "{policy: estimates}, false, 0.3",
    "{policy: estimates}, true, 3"
  })
  @Tag("slow")
  void aGatewayOverOneSiteWaitsLikeConservativeBackfilling(
      String provisioning, boolean rebooking, double percent) {
    String workload = "workload: {trace: '%s'}".formatted(PublicData.file(KTH));
    double local =
        meanWait(
            run(
                "grids: [{name: g, sites: [{name: s, slots: 100, scheduler: conservative, provisioning: none, %s}]}]"
                    .formatted(workload)));
    double gateway =
        meanWait(
            run(
                "grids: [{name: g, %s, rebooking: %s, sites: [{name: s, slots: 100, provisioning: %s}]}]"
                    .formatted(workload, rebooking, provisioning)));
    report(
        "gateway over %s, rebooking %s: mean wait %.0f s, conservative %.0f s",
        provisioning, rebooking, gateway, local);
    assertThat(gateway).isCloseTo(local, withinPercentage(percent));
  }

  private static double meanWait(Group group) {
    assertThat(group.count(Outcome.COMPLETED)).isEqualTo(group.submitted());
    return group.metric(Metric.MEAN_WAIT).orElseThrow();
  }

  private static double erlangB(int servers, double erlangs) {
    double blocked = 1;
    for (int n = 1; n <= servers; n++) {
      blocked = erlangs * blocked / (n + erlangs * blocked);
    }
    return blocked;
  }

  @ParameterizedTest
  @CsvSource({"1, 0.5, 0.5", "4, 0.7, 1.5", "16, 0.8, 3"})
  void poissonJobsWaitAsErlangCPredicts(int servers, double load, double percent) {
    double blocked = erlangB(servers, servers * load);
    double expected = blocked / (1 - load * (1 - blocked)) * 3600 / (servers * (1 - load));
    double measured =
        meanWait(
            run(
                "grids: [{name: g, sites: [{name: s, slots: %d, scheduler: fcfs, provisioning: none, workload: {model: poisson, jobs: 1000000, load: %s, mean-run: 1h}}]}]"
                    .formatted(servers, load)));
    report(
        "M/M/%d at load %.1f: mean wait %.1f s, Erlang C %.1f s",
        servers, load, measured, expected);
    assertThat(measured).isCloseTo(expected, withinPercentage(percent));
  }

  @ParameterizedTest
  @CsvSource({"'[]', 10, 0.002", "'[{topology: mesh}]', 20, 0.001"})
  @Tag("slow")
  void peeredGridsBlockAsOnePoolAndUnpeeredAsTwo(String peering, int pool, double tolerance) {
    Group all =
        run(
            """
        grids:
          - name: g
            count: 2
            sites: [%s]
            workload: {model: poisson, jobs: 50000, load: 0.8, mean-run: 10h, max-wait: 10s}
        peering: %s
        """
                .formatted(RecordedRun.sharedSite("s", 10, ""), peering));
    double blocked = (double) all.count(Outcome.REJECTED) / all.submitted();
    report("pool of %d: blocked %.4f, Erlang B %.4f", pool, blocked, erlangB(pool, 0.8 * pool));
    assertThat(all.count(Outcome.COMPLETED) + all.count(Outcome.REJECTED)).isEqualTo(100_000);
    assertThat(blocked).isCloseTo(erlangB(pool, 0.8 * pool), within(tolerance));
  }

  @Test
  void aBorrowerKeepsItsThroughputOnABadNetwork() {
    String yaml =
        """
        network: {%s}
        grids:
          - {name: a, workload: {model: poisson, jobs: 3000, mean-gap: 130s, mean-run: 1h, slots: 2, max-wait: 20m}}
          - {name: firm, sites: [%s]}
          - {name: loose, sites: [{name: s, slots: 32}]}
        peering: [{topology: star}]
        """;
    long clean =
        run(yaml.formatted("loss: 0%", RecordedRun.sharedSite("s", 32, "")))
            .count(Outcome.COMPLETED);
    long lossy =
        run(yaml.formatted("loss: 10%, duplicates: 10%", RecordedRun.sharedSite("s", 32, "")))
            .count(Outcome.COMPLETED);
    report("10%% lost and 10%% repeated: %d completed, %d on a sound network", lossy, clean);
    assertThat(clean).isGreaterThanOrEqualTo(2950);
    assertThat(lossy).isGreaterThanOrEqualTo(clean);
  }

  @ParameterizedTest
  @MethodSource("org.intergrid.testing.Checkout#selfContainedScenarios")
  void acceptanceScenariosMeetTheirExpectations(String name) {
    Summary summary =
        Simulation.of(ScenarioBuilder.fromFile(Checkout.acceptanceScenario(name)).build()).run();
    assertThat(summary.problems()).isEmpty();
    assertThat(summary.all().submitted()).isPositive();
  }

  @Test
  @Tag("slow")
  void theLcgFederationCompletesEveryJobAndBorrows() {
    Summary summary =
        Simulation.of(
                ScenarioBuilder.fromFile(Checkout.acceptanceScenario("lcg-2005"))
                    .set("grids.*.workload.trace", PublicData.file("swf/LCG-2005.swf.gz"))
                    .build())
            .run();
    assertThat(summary.problems()).isEmpty();
    assertThat(summary.all().count(Outcome.COMPLETED)).isEqualTo(188_041);
    double redirected = summary.all().metric(Metric.REDIRECTED_SHARE).orElseThrow();
    report("LCG: redirected share %.4f", redirected);
    assertThat(redirected).isCloseTo(0.0665, within(0.001));
  }
}
