package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionIssued;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A grid may borrow only so much more than it has lent. */
class MaxDebtTest {
  private static final double HOUR = 3600;

  /** Each grid has 10 slots, which only the other's requests can use. Grid m has none. */
  private static RecordedRun run(String settings, String... steps) {
    return RecordedRun.of(
            """
            grids:
              - {name: a, sites: &site [{name: s, slots: 10, provisioning: {policy: fixed-share, share: 100%%}}]}
              - {name: b, sites: *site}
              - {name: m}
            %s
            script: [%s]
            """
                .formatted(settings, String.join(",", steps)))
        .run();
  }

  /** A request of one grid for the other's slots. */
  private static String borrows(String grid, String name, String at, String terms) {
    return "{at: %s, request: {name: %s, grid: %s, needs: {sites: [%s/s]}, %s}}"
        .formatted(at, name, grid, grid.equals("a") ? "b" : "a", terms);
  }

  private static final String FIFTY = "slots: 10, duration: 5h";
  private static final String BOTH_WAYS = "peering: [{between: [a, b], max-debt: 100}]";
  private static final String ONE_WAY = "peering: [{borrower: a, lender: b, max-debt: 100}]";

  @Test
  void gridsThatTakeTurnsKeepTrading() {
    List<String> steps = new ArrayList<>();
    for (int turn = 0; turn < 12; turn++) {
      steps.add(
          borrows(
              turn % 2 == 0 ? "a" : "b", "r" + turn, 11 * turn + "h", "slots: 10, duration: 10h"));
    }
    RecordedRun recorded = run(BOTH_WAYS, steps.toArray(String[]::new));
    for (int turn = 0; turn < 12; turn++) {
      assertThat(recorded.start("r" + turn)).isBetween(11 * turn * HOUR, 11 * turn * HOUR + 10);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ONE_WAY,
        BOTH_WAYS,
        "rebooking: false\n" + ONE_WAY,
        "max-hops: 2\npeering: [{borrower: a, lender: m, max-debt: 100}, {borrower: m, lender: b}]",
        "max-hops: 2\npeering: [{borrower: a, lender: m}, {borrower: m, lender: b, max-debt: 100}]"
      })
  void aGridThatNeverLendsStopsAtItsLimit(String settings) {
    RecordedRun recorded =
        run(
            settings,
            borrows("a", "first", "0s", FIFTY),
            borrows("a", "second", "1m", FIFTY),
            borrows("a", "third", "2m", "slots: 1, duration: 1m"));
    assertThat(recorded.outcome("first")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.outcome("second")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.outcome("third")).isEqualTo(Outcome.REJECTED);
    assertThat(recorded.end("third").getReason()).contains("max-debt");
  }

  @Test
  void aRequestWaitsUntilItsGridHasLentEnough() {
    RecordedRun recorded =
        run(
            BOTH_WAYS,
            borrows("a", "all", "0s", "slots: 10, duration: 10h"),
            borrows("a", "x", "1h", FIFTY),
            borrows("b", "too-little", "100h", "slots: 7, duration: 7h"),
            borrows("b", "enough", "200h", "slots: 1, duration: 1h"));
    assertThat(recorded.start("x")).isBetween(201 * HOUR, 201 * HOUR + 20);
  }

  @Test
  void whatWasBookedAndNotUsedIsNoDebt() {
    RecordedRun recorded =
        run(
            ONE_WAY,
            borrows("a", "early", "0s", "slots: 5, duration: 20h, run-time: 10h"),
            borrows("a", "x", "1h", "slots: 5, duration: 10h"));
    assertThat(recorded.start("x")).isBetween(10 * HOUR, 10 * HOUR + 20);
  }

  @Test
  void aRequestThatMayGoElsewhereDoes() {
    RecordedRun recorded =
        run(
            BOTH_WAYS,
            "{at: 0s, request: {name: fills-a, grid: a, slots: 10, duration: 3h}}",
            "{at: 1m, request: {name: x, grid: a, slots: 10, duration: 11h}}");
    assertThat(recorded.sites("x")).containsExactly("a/s");
  }

  @Test
  void aSoftRequestTakesWhatItsCreditCovers() {
    RecordedRun recorded =
        run(ONE_WAY, borrows("a", "x", "0s", "slots: 10, min-slots: 2, duration: 30h"));
    assertThat(recorded.events(PermissionIssued.class))
        .extracting(e -> e.getPermission().getSlots())
        .containsExactly(3);
  }

  @Test
  void aCoallocationBorrowsOnlyWhatItsCreditCovers() {
    String request =
        "{at: 0s, request: {name: x, grid: a, slots: %d, duration: 20h, placement: anywhere}}";
    assertThat(run(ONE_WAY, request.formatted(15)).outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(run(ONE_WAY, request.formatted(16)).outcome("x")).isEqualTo(Outcome.REJECTED);
  }

  @Test
  void aSlowSiteThatIsNotUsedCostsNoCredit() {
    RecordedRun recorded =
        RecordedRun.of(
                """
    grids:
      - {name: a}
      - {name: b, sites: [{name: crawls, slots: 10, slot-type: {speed: 0.5}}, {name: s, slots: 10}]}
    peering: [{borrower: a, lender: b, max-debt: 100}]
    script: [{at: 0s, request: {name: x, grid: a, slots: 8, duration: 10h, placement: single-grid}}]
    """)
            .run();
    assertThat(recorded.sites("x")).containsExactly("b/s");
  }

  @Test
  void anOpenEndedLeaseIsRenewedOnlyWithinTheLimit() {
    RecordedRun recorded =
        run("until: 30d\n" + ONE_WAY, borrows("a", "x", "0s", "slots: 1, duration: unlimited"));
    assertThat(recorded.times(HoldReleased.class).get(0) - recorded.start("x"))
        .isBetween(99 * HOUR, 100 * HOUR);
  }

  @Test
  void aShortBagOfTasksNeedsLittleCredit() {
    RecordedRun recorded =
        run(BOTH_WAYS, borrows("a", "x", "0s", "slots: 10, tasks: [{count: 20, duration: 1h}]"));
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.finish("x")).isLessThan(2 * HOUR + 60);
  }

  @Test
  void aGridWithNothingToLendIsNotKeptWaiting() {
    RecordedRun recorded =
        run(
            "peering: [{between: [m, b], max-debt: 100}]",
            "{at: 0s, request: {name: x, grid: m, slots: 10, duration: 11h}}");
    assertThat(recorded.end("x").getReason()).contains("max-debt");
    assertThat(recorded.finish("x")).isLessThan(10);
  }

  @Test
  void aLeaseThatShrinksIsCountedOnce() {
    // By 8h it has used 80, and its last slot has booked 2 more.
    RecordedRun recorded =
        run(
            ONE_WAY,
            borrows("a", "shrinks", "0s", "slots: 10, duration: 10h"),
            "{at: 8h, resize: {request: shrinks, slots: 1}}",
            borrows("a", "x", "1h", "slots: 1, duration: 17h"));
    assertThat(recorded.start("x")).isBetween(8 * HOUR, 8 * HOUR + 20);
  }
}
