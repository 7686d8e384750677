package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.sim.results.events.MetricReport;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.ReportPart;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What the report makes of real runs. Its parts are tested on transcripts, beside their code. */
@Tag("slow")
class ScenarioReportTest {
  private static final String TWO_GRIDS =
      """
      name: two
      grids:
        - {name: a, sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
        - {name: b, sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
      peering:
        - {between: [a, b]}
      """;
  private static final String LOST = "fill='#5e1014'";

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  private void open(ScenarioBuilder scenario) {
    Simulation.of(scenario.build()).run(folder);
    page.openReport(folder);
  }

  @Test
  void faultsAreMarkedAndCosted() {
    open(
        ScenarioBuilder.fromText(
            TWO_GRIDS
                + """
        script:
          - {at: 0s, request: {name: moved, grid: a, slots: 8, duration: 2h}}
          - {at: 1h, fail: {site: a/s, for: 9h}}
          - {at: 4h, cut: {between: [a, b], for: 1h}}
          - {at: 270m, request: {name: cut-off, grid: a, slots: 8, duration: 10m, max-wait: 5m}}
          - {at: 6h, outage: {gateway: b, for: 30m}}
          - {at: 6h, request: {name: held-up, grid: b, slots: 8, duration: 10m}}
          - {at: 11h, request: {name: back-home, grid: a, slots: 8, duration: 1h}}
        """));

    List<String> faults = page.card("Faults").rows();
    assertThat(faults).hasSize(3);
    assertThat(faults.get(0))
        .startsWith("Site failure | a/s | 1h | 9h | 72 | 1 | 8 | 1 | 100% (0%)");
    assertThat(faults.get(1))
        .startsWith("Network cut | a from b | 4h | 1h | – | 0 | 0 | 1 | 100% (0%)");
    assertThat(faults.get(2))
        .startsWith("Gateway outage | b | 6h | 30m | – | 0 | 0 | 1 | 0% (–) | 3");
    assertThat(page.card("Lost work").rows()).containsExactly("site down | 1 | 8");
    ReportPart utilisation = page.card("Utilisation over time");
    assertThat(utilisation.savedLabels()).contains("Site failure", "Network cut", "Gateway outage");
    assertThat(utilisation.hover(0.42, 0.5))
        .contains("Site failure: a/s, from 1h for 9h", "Network cut: a from b");

    ReportPart gantt = page.card("Gantt chart").choose("Site", "a/s");
    assertThat(gantt.shapes(LOST)).as("the killed attempt, and the legend's key").hasSize(2);
    assertThat(gantt.hover(0.08, 0.5)).contains("moved", "Lost: site down");
    assertThat(gantt.hover(0.95, 0.5)).contains("back-home").doesNotContain("Lost");
  }

  @Test
  void thePartsThatALostAttemptGaveUpAreLostToo() {
    open(
        ScenarioBuilder.fromText(
            TWO_GRIDS
                + """
        script:
          - {at: 0s, request: {name: wide, grid: a, slots: 16, duration: 2h, placement: anywhere}}
          - {at: 1h, fail: {site: a/s, for: 1h}}
        """));

    ReportPart gantt = page.card("Gantt chart").choose("Site", "b/s");
    assertThat(gantt.hover(0.15, 0.5)).contains("Lost: another part of its attempt was");
    assertThat(gantt.hover(0.9, 0.5)).contains("wide").doesNotContain("Lost");
    assertThat(page.card("Lost work").rows()).containsExactly("site down | 1 | 16");
  }

  @Test
  void anAttemptThatLaterFailsIsNotQueuedWhileItRuns() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log.swf"), "1 0 0 7200 4 -1 -1 4 7200 -1 1 1 1 1 1 1 -1 -1\n");
    open(
        ScenarioBuilder.fromText(
            """
        grids:
          - name: a
            sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 50%}, workload: {trace: log.swf}}]
        script:
          - {at: 0s, request: {name: r, grid: a, slots: 4, duration: 2h}}
          - {at: 1h, fail: {site: a/s, for: 1h}}
        """,
            "s.yaml", log.getParent()));

