package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PartReady;
import org.intergrid.protocol.wire.ShrinkLease;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A request's budget is for all that one attempt leases. A slot-hour costs 1. */
class RequestBudgetTest {
  private static final String ONE_SITE = "{name: s, slots: 16}";
  private static final String TWO_SITES = "{name: s, slots: 4}, {name: t, slots: 4}";

  private static RecordedRun of(String sites, String request, String... steps) {
    return RecordedRun.of(
        """
        until: 9d
        grids: [{name: a}, {name: b, sites: [%s]}]
        peering: [{borrower: a, lender: b, price: 1}]
        script: [{at: 0, request: {name: x, grid: a, %s}}, %s]
        """
            .formatted(sites, request, String.join(", ", steps)));
  }

  private static String resize(String at, int slots) {
    return "{at: %s, resize: {request: x, slots: %d}}".formatted(at, slots);
  }

  private static String extend(String at, String by) {
    return "{at: %s, extend: {request: x, by: %s}}".formatted(at, by);
  }

  private static double cost(RecordedRun run) {
    return (double) run.end("x").getCost() / Money.UNIT;
  }

  private static void expectCompletedFor(RecordedRun run, double cost) {
    assertThat(run.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(cost(run)).isCloseTo(cost, within(0.01));
  }

  private static List<String> refusals(RecordedRun run) {
    return run.events(DveExtended.class).stream().map(DveExtended::getRefusal).toList();
  }

  @ParameterizedTest
  @CsvSource({"5, 4", "6.5, 6", "7.5, 7"})
  void growthHasWhatTheOtherPartsLeave(double budget, double cost) {
    String request = "slots: 4, duration: 1h, budget: " + budget;
    expectCompletedFor(of(ONE_SITE, request, resize("30m", 8), resize("45m", 12)).run(), cost);
  }

  @ParameterizedTest
  @CsvSource({"5.5, 5", "6.1, 6"})
  void growthThatHasEndedCountsForWhatItCost(double budget, double cost) {
    String request = "slots: 4, duration: 1h, budget: " + budget;
    String[] steps = {resize("30m", 6), resize("59m", 4), resize("59m10s", 78)};
    RecordedRun run = of("{name: s, slots: 80}", request, steps).run();
    assertThat(cost(run)).isCloseTo(cost, within(0.04));
  }

  @Test
  void slotsThatAreGivenUpCountUntilTheyAreFree() {
    String request = "slots: 4, duration: 1h, budget: 4.1";
    expectCompletedFor(of(ONE_SITE, request, resize("15m", 1), resize("30m", 5)).run(), 3.75);
    expectCompletedFor(of(ONE_SITE, request, resize("15m", 1), resize("30m", 6)).run(), 1.75);
  }

  @Test
  void slotsThatTheirSiteHasNotHeardAreGivenUpStillCount() {
    String request = "slots: 4, duration: 1h, budget: 4.1";
    RecordedRun run = of(ONE_SITE, request, resize("15m", 1), resize("30m", 5));
    // The site hears at 55m. Only then is it known that the last five minutes can be paid for.
    expectCompletedFor(run.holdUp(ShrinkLease.class, 40 * 60).run(), 3.75 + 4.0 / 12);
  }

  @ParameterizedTest
  @CsvSource({"0ms", "50ms", "150ms"})
  void growthRightAfterAShrinkMaySpendWhatThatFrees(String gap) {
    String request = "slots: 4, duration: 1h, budget: 4.1";
    expectCompletedFor(of(ONE_SITE, request, resize("15m", 1), resize("15m" + gap, 4)).run(), 4);
  }

  @Test
  void anExtensionMaySpendWhatGrowthThatItCancelsWouldHaveCost() {
    String request = "slots: 4, duration: 1h, budget: 7";
    RecordedRun run =
        of("{name: s, slots: 8, boot-time: 3m}", request, resize("33m", 8), extend("34m30s", "30m"))
            .run();
    assertThat(refusals(run)).containsExactly("");
    expectCompletedFor(run, 4 * 1.55 + 4 * 0.025);
  }

  @Test
  void eachAttemptHasTheWholeBudget() {
    RecordedRun run =
        of(
                ONE_SITE,
                "slots: 4, duration: 1h, budget: 5",
                "{at: 45m, fail: {site: b/s, for: 1m}}",
                resize("76m", 5))
            .run();
    expectCompletedFor(run, 3 + 4 + 0.5);
  }

  @ParameterizedTest
  @CsvSource({"0s, 20m", "1h, 20m"})
  void anExtensionIsJudgedForAllPartsTogether(String startAt, String at) {
    String request = "slots: 8, placement: anywhere, duration: 1h, budget: 11, start-at: ";
    RecordedRun run = of(TWO_SITES, request + startAt, extend(at, "30m")).run();
    assertThat(refusals(run)).containsExactly("it would cost more than the budget allows");
    expectCompletedFor(run, 8);
    expectCompletedFor(of(TWO_SITES, request + startAt, extend(at, "15m")).run(), 10);
  }

  @ParameterizedTest
  @CsvSource({"0s, 15m, 5", "0s, 1h, 4", "10m, 15m, 5", "10m, 1h, 4"})
  void anExtensionBeforeTheFirstSlotsNeverCostsTheRequest(String at, String by, double cost) {
    RecordedRun run =
        of(
                "{name: s, slots: 4}",
                "slots: 4, duration: 1h, budget: 5.5, start-at: 2h",
                extend(at, by))
            .run();
    expectCompletedFor(run, cost);
    assertThat(refusals(run)).singleElement().matches(text -> text.isEmpty() == cost > 4);
  }

  @ParameterizedTest
  @CsvSource({"1h, 2.75", "3h, 1.75"})
  void anExtensionRightAfterAShrinkMaySpendWhatThatFrees(String by, double cost) {
    String request = "slots: 4, duration: 1h, budget: 4.1";
    RecordedRun run = of(ONE_SITE, request, resize("15m", 1), extend("15m", by)).run();
    expectCompletedFor(run, cost);
    assertThat(refusals(run)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"0s", "10m", "59m59.99s", "61m"})
  void anExtensionIsAnsweredAfterAShrinkBeforeTheWork(String at) {
    String request = "slots: 4, duration: 1h, budget: 5, start-at: 1h";
    String site = "{name: s, slots: 4, boot-time: 3m}";
    RecordedRun run = of(site, request, resize(at, 1), extend("90m", "9h")).run();
    assertThat(refusals(run)).containsExactly("it would cost more than the budget allows");
  }

  @Test
  void anExtensionCountsGrowth() {
    RecordedRun run =
        of(
                ONE_SITE,
                "slots: 4, duration: 1h, budget: 9",
                resize("30m", 8),
                extend("40m", "30m"),
                extend("50m", "15m"))
            .run();
    assertThat(refusals(run)).containsExactly("it would cost more than the budget allows", "");
    expectCompletedFor(run, 8);
  }

  @Test
  void renewalsAreJudgedForAllPartsTogether() {
    String request = "slots: 8, placement: anywhere, duration: unlimited, retries: 0, budget: 400";
    RecordedRun run = of(TWO_SITES, request).run();
    assertThat(run.outcome("x")).isEqualTo(Outcome.FAILED);
    assertThat(cost(run)).isBetween(300.0, 400.0);
  }

  @Test
  void growthThatWaitsMayNotHaveWhatRenewalsHaveTakenMeanwhile() {
    RecordedRun run =
        of(
                "{name: s, slots: 2}",
                "slots: 1, duration: unlimited, retries: 0, budget: 60",
                "{at: 1s, request: {name: y, grid: b, slots: 1, duration: 30h}}",
                resize("1m", 2))
            .run();
    assertThat(run.events(PartReady.class))
        .filteredOn(ready -> ready.getReport().getJobId().equals("x"))
        .hasSize(1);
    assertThat(cost(run)).isLessThanOrEqualTo(60);
  }
}
