package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.intergrid.sim.report.SummaryTable;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Utilisation and slot time, in scenarios small enough to work out on paper. */
class UtilisationTest {
  private static final String SITE = RecordedRun.sharedSite("s", 10, "");

  private static Summary run(String yaml) {
    Summary summary = Simulation.of(ScenarioBuilder.fromText("name: paper\n" + yaml).build()).run();
    assertThat(summary.problems()).isEmpty();
    return summary;
  }

  private static double metric(Summary summary, String group, Metric metric) {
    return (group.equals(Summary.ALL) ? summary.all() : summary.groups().get(group))
        .metric(metric)
        .orElse(Double.NaN);
  }

  private static void assertShare(Summary summary, String group, Metric metric, double share) {
    assertThat(metric(summary, group, metric))
        .as("%s of %s", metric, group)
        .isCloseTo(share, within(0.001));
  }

  /** Grid a holds 5 of its 10 slots from 0h to 4h, and grid b holds none of its 10. */
  private static Summary halfOfOneSite(String measure, String steps) {
    return run(
        """
        %s
        grids: [{name: a, sites: [%s]}, {name: b, sites: [%s]}]
        script: [{at: 0s, request: {name: r, grid: a, slots: 5, duration: 4h}}, %s]
        """
            .formatted(measure, SITE, SITE, steps));
  }

  @Test
  void aMeasuredSpanCountsTheSlotTimeWithinItWhoeverHoldsIt() {
    Summary summary =
        halfOfOneSite(
            "measure: {from: 1h, to: 3h}",
            "{at: 2h, request: {name: long, grid: a, slots: 4, duration: 100h}}");

    assertShare(summary, "grid:a", Metric.UTILISATION, (5 * 2 + 4) / 20.0);
    assertShare(summary, "all", Metric.UTILISATION, (5 * 2 + 4) / 40.0);
    assertShare(summary, "width:5-8", Metric.UTILISATION, 5 * 2 / 40.0);
    assertThat(SummaryTable.of(summary))
        .containsPattern("all +2 ")
        .contains("Jobs submitted in that span: 1.");
  }

  /** The last number is the slot-hours that grid b has on hand within the span. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1h | 3h        | 10 | {at: 30m, fail: {site: b/s, for: 1h}}           | 15
      1h | 3h        | 10 | {at: 2h, fail: {site: b/s, slots: 4, for: 9h}}  | 16
      1h | 3h        | 10 | {at: 2h, join: {site: b/s}}                     | 10
      1h | 3h        | 10 | {at: 2h, join: {grid: b}}                       | 10
      1h | 3h        | 10 | {at: 90m, leave: {grid: b}}                     | 5
      1h | unlimited | 15 | {at: 3h, leave: {site: b/s}}                    | 20
      1h | unlimited | 15 | {at: 9h, leave: {site: b/s}}                    | 30
      1h | 11h       | 15 | {at: 3h, fail: {site: b/s, for: 5h}}            | 50
      """)
  void slotsThatAreDownOrAwayAreNotOnHand(
      String from, String to, double leased, String step, double onHand) {
    Summary summary = halfOfOneSite("measure: {from: %s, to: %s}".formatted(from, to), step);

    double atA = leased / metric(summary, "grid:a", Metric.UTILISATION);
    assertThat(atA).isCloseTo(to.equals("3h") ? 20 : to.equals("11h") ? 100 : 30, within(0.01));
    assertShare(summary, "all", Metric.UTILISATION, leased / (atA + onHand));
  }

  @Test
  void withoutMeasureEverySlotCountsAndWorkingUtilisationLeavesOutTheMissing() {
    Summary summary = halfOfOneSite("", "{at: 1h, fail: {site: b/s, for: 2h}}");

    assertShare(summary, "all", Metric.UTILISATION, 20 / 80.0);
    assertShare(summary, "all", Metric.WORKING_UTILISATION, 20 / 60.0);
    assertThat(SummaryTable.of(summary)).contains("Of all that worked, 33.3% were in use.");
  }

  @Test
  void aCloudIsLeftOutOfOwnedUtilisation() {
    Summary summary =
        run(
            """
        grids: [{name: a, sites: [%s]}]
        clouds: [{name: c, slots: 90}]
        script:
          - {at: 0s, request: {name: home, grid: a, slots: 8, duration: 10h}}
          - {at: 0s, request: {name: burst, grid: a, slots: 18, duration: 5h}}
        """
                .formatted(SITE));

    assertShare(summary, "all", Metric.OWNED_UTILISATION, 0.8);
    assertShare(summary, "kind:request", Metric.OWNED_UTILISATION, 0.8);
    assertShare(summary, "all", Metric.UTILISATION, 0.17);
    assertThat(metric(summary, "grid:c", Metric.OWNED_UTILISATION)).isNaN();
    assertThat(metric(summary, "grid:c", Metric.LENT_SLOT_SECONDS))
        .isCloseTo(18 * 5 * 3600, within(10.0));
    assertThat(SummaryTable.of(summary))
        .containsPattern("all .* 80.0%")
        .containsPattern("cloud c .* 10.0%")
        .contains("With the clouds' slots it is 17.0%");
  }

  @Test
  void aGridThatOnlyPassesALoanOnNeitherLendsNorBorrows() {
    Summary summary =
        run(
            """
        max-hops: 2
        grids: [{name: a}, {name: b}, {name: c, sites: [%s]}]
        peering: [{borrower: a, lender: b}, {borrower: b, lender: c}]
        script: [{at: 0s, request: {name: r, grid: a, slots: 2, duration: 1h}}]
        """
                .formatted(SITE));

    assertThat(metric(summary, "grid:a", Metric.BORROWED_SLOT_SECONDS))
        .isCloseTo(7200, within(1.0))
        .isEqualTo(metric(summary, "grid:c", Metric.LENT_SLOT_SECONDS));
    assertThat(metric(summary, "grid:b", Metric.BORROWED_SLOT_SECONDS)).isZero();
    assertThat(metric(summary, "grid:b", Metric.LENT_SLOT_SECONDS)).isZero();
  }

  @Test
  void theTerminalCountsOverflowAsRedirected() {
    Summary summary =
        Simulation.of(
                new ScenarioSource(
                        Checkout.ROOT.resolve("acceptance/scenarios/overflow.yaml"),
                        List.of(),
                        null,
                        null,
                        List.of())
                    .read())
            .run();

    double share = metric(summary, "all", Metric.BORROWED_SHARE);
    assertThat(share).isPositive();
    assertThat(metric(summary, "all", Metric.REDIRECTED_SHARE)).isNaN();
    assertThat(SummaryTable.of(summary))
        .containsPattern("all .*% +" + Figures.fixed(100 * share, 1) + "%");
  }
}
