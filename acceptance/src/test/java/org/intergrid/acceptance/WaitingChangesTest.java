package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.intergrid.acceptance.ElasticityTest.ESTIMATES;
import static org.intergrid.acceptance.ElasticityTest.FIRM;
import static org.intergrid.acceptance.ElasticityTest.runOn;

import java.util.List;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that are resized or extended while they wait. */
class WaitingChangesTest {
  private static final String ON_REQUEST = "{policy: on-request}";

  /** Grid b books its own site, and grid a borrows it. */
  static Stream<Arguments> everyBooking() {
    return Stream.of(FIRM, ESTIMATES, ON_REQUEST)
        .flatMap(kind -> Stream.of(Arguments.of(kind, "a"), Arguments.of(kind, "b")));
  }

  /** Request x waits between two that take all of b's slots, and is changed meanwhile. */
  private static RecordedRun between(String provisioning, String terms, String change) {
    return runOn(
        provisioning,
        """
        script:
          - {at: 0, request: {name: first, grid: b, slots: 8, duration: 1h}}
          - {at: 1m, request: {name: x, duration: 1h, %s}}
          - {at: 2m, request: {name: last, grid: b, slots: 8, duration: 10h}}
          - {at: 30m, %s}
        """
            .formatted(terms, change));
  }