    ReportPart queues = page.card("Queues over time");
    assertThat(queues.hover(0.2, 0.6)).contains("Local jobs: 0", "Requests: 0");
    assertThat(queues.hover(0.42, 0.6)).contains("Local jobs: 1", "Requests: 1");
    assertThat(queues.hover(0.8, 0.6)).contains("Local jobs: 0", "Requests: 0");
    assertThat(
            queues.<List<Number>>evaluate(
                """
        const {overview} = JSON.parse(document.getElementById('data').textContent).run;
        return [overview.waiting_local, overview.waiting_requests].map(means => means.reduce((a, b) => a + b) * overview.bucket_ms / 3600e3);
        """))
        .as("hours queued, by the overview")
        .allSatisfy(hours -> assertThat(hours.doubleValue()).isCloseTo(1, within(0.01)));
  }

  @Test
  void queuedAndLostTimeAddUpInARoughRun() {
    open(
        ScenarioBuilder.fromText(
            """
        network: {loss: 3%}
        grids:
          - name: g
            count: 2
            workload: {model: poisson, jobs: 50, mean-gap: 30m, slots: 8, mean-run: 2h, max-wait: 6h}
            sites:
              - name: s
                count: 2
                slots: 32
                preemption: true
                overflow-after: 10m
                failures: {mean-time-between: 6h, mean-repair: 1h, slots: 50%}
                workload: {model: lublin, jobs: 60, load: 0.5}
        peering: [{topology: mesh}]
        script:
          - {at: 5h, cut: {between: [g-1, g-2], for: 5h}}
          - {at: 12h, leave: {site: g-2/s-1}}
        """));

    Map<String, Number> sums =
        page.part("body")
            .evaluate(
                """
        const module = name => modules[`/org/intergrid/sim/report/run/${name}.js`];
        const [{DATA}, {idOf, queueSpellsOf}] = [module('data'), module('records')];
        const detail = new (module('detail').Detail)();
        module('data').EMBEDDED_PARTS.forEach(part => detail.add(part));
        const unexplained = new Map();
        const add = (record, seconds) => unexplained.set(idOf(record), (unexplained.get(idOf(record)) ?? 0) + seconds);
        let lost = 0;
        detail.scan({from: 0, to: Infinity}, [{
          job: job => add(job, queueSpellsOf(job).reduce((left, {from, to}) => left - (to - from), job.end - job.submit)),
          lease: lease => {
            add(lease, lease.start - lease.end);
            lost += detail.isLost(lease) ? lease.slots * (lease.end - lease.start) : 0;
          },
        }]);
        return {
          worst: Math.max(...[...unexplained.values()].map(Math.abs)), lost,
          costed: detail.losses.reduce((sum, loss) => sum + loss.wasted, 0), wasted: DATA.metrics.wasted_slot_seconds,
        };
        """);
    double wasted = sums.get("wasted").doubleValue();
    assertThat(wasted).isGreaterThan(100_000);
    assertThat(sums.get("lost").doubleValue())
        .as("slot time drawn as lost")
        .isCloseTo(wasted, within(0.01));
    assertThat(sums.get("costed").doubleValue()).isCloseTo(wasted, within(0.01));
    assertThat(sums.get("worst").doubleValue())
        .as("seconds of a job's life that were neither queued nor leased")
        .isLessThan(5);
  }

  @Test
  void aBriefPeakShowsBesideLabelledMeans() {
    StringBuilder burst = new StringBuilder();
    for (int i = 0; i < 14; i++) {
      burst.append(
          "  - {at: 10h, request: {name: r%d, grid: b, slots: 1, duration: 1s}}\n".formatted(i));
    }
    open(
        ScenarioBuilder.fromText(
            """
        grids:
          - name: a
            workload: {model: poisson, jobs: 600, mean-gap: 5m, slots: 1, mean-run: 1m}
            sites: [{name: s, slots: 64}]
          - {name: b, sites: [{name: s, slots: 64}]}
        script:
        """
                + burst));

    ReportPart queues = page.card("Queues over time");
    assertThat(queues.text()).contains("the mean and the peak over 10m", "The peak is 14, at 10h.");
    assertThat(queues.labels()).contains("Requests, mean", "Peak", "15");
  }

  @Test
  void theHeaderNamesTheAlternativeAndSettingsAndAMissIsNotCalledClean() {
    open(
        ScenarioBuilder.fromText(
                TWO_GRIDS
                    + """
        script:
          - {at: 0s, request: {name: r, grid: a, slots: 8, duration: 1h}}
        expect:
          - {request: r, outcome: completed}
        alternatives:
          alone: {peering: []}
        """)
            .alternative("alone")
            .set("grids.a.sites.s.slots=4")
            .seed(5));

    assertThat(page.part("header").text())
        .contains("--alternative alone --set grids.a.sites.s.slots=4 Seed 5");
    assertThat(page.part(".tile.bad").text()).isEqualTo("Expectations 1 missed 1 checked");
    assertThat(page.card("Rejections by reason").savedLabels())
        .contains("Scenario two, alternative alone, grids.a.sites.s.slots=4, seed 5.");
  }

  @Test
  void aCloudIsShownApartFromOwnedSlots() {
    open(ScenarioBuilder.fromFile(Checkout.ROOT.resolve("examples/economy.yaml")));

    assertThat(page.part(".tiles").text()).contains("Owned utilisation 66.8% 2.3% with clouds");
    assertThat(page.card("Utilisation over time").hover(0.27, 0.5))
        .contains("Rented from clouds: 16", "Lent to peers: 16", "Working slots: 32");
    assertThat(page.card("Who paid whom").rows().get(0)).isEqualTo("university | cloud | 100.00");
  }

  @Test
  void loggedWaitsStandBesideSimulatedOnes() throws IOException {
    Files.writeString(
        folder.resolve("log.swf"),
        """
        1 0 0 600 4 -1 -1 4 600 -1 1 1 1 1 1 1 -1 -1
        2 0 1200 600 4 -1 -1 4 600 -1 1 2 1 1 1 1 -1 -1
        """);
    open(
        ScenarioBuilder.fromText(
            "grids: [{name: a, sites: [{name: s, slots: 4, workload: {trace: log.swf}}]}]",
            "s.yaml",
            folder));

    assertThat(page.card("Fidelity").rows())
        .singleElement()
        .asString()
        .startsWith("a/s | 2 | 10m | 5m | -50%");
    for (String title : List.of("Waits over time", "Waits by user", "Waits by width")) {
      assertThat(page.card(title).savedLabels())
          .as(title)
          .contains("Logged", "Simulated", "Mean wait (min)");
    }
    assertThat(page.card("Users").rows().get(0)).startsWith("a/2 | 1 | 1 | 10m");
  }

  @Test
  void aSiteThatRejectedItsWholeLogIsWarnedOf() throws IOException {
    Files.writeString(folder.resolve("log.swf"), "1 0 60 600 4 -1 -1 4 600 -1 1 1 1 1 1 1 -1 -1\n");
    open(
        ScenarioBuilder.fromText(
            "grids: [{name: a, sites: [{name: s, slots: 2, workload: {trace: log.swf}}]}]",
            "s.yaml",
            folder));

    assertThat(page.card("Fidelity").rows())
        .singleElement()
        .asString()
        .startsWith("a/s | 0 | ")
        .endsWith("Far apart: 100% of the log's jobs were rejected");
  }

  @Test
  void brokerJobsAreListedOnceEach() {
    open(
        ScenarioBuilder.fromFile(Checkout.ROOT.resolve("examples/broker-ranks.yaml"))
            .set("script.0.job.count=20"));

    assertThat(page.part(".tiles").text()).contains("Broker jobs done 20 of 20");
    assertThat(page.card("Broker jobs").text()).contains("1–15 of 20");
    assertThat(page.card("Broker jobs").rows().get(0))
        .matches("render\\S* \\| portal \\|.*\\| (east|west) \\|.*\\| done \\| ");
    assertThat(page.card("Brokers").rows()).hasSize(2);
  }

  @Test
  void whatMeasureLeavesOutIsMarkedAndNamed() {
    open(
        ScenarioBuilder.fromText(
            TWO_GRIDS
                + """
        measure: {from: 2h, to: 4h}
        script:
          - {at: 0s, request: {name: early, grid: a, slots: 16, duration: 1h, placement: anywhere}}
          - {at: 3h, request: {name: counted, grid: a, slots: 8, duration: 3h}}
        """));

    assertThat(page.part(".tiles").text()).contains("of 2 jobs; 1 measured");
    ReportPart utilisation = page.card("Utilisation over time");
    assertThat(utilisation.hover(0.2, 0.6)).contains("Not measured");
    assertThat(utilisation.hover(0.55, 0.6)).doesNotContain("Not measured");
    assertThat(utilisation.hover(0.9, 0.6)).contains("Not measured");
    assertThat(utilisation.savedLabels()).contains("Scenario two, measured from 2h to 4h, seed 1.");
    assertThat(page.card("Balances").text()).contains("the whole run, measured or not");
    assertThat(page.card("Grids").text()).contains("only of what is measured");
  }

  @Test
  void listenersMetricsAreListed() {
    RunListener listener =
        new RunListener() {
          @Override
          public void report(MetricReport metrics) {
            metrics.put("fairness", 1234.56789);
            metrics.put("grid:a", "fairness", Double.NaN);
          }
        };
    open(ScenarioBuilder.fromText(TWO_GRIDS).listener(() -> listener));

    assertThat(page.card("Custom metrics").rows())
        .containsExactly("fairness | all | 1,234.56789", "fairness | grid:a | –");
  }
}
