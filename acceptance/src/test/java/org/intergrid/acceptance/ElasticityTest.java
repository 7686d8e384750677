package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.RedeemPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DVEs that change while they live. */
class ElasticityTest {
  static final String FIRM = "{policy: fixed-share, share: 100%}";
  static final String ESTIMATES = "{policy: estimates}";

  /** Grid a has 4 slots, and may borrow b's 8. */
  static RecordedRun runOn(String provisioning, String rest) {
    return RecordedRun.of(
            """
        grids:
          - {name: a, sites: [{name: s, slots: 4, provisioning: %1$s}]}
          - {name: b, sites: [{name: s, slots: 8, provisioning: %1$s}]}
        peering: [{between: [a, b]}]
        %2$s
        """
                .formatted(provisioning, rest))
        .run();
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, ESTIMATES})
  void anExtensionLengthensEveryPartWithoutABreak(String provisioning) {
    RecordedRun recorded =
        runOn(
            provisioning,
            """
        script:
          - {at: 0, request: {name: x, grid: a, slots: 12, duration: 1h, placement: anywhere}}
          - {at: 30m, extend: {request: x, by: 2h}}
        """);
    assertThat(recorded.finish("x") - recorded.start("x")).isCloseTo(3 * 3600, within(0.001));
    assertThat(recorded.sites("x")).containsExactly("a/s", "b/s");
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, ESTIMATES})
  void extensionsThatOvertakeTheRedemptionLeaveThePermissionGood(String provisioning) {
    RecordedRun recorded =
        RecordedRun.of(
                """
                rebooking: false
                grids: [{name: a, sites: [{name: s, slots: 4, provisioning: %s}]}]
                script:
                  - {at: 0, request: {name: x, grid: a, slots: 4, duration: 1h, start-at: 1h}}
                  - {at: 1m, extend: {request: x, by: 1h}}
                  - {at: 2m, extend: {request: x, by: 1h}}
                """
                    .formatted(provisioning))
            .holdUp(RedeemPermission.class, 600)
            .run();
    assertThat(recorded.events(PermissionIssued.class)).hasSize(1);
    assertThat(recorded.start("x")).isEqualTo(3600);
    assertThat(recorded.finish("x")).isCloseTo(4 * 3600, within(0.001));
  }

  @Test
  void anExtensionIsRefusedWholeIfOnePartIsPromisedToAnother() {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
        script:
          - {at: 0, request: {name: x, grid: a, slots: 12, duration: 1h, placement: anywhere}}
          - {at: 10m, request: {name: next, grid: b, slots: 8, duration: 1h}}
          - {at: 30m, extend: {request: x, by: 2h}}
        """);
    assertThat(recorded.finish("x") - recorded.start("x")).isCloseTo(3600, within(0.001));
    assertThat(recorded.start("next")).isEqualTo(recorded.finish("x"));
    assertThat(recorded.events(DveExtended.class).get(0).getRefusal()).contains("booked");
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, ESTIMATES})
  void growthFitsRightUpToTheBookingBehindIt(String provisioning) {
    RecordedRun recorded =
        runOn(
            provisioning,
            """
        script:
          - {at: 0, request: {name: x, grid: b, slots: 4, duration: 1h}}
          - {at: 1m, request: {name: next, grid: b, slots: 8, duration: 1h}}
          - {at: 10m, resize: {request: x, slots: 8}}
        """);
    assertThat(recorded.sites("x")).containsExactly("b/s", "b/s");
    assertThat(recorded.start("next")).isEqualTo(recorded.finish("x"));
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, ESTIMATES})
  void anOpenEndedDveOutlastsTheHorizonAndThoseWhoWait(String provisioning) {
    RecordedRun recorded =
        runOn(
            provisioning,
            """
        script:
          - {at: 0, request: {name: x, grid: a, slots: 8, duration: unlimited}}
          - {at: 1h, request: {name: next, grid: b, slots: 8, duration: 1h}}
          - {at: 70d, destroy: {request: x}}
        """);
    assertThat(recorded.sites("x")).containsExactly("b/s");
    assertThat(recorded.finish("x")).isCloseTo(70 * 86400, within(2.0));
    assertThat(recorded.start("next")).isCloseTo(70 * 86400, within(3.0));
    assertThat(recorded.events(PermissionIssued.class).get(0).getPermission().getEndMs())
        .isLessThan(2 * Times.DAY);
  }

  @Test
  void waitingGrowthMovesUpAfterAnEarlyRelease() {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
        script:
          - {at: 0, request: {name: x, grid: b, slots: 4, duration: 10h}}
          - {at: 0, request: {name: y, grid: b, slots: 4, duration: 8h}}
          - {at: 1h, resize: {request: x, slots: 8}}
          - {at: 2h, destroy: {request: y}}
        """);
    assertThat(recorded.times(LeaseStarted.class).get(2)).isCloseTo(7200, within(1.0));
  }

  @Test
  void growthThatWasRefusedDoesNotSpoilARetry() {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
        script:
          - {at: 0, request: {name: x, grid: b, slots: 6, duration: 10h}}
          - {at: 1h, resize: {request: x, slots: 16}}
          - {at: 2h, fail: {site: b/s, for: 10m}}
        """);
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
  }

  @Test
  void anAdvanceReservationShrinksAndBooksItsExtensionAtOnce() {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
        script:
          - {at: 0, request: {name: x, grid: b, slots: 8, duration: 1h, start-at: 10h}}
          - {at: 1h, extend: {request: x, by: 1h}}
          - {at: 1h1m, resize: {request: x, slots: 2}}
          - {at: 2h, request: {name: all, grid: b, slots: 8, duration: 1h, start-at: 11h}}
          - {at: 3h, request: {name: beside, grid: b, slots: 6, duration: 1h, start-at: 10h}}
        """);
    assertThat(List.of(recorded.finish("x"), recorded.start("all"), recorded.start("beside")))
        .containsExactly(43200.0, 43200.0, 36000.0);
  }

  @Test
  void anOpenEndedDveEndsWithTheScenario() {
    RecordedRun recorded =
        runOn(
            FIRM,
            "until: 3d\nscript: [{at: 0, request: {name: x, grid: a, slots: 4, duration: unlimited}}]");
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.finish("x")).isCloseTo(3 * 86400, within(1.0));
  }

  @Test
  void workThatFinishedBeforeItsDestructionArrivedIsComplete() {
    RecordedRun recorded =
        runOn(
            FIRM,
            """
        script:
          - {at: 0, request: {name: x, grid: a, slots: 8, duration: 1h}}
          - {at: 30m, cut: {between: [a, b], for: 2h}}
          - {at: 40m, destroy: {request: x}}
        """);
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
  }

  @Test
  void aBacklogRuleGrowsIntoAPeerAndShrinksAgain() {
    String request =
        "script: [{at: 0, request: {name: x, grid: a, slots: 2, placement: anywhere, tasks: {count: 50, duration: 10m}%s}}]";
    RecordedRun fixed = runOn(FIRM, request.formatted(""));
    RecordedRun scaled =
        runOn(FIRM, request.formatted(", scaling: {policy: backlog, period: 1m, max-slots: 12}"));
    assertThat(fixed.finish("x")).isCloseTo(25 * 600, within(1.0));
    assertThat(scaled.finish("x")).isBetween(5 * 600.0, 5 * 600.0 + 30);
    assertThat(scaled.events(DveResized.class))
        .extracting(DveResized::getSlots)
        .startsWith(12)
        .endsWith(2);
  }
}