  private static void assertRan(RecordedRun recorded, int slots, double start, double seconds) {
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.end("x").getSlots()).isEqualTo(slots);
    assertThat(recorded.start("x")).isCloseTo(start, within(30.0));
    assertThat(recorded.finish("x") - recorded.start("x")).isCloseTo(seconds, within(0.001));
  }

  @ParameterizedTest
  @MethodSource("everyBooking")
  void aChangeThatCannotBeHadLeavesTheBookingAsItWas(String provisioning, String grid) {
    for (String change :
        List.of(
            "resize: {request: x, slots: 9}",
            "extend: {request: x, by: 400d}",
            "extend: {request: x, by: 1h}")) {
      String terms = "grid: %s, slots: 6, max-wait: 90m".formatted(grid);
      assertRan(between(provisioning, terms, change), 6, 3600, 3600);
    }
  }

  @ParameterizedTest
  @MethodSource("everyBooking")
  void aChangeThatFitsItsPlaceKeepsIt(String provisioning, String grid) {
    for (int slots : List.of(5, 8)) {
      String change = "resize: {request: x, slots: %d}".formatted(slots);
      assertRan(between(provisioning, "slots: 6, grid: " + grid, change), slots, 3600, 3600);
    }
  }

  @ParameterizedTest
  @MethodSource("everyBooking")
  void aLongerRequestGoesWhereItFitsAndDelaysNobody(String provisioning, String grid) {
    RecordedRun recorded =
        between(provisioning, "slots: 6, grid: " + grid, "extend: {request: x, by: 1h}");
    assertThat(recorded.start("last")).isCloseTo(3600, within(30.0));
    assertRan(recorded, 6, 11 * 3600, 7200);
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, ESTIMATES, ON_REQUEST})
  void aSmallerRequestStartsWhereItNowFits(String provisioning) {
    RecordedRun recorded =
        between(provisioning, "slots: 6, grid: b", "resize: {request: x, slots: 4}");
    assertRan(recorded, 4, 1800, 3600);
    assertThat(recorded.sites("x")).containsExactly("a/s");
  }

  @ParameterizedTest
  @CsvSource({"13, 10", "12, 12", "9, 9"})
  void aCoallocationKeepsItsPlaceToo(int wanted, int had) {
    RecordedRun recorded =
        between(
            FIRM,
            "grid: a, slots: 10, placement: anywhere",
            "resize: {request: x, slots: %d}".formatted(wanted));
    assertRan(recorded, had, 3600, 3600);
  }

  /** Grid a's request waits at b, and the two cannot reach each other when it is changed. */
  private static RecordedRun changedInPartition(String heals, String change) {
    return runOn(
        FIRM,
        """
        script:
          - {at: 0, request: {name: first, grid: b, slots: 8, duration: 1h}}
          - {at: 1m, request: {name: x, grid: a, slots: 6, duration: 1h}}
          - {at: 2m, request: {name: last, grid: b, slots: 8, duration: 10h}}
          - {at: 10m, cut: {between: [a, b], for: %s}}
          - {at: 11m, %s}
        """
            .formatted(heals, change));
  }

  @ParameterizedTest
  @CsvSource({"8, 8", "5, 5", "9, 6"})
  void aChangeWaitsForASilentLenderAndTheBookingStands(int wanted, int had) {
    String change = "resize: {request: x, slots: %d}".formatted(wanted);
    assertRan(changedInPartition("10m", change), had, 3600, 3600);
  }

  @Test
  void aChangeThatIsStillOpenAtTheStartIsMadeToTheRunningDve() {
    RecordedRun recorded = changedInPartition("45m", "extend: {request: x, by: 1h}");
    assertRan(recorded, 6, 3600, 3600);
    assertThat(recorded.events(DveExtended.class))
        .singleElement()
        .satisfies(extension -> assertThat(extension.getRefusal()).contains("booked"));
  }

  @ParameterizedTest
  @CsvSource({"9, 6", "8, 8", "5, 5"})
  void aRequestWithNoRoomWithinTheHorizonKeepsItsTurn(int wanted, int had) {
    RecordedRun recorded =
        runOn(
            "{policy: fixed-share, share: 100%, horizon: 12h}",
            """
            script:
              - {at: 0, request: {name: first, grid: b, slots: 8, duration: 10h}}
              - {at: 1m, request: {name: x, grid: b, slots: 6, duration: 5h}}
              - {at: 2m, request: {name: last, grid: b, slots: 8, duration: 5h}}
              - {at: 30m, resize: {request: x, slots: %d}}
            """
                .formatted(wanted));
    assertRan(recorded, had, 10 * 3600, 5 * 3600);
  }

  @Test
  void aRequestWithNoBookingDoesNotWaitOnTermsThatItsDebtWillNeverAllow() {
    RecordedRun recorded =
        threeGrids(
            "{name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%, horizon: 2h}}",
            8,
            """
            peering: [{topology: mesh, max-debt: 5}]
            script:
              - {at: 0, cut: {between: [[a], [b, c]], for: 20m}}
              - {at: 1m, request: {name: x, grid: a, slots: 7, duration: 1h, placement: anywhere}}
              - {at: 10m, extend: {request: x, by: 1h}}
            """);
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.start("x")).isLessThan(3600);
  }

  @Test
  void aRequestWithNoBookingDoesNotWaitOnTermsThatWouldMissItsMaxWait() {
    RecordedRun recorded =
        runOn(
            "{policy: fixed-share, share: 100%, horizon: 12h}",
            """
            script:
              - {at: 0, request: {name: narrow, grid: b, slots: 2, duration: 11h}}
              - {at: 0, request: {name: first, grid: b, slots: 6, duration: 10h}}
              - {at: 1m, request: {name: x, grid: b, slots: 6, duration: 5h, max-wait: 630m}}
              - {at: 2m, request: {name: last, grid: b, slots: 6, duration: 5h}}
              - {at: 30m, resize: {request: x, slots: 8}}
            """);
    assertRan(recorded, 6, 10 * 3600, 5 * 3600);
  }

  /** Grids b and c have a site of 8 slots and one of so many. Grid a has the given sites. */
  private static RecordedRun threeGrids(String sitesOfA, int slotsOfC, String rest) {
    return RecordedRun.of(
            """
            grids:
              - {name: a, sites: [%2$s]}
              - {name: b, sites: [{name: s, slots: 8, provisioning: %1$s}]}
              - {name: c, sites: [{name: s, slots: %3$d, provisioning: %1$s}]}
            %4$s
            """
                .formatted(FIRM, sitesOfA, slotsOfC, rest))
        .run();
  }

  @Test
  void aChangeWaitsForASilentLenderBeyondTheFirstHop() {
    RecordedRun recorded =
        threeGrids(
            "",
            8,
            """
            max-hops: 2
            peering: [{between: [a, b]}, {between: [b, c]}]
            script:
              - {at: 0, request: {name: long, grid: b, slots: 8, duration: 10h}}
              - {at: 0, request: {name: first, grid: c, slots: 8, duration: 1h}}
              - {at: 1m, request: {name: x, grid: a, slots: 6, duration: 1h}}
              - {at: 2m, request: {name: last, grid: c, slots: 8, duration: 20h}}
              - {at: 10m, cut: {between: [b, c], for: 2m}}
              - {at: 11m, resize: {request: x, slots: 8}}
            """);
    assertRan(recorded, 8, 3600, 3600);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 7})
  void aBorrowedPlaceIsKeptThoughTheGridNowKeepsWorkHome(int slots) {
    RecordedRun recorded =
        threeGrids(
            "{name: s, slots: 8, provisioning: %s}".formatted(FIRM),
            1,
            """
            ask-peers-above: 80%%
            peering: [{between: [a, b]}]
            script:
              - {at: 0, request: {name: long, grid: a, slots: 4, duration: 10h}}
              - {at: 0, request: {name: short, grid: a, slots: 4, duration: 5m}}
              - {at: 0, request: {name: first, grid: b, slots: 8, duration: 1h}}
              - {at: 1m, request: {name: x, grid: a, slots: 6, duration: 1h}}
              - {at: 6m, request: {name: last, grid: b, slots: 8, duration: 20h}}
              - {at: 10m, resize: {request: x, slots: %d}}
            """
                .formatted(slots));
    assertRan(recorded, slots, 3600, 3600);
  }

  @Test
  void aShrinkKeepsABookingThatItsSilentLenderHasMovedUp() {
    RecordedRun recorded =
        threeGrids(
            "",
            4,
            """
            peering: [{borrower: a, lender: b}, {borrower: a, lender: c}]
            script:
              - {at: 0, request: {name: first, grid: b, slots: 8, duration: 1h}}
              - {at: 0, request: {name: long, grid: c, slots: 4, duration: 8h}}
              - {at: 10s, request: {name: ahead, grid: b, slots: 8, duration: 10h}}
              - {at: 1m, request: {name: x, grid: a, slots: 6, duration: 1h}}
              - {at: 5m, destroy: {request: ahead}}
              - {at: 6m, request: {name: last, grid: b, slots: 8, duration: 20h}}
              - {at: 9m, cut: {between: [a, b], for: 2m}}
              - {at: 10m, resize: {request: x, slots: 4}}
            """);
    assertRan(recorded, 4, 3600, 3600);
  }

  @ParameterizedTest
  @CsvSource({"5, 5", "9, 6"})
  void aChangeThatCrossesTheLendersPromiseKeepsItsPlace(int wanted, int had) {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
            script:
              - {at: 0, request: {name: first, grid: b, slots: 8, duration: 1h}}
              - {at: 1m, request: {name: x, grid: a, slots: 6, duration: 1h}}
              - {at: 63.5s, request: {name: last, grid: b, slots: 8, duration: 10h}}
              - {at: 63.6s, resize: {request: x, slots: %d}}
            """
                .formatted(wanted));
    assertRan(recorded, had, 3600, 3600);
  }

  @Test
  void aChangeInTheInstantOfTheRequestAppliesFromTheStart() {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
            script:
              - {at: 1m, request: {name: x, grid: a, slots: 4, duration: 1h}}
              - {at: 1m, resize: {request: x, slots: 8}}
            """);
    assertRan(recorded, 8, 60, 3600);
  }

  @Test
  void aDveThatIsStillWaitingStartsWithItsNewSizeAndLength() {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
        script:
          - {at: 0, request: {name: busy, grid: b, slots: 8, duration: 1h}}
          - {at: 1m, request: {name: x, grid: b, slots: 6, duration: 1h}}
          - {at: 2m, resize: {request: x, slots: 8}}
          - {at: 3m, extend: {request: x, by: 30m}}
        """);
    assertThat(recorded.end("x").getSlots()).isEqualTo(8);
    assertThat(recorded.finish("x") - recorded.start("x")).isCloseTo(5400, within(0.001));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "extend: {request: x, by: 2h}",
        "extend: {request: x, by: 400d}",
        "resize: {request: x, slots: 9}",
        "resize: {request: x, slots: 9}}, {at: 2m, extend: {request: x, by: 2h}"
      })
  void aChangeThatCannotBeHadDoesNotCostAWaitingRequestItsRun(String change) {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
        script: [
          {at: 0, request: {name: busy, grid: b, slots: 8, duration: 1h}},
          {at: 1m, request: {name: x, grid: b, slots: 6, duration: 1h, deadline: 3h}},
          {at: 2m, %s}]
        """
                .formatted(change));
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.end("x").getSlots()).isEqualTo(6);
    assertThat(recorded.finish("x") - recorded.start("x")).isCloseTo(3600, within(0.001));
  }

  /** A number is a resize, and a duration an extension. The site has 8 slots. */
  @ParameterizedTest
  @CsvSource({
    "30m 9, 6, 90",
    "9 30m, 6, 90",
    "30m 400d, 6, 90",
    "400d 30m, 6, 90",
    "2 9, 2, 60",
    "7 9, 7, 60",
    "8 400d, 8, 60",
    "8 30m 2 9 400d, 2, 90"
  })
  void aWaitingRequestKeepsTheChangesThatCanBeHad(String changes, int slots, int minutes) {
    for (int minutesApart : List.of(0, 1)) {
      RecordedRun recorded = changedInTurn(changes, minutesApart);
      assertThat(recorded.end("x").getSlots()).isEqualTo(slots);
      assertThat(recorded.finish("x") - recorded.start("x")).isCloseTo(60 * minutes, within(0.001));
    }
  }

  private static RecordedRun changedInTurn(String changes, int minutesApart) {
    StringBuilder script =
        new StringBuilder(
            """
            script:
              - {at: 0, request: {name: busy, grid: b, slots: 8, duration: 1h}}
              - {at: 1m, request: {name: x, grid: b, slots: 6, duration: 1h}}
            """);
    int minute = 2;
    for (String change : changes.split(" ")) {
      String step = change.matches("\\d+") ? "resize: {slots" : "extend: {by";
      script.append("  - {at: %dm, %s: %s, request: x}}\n".formatted(minute, step, change));
      minute += minutesApart;
    }
    return runOn(FIRM, script.toString());
  }
}
