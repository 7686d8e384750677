package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.SlotsReleased;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clouds whose leases are paid in whole periods. */
class BillingPeriodsTest {
  private static final String HOURLY = "{name: c, slots: 16, price: 2, billing: 1h}";

  /** Grid a has no sites, and makes the request x. */
  private static RecordedRun of(String top, String clouds, String request, String... steps) {
    return RecordedRun.of(
        """
        %s
        grids: [{name: a}]
        clouds: [%s]
        script: [{at: 0, request: {name: x, grid: a, %s}}, %s]
        """
            .formatted(top, clouds, request, String.join(", ", steps)));
  }

  private static RecordedRun run(String request, String... steps) {
    return of("", HOURLY, request, steps).run();
  }

  /** In units. It is also what the grid's gateway paid. */
  private static double cost(RecordedRun run) {
    long paid =
        run.events(PermissionReleased.class).stream()
            .filter(e -> e.getBorrower().isEmpty() && e.getJobId().equals("x"))
            .mapToLong(PermissionReleased::getPaid)
            .sum();
    assertThat(run.end("x").getCost()).isEqualTo(paid);
    return (double) paid / Money.UNIT;
  }

  @ParameterizedTest
  @CsvSource({"1s, 8", "1h, 8", "3600001ms, 16", "150m, 24"})
  void aLeasePaysForEveryPeriodThatItBegins(String duration, double cost) {
    assertThat(cost(run("slots: 4, duration: " + duration))).isEqualTo(cost);
  }

  @Test
  void itPaysForBootButNotForTheRestOfItsBooking() {
    String cloud = "{name: c, slots: 4, price: 2, billing: 1h, boot-time: 1m}";
    assertThat(cost(of("", cloud, "slots: 1, duration: 9h, run-time: 1h").run())).isEqualTo(4);
  }

  @Test
  void aShrinkRoundsUpOnlyTheSlotsThatGo() {
    RecordedRun run =
        run(
            "slots: 4, duration: 3h",
            "{at: 10m, resize: {request: x, slots: 3}}",
            "{at: 70m, resize: {request: x, slots: 1}}");
    assertThat(cost(run)).isEqualTo(2 * (1 + 2 * 2 + 3));
  }

  @Test
  void growthIsALeaseOfItsOwn() {
    assertThat(cost(run("slots: 1, duration: 2h", "{at: 110m, resize: {request: x, slots: 3}}")))
        .isEqualTo(2 * (2 + 2));
  }

  @Test
  void aLostLeasePaysItsPeriodsToo() {
    assertThat(cost(run("slots: 1, duration: 90m", "{at: 10m, fail: {site: c/pool, for: 1m}}")))
        .isEqualTo(2 * (1 + 2));
  }

  @Test
  void aBudgetMustCoverWholePeriodsAndMaxPriceTheListedPrice() {
    assertThat(run("slots: 4, duration: 10m, budget: 7.99").outcome("x"))
        .isEqualTo(Outcome.REJECTED);
    assertThat(cost(run("slots: 4, duration: 10m, budget: 8, max-price: 2"))).isEqualTo(8);
    assertThat(run("slots: 4, duration: 1h, max-price: 1.99").outcome("x"))
        .isEqualTo(Outcome.REJECTED);
  }

  @Test
  void aGridsBudgetCountsThePeriodsOfRunningLeases() {
    RecordedRun run =
        of(
                "budget: 3",
                HOURLY,
                "slots: 1, duration: 10m",
                "{at: 1m, request: {name: y, grid: a, slots: 1, duration: 10m}}")
            .run();
    assertThat(cost(run)).isEqualTo(2);
    assertThat(run.outcome("y")).isEqualTo(Outcome.REJECTED);
  }

  @ParameterizedTest
  @CsvSource({"'budget: 3', ''", "'', ', budget: 3'"})
  void anExtensionIsFreeWithinItsPeriodAndCostsAWholeOneBeyond(String gridBudget, String own) {
    RecordedRun run =
        of(
                gridBudget,
                HOURLY,
                "slots: 1, duration: 20m" + own,
                "{at: 5m, extend: {request: x, by: 40m}}",
                "{at: 10m, extend: {request: x, by: 1m}}")
            .run();
    assertThat(run.events(DveExtended.class))
        .extracting(DveExtended::getRefusal)
        .containsExactly("", "it would cost more than the budget allows");
    assertThat(cost(run)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "10m, single-site, exact, 1",
    "55m, single-site, c, 4",
    "10m, anywhere, exact, 1",
    "55m, anywhere, c, 4"
  })
  void cheapestGoesByWhatTheLeaseWouldCost(
      String duration, String placement, String cloud, double cost) {
    RecordedRun run =
        of(
                "peer-selection: cheapest",
                HOURLY + ", {name: exact, slots: 16, price: 3}",
                "slots: 2, duration: " + duration + ", placement: " + placement)
            .run();
    assertThat(run.sites("x")).containsExactly(cloud + "/pool");
    assertThat(cost(run)).isEqualTo(cost);
  }

  @Test
  void aResellerPassesThePeriodOn() {
    RecordedRun run =
        RecordedRun.of(
                """
        max-hops: 2
        grids: [{name: a}, {name: b}]
        clouds: [{name: c, slots: 4, price: 2, billing: 1h, borrowers: b}]
        peering: [{borrower: a, lender: b, price: 3}]
        script:
          - {at: 0, request: {name: x, grid: a, slots: 1, duration: 10m}}
          - {at: 0, request: {name: y, grid: a, slots: 1, duration: 10m, budget: 2.9}}
        """)
            .run();
    assertThat(run.events(PermissionReleased.class))
        .extracting(PermissionReleased::getEarned, PermissionReleased::getPaid)
        .containsExactly(
            tuple(2_000_000L, 0L), tuple(3_000_000L, 2_000_000L), tuple(0L, 3_000_000L));
    assertThat(run.outcome("y")).isEqualTo(Outcome.REJECTED);
  }

  @Test
  void aBookingThatMovesAwayCostsNothing() {
    RecordedRun run =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [%s]}]
        clouds: [{name: c, slots: 4, price: 2, billing: 1h}]
        script:
          - {at: 0, request: {name: home, grid: a, slots: 4, duration: 9h, run-time: 30m}}
          - {at: 1m, request: {name: away, grid: a, slots: 4, duration: 2h}}
          - {at: 2m, request: {name: x, grid: a, slots: 4, duration: 10m}}
        """
                    .formatted(RecordedRun.sharedSite("s", 4, "")))
            .run();
    assertThat(run.events(MoveCompleted.class)).hasSize(1);
    assertThat(run.sites("x")).containsExactly("a/s");
    assertThat(cost(run)).isZero();
  }

  @Test
  void theAuditCatchesBooksThatAgreeOnTheWrongSum() {
    RecordedRun run =
        of("", HOURLY, "slots: 1, duration: 30m")
            .tamper(
                SlotsReleased.class,
                released -> List.of(released.toBuilder().clearBilledSlotMs().build()));
    assertThatThrownBy(run::run)
        .hasMessageContaining("earned 1 for lease")
        .hasMessageContaining("whole periods come to 2");
  }
}
