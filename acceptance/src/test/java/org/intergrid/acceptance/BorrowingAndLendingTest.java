package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.Message;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SlotsBooked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edges of lending, planning and paying. */
class BorrowingAndLendingTest {
  private static final String FIRM = "{policy: fixed-share, share: 100%}";

  /** A grid a with no sites, which may borrow from b and c. */
  private static RecordedRun borrower(String b, String c, String rest) {
    return RecordedRun.of(
        "grids: [{name: a}, {name: b, sites: [%s]}, {name: c, sites: [%s]}]\npeering: [{topology: star}]\n%s"
            .formatted(b, c, rest));
  }

  @Test
  void twoBorrowersCannotBothHaveTheOnlySlots() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: l, sites: [%s]}, {name: a}, {name: b}]
        peering: [{topology: star}]
        script:
          - {at: 0, request: {name: x, grid: a, slots: 4, duration: 1h, max-wait: 1m}}
          - {at: 0, request: {name: y, grid: b, slots: 4, duration: 1h, max-wait: 1m}}
        """
                    .formatted(RecordedRun.sharedSite("s", 4, "")))
            .run();
    assertThat(List.of(recorded.outcome("x"), recorded.outcome("y")))
        .containsExactlyInAnyOrder(Outcome.COMPLETED, Outcome.REJECTED);
  }

  @Test
  void onlyTheChosenLenderHoldsAnything() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a}, {name: l, count: 3, sites: [%s]}]
        peering: [{topology: star}]
        script: [{at: 0, request: {name: x, grid: a, slots: 4, duration: 1h}}]
        """
                    .formatted(RecordedRun.sharedSite("s", 4, "")))
            .run();
    assertThat(recorded.messages(Offer.class)).hasSize(3);
    assertThat(recorded.events(SlotsBooked.class)).hasSize(1);
    assertThat(recorded.events(PermissionIssued.class)).hasSize(1);
  }

  @Test
  void aFullRingRejectsOnce() {
    StringBuilder script = new StringBuilder();
    for (int i = 1; i <= 5; i++) {
      script.append(
          "  - {at: 0, request: {name: fill%d, grid: g-%d, slots: 4, duration: 5h}}\n"
              .formatted(i, i));
    }
    RecordedRun recorded =
        RecordedRun.of(
                """
        max-hops: 20
        grids: [{name: g, count: 5, sites: [%s]}]
        peering: [{topology: ring}]
        script:
        %s  - {at: 10m, request: {name: x, grid: g-1, slots: 4, duration: 1h, max-wait: 1m}}
        """
                    .formatted(RecordedRun.sharedSite("s", 4, ""), script))
            .run();
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.REJECTED);
    assertThat(recorded.finish("x")).isLessThan(615);
    assertThat(recorded.messages(DemandRefused.class)).hasSize(1);
  }

  @Test
  void afterAFailedBootAnotherLenderServes() {
    RecordedRun recorded =
        borrower(
                RecordedRun.sharedSite("s", 16, "boot-time: 1m, boot-failure: 100%"),
                RecordedRun.sharedSite("s", 4, "boot-time: 1m"),
                "script: [{at: 0, request: {name: x, grid: a, slots: 4, duration: 1h}}]")
            .run();
    assertThat(recorded.sites("x")).containsExactly("b/s", "c/s");
    assertThat(recorded.start("x")).isLessThan(140);
    assertThat(recorded.times(PermissionReleased.class).get(0)).isLessThan(70);
  }

  @Test
  void lateWordOfAnOldAttemptDoesNotTouchTheNewOne() {
    // One part of attempt 1 fails. The other is told to stop too late, and runs to its end.
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [%s]}, {name: b, sites: [%s]}, {name: c, sites: [%s]}]
        peering: [{topology: star}]
        script:
          - {at: 0, request: {name: busy, grid: c, slots: 8, duration: 10m}}
          - {at: 1, request: {name: x, grid: a, slots: 8, duration: 1h, placement: anywhere}}
          - {at: 20m, fail: {site: a/s, for: 9h}}
        """
                    .formatted(
                        RecordedRun.sharedSite("s", 4, ""),
                        RecordedRun.sharedSite("s", 4, ""),
                        RecordedRun.sharedSite("s", 8, "")))
            .holdUp(ShrinkLease.class, 3000)
            .run();
    assertThat(recorded.sites("x")).containsExactly("a/s", "b/s", "c/s");
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.finish("x")).isBetween(1200 + 3600.0, 1200 + 3610.0);
  }

  @Test
  void aCutLinkStartsNoSecondRun() {
    RecordedRun recorded =
        borrower(
                RecordedRun.sharedSite("s", 8, ""),
                RecordedRun.sharedSite("s", 4, ""),
                """
        script:
          - {at: 0, request: {name: x, grid: a, slots: 4, duration: 1h}}
          - {at: 10m, cut: {between: [a, b], for: 5h}}
        """)
            .run();
    assertThat(recorded.sites("x")).containsExactly("b/s");
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.finish("x")).isLessThan(3610);
  }

  @Test
  void askingChangesNothing() {
    String script =
        "script: [{at: 0, request: {name: x, grid: a, slots: 4, duration: 1h}}, {at: 1m, request: {name: y, grid: a, slots: 4, duration: 1h}}]";
    RecordedRun plain = borrower(RecordedRun.sharedSite("s", 4, ""), "", script).run();
    RecordedRun asked =
        borrower(RecordedRun.sharedSite("s", 4, ""), "", script)
            .tamper(Offer.class, offer -> List.of(offer, offer))
            .run();
    assertThat(asked.messages(OfferAnswer.class).get(0))
        .isEqualTo(asked.messages(OfferAnswer.class).get(1));
    assertThat(asked.events(Message.class)).isEqualTo(plain.events(Message.class));
  }

  @Test
  void unpeeredGridsRunAsTheyWouldAlone() {
    String grid =
        "{name: %s, workload: {model: lublin, jobs: 40, load: 0.4}, sites: [{name: s, slots: 32, workload: {model: lublin, jobs: 40, load: 0.4}}]}";
    List<JobEnded> together =
        RecordedRun.of("grids: [%s, %s]".formatted(grid.formatted("a"), grid.formatted("b")))
            .run()
            .events(JobEnded.class);
    for (String name : List.of("a", "b")) {
      assertThat(together.stream().filter(end -> end.getGrid().equals(name)).toList())
          .hasSize(80)
          .isEqualTo(
              RecordedRun.of("grids: [%s]".formatted(grid.formatted(name)))
                  .run()
                  .events(JobEnded.class));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, "{policy: estimates}"})
  void waitingBookingsMoveUpInOrderAndToOtherSites(String provisioning) {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [{name: s, count: 2, slots: 4, provisioning: %s}]}]
        script:
          - {at: 0, request: {name: full, grid: a, slots: 4, duration: 5h}}
          - {at: 1, request: {name: early, grid: a, slots: 4, duration: 9h, run-time: 10m}}
          - {at: 2, request: {name: first, grid: a, slots: 4, duration: 1h}}
          - {at: 3, request: {name: second, grid: a, slots: 4, duration: 1h}}
        """
                    .formatted(provisioning))
            .run();
    assertThat(recorded.start("first")).isCloseTo(601, within(1.0));
    assertThat(recorded.start("second")).isCloseTo(4201, within(1.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, "{policy: estimates}"})
  void aWaitingSoftRequestTakesWhatComesFreeWhenItDoes(String provisioning) {
    String yaml =
        """
        grids: [{name: a, sites: [{name: s, slots: 8, provisioning: %s}]}]
        script:
          - {at: 0, request: {name: x, grid: a, slots: %d, duration: 5h, run-time: 1h}}
          - {at: 0, request: {name: y, grid: a, slots: %d, duration: %s}}
          - {at: 1m, request: {name: soft, grid: a, slots: 8, min-slots: 4, duration: 1h}}
        """;
    RecordedRun sooner = RecordedRun.of(yaml.formatted(provisioning, 4, 4, "5h")).run();
    assertThat(sooner.start("soft")).isCloseTo(3600, within(1.0));
    assertThat(sooner.end("soft").getSlots()).isEqualTo(4);
    RecordedRun larger = RecordedRun.of(yaml.formatted(provisioning, 2, 6, "2h")).run();
    assertThat(larger.start("soft")).isCloseTo(7200, within(1.0));
    assertThat(larger.end("soft").getSlots()).isEqualTo(8);
  }

  @Test
  void aBurstSpreadsOverTheLenders() {
    String script =
        IntStream.range(0, 40)
            .mapToObj(
                i -> "{at: 0, request: {name: r%d, grid: a, slots: 1, duration: 1h}}".formatted(i))
            .collect(Collectors.joining(","));
    RecordedRun recorded =
        borrower(
                RecordedRun.sharedSite("s", 2, ""),
                RecordedRun.sharedSite("s", 6, ""),
                "script: [" + script + "]")
            .run();
    assertThat(recorded.events(JobEnded.class))
        .allSatisfy(end -> assertThat(end.getEndMs()).isLessThan(5 * Times.HOUR + Times.MINUTE));
  }

  @Test
  void aRequestBeyondTheHorizonWaitsAndOneLongerThanItIsRejected() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [{name: s, slots: 1, provisioning: {policy: fixed-share, share: 100%, horizon: 10h}}]}]
        script:
          - {at: 0, request: {name: one, grid: a, slots: 1, duration: 8h}}
          - {at: 1, request: {name: two, grid: a, slots: 1, duration: 4h}}
          - {at: 2, request: {name: long, grid: a, slots: 1, duration: 11h}}
          - {at: 3, request: {name: far, grid: a, slots: 1, duration: 1h, start-at: 100d}}
        """)
            .run();
    assertThat(recorded.start("two")).isCloseTo(8 * 3600, within(1.0));
    assertThat(recorded.end("long").getReason()).contains("horizon");
    assertThat(recorded.start("far")).isEqualTo(100 * 86400);
  }

  @Test
  void slotTypesSteerRequestsAndSpeedScalesRunTime() {
    RecordedRun recorded =
        borrower(
                RecordedRun.sharedSite("s", 8, ""),
                RecordedRun.sharedSite("s", 4, "slot-type: {speed: 2, memory: 8GB, labels: [gpu]}"),
                """
        script:
          - {at: 0, request: {name: gpu, grid: a, slots: 4, duration: 1h, needs: {labels: [gpu]}}}
          - {at: 0, request: {name: big, grid: a, slots: 1, duration: 1h, needs: {memory: 16GB}}}
          - {at: 2h, request: {name: both, grid: a, slots: 12, duration: 1h, placement: anywhere}}
        """)
            .run();
    assertThat(recorded.sites("gpu")).containsExactly("c/s");
    assertThat(recorded.finish("gpu") - recorded.start("gpu")).isCloseTo(1800, within(0.001));
    assertThat(recorded.end("big").getReason()).contains("slot type");
    assertThat(recorded.finish("both") - recorded.start("both"))
        .as("the slowest part sets the pace")
        .isCloseTo(3600, within(0.001));
  }

  @Test
  void aPriceFollowsLoadAndBudgetsBind() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, budget: 30}, {name: b, sites: [%s]}]
        peering: [{borrower: a, lender: b, price: {min: 1, max: 3}}]
        script:
          - {at: 0, request: {name: idle, grid: a, slots: 4, duration: 1h}}
          - {at: 1m, request: {name: stingy, grid: a, slots: 4, duration: 1h, max-price: 1.5}}
          - {at: 2m, request: {name: half, grid: a, slots: 4, duration: 1h}}
          - {at: 3h, request: {name: dear, grid: a, slots: 8, duration: 3h}}
          - {at: 4h, request: {name: modest, grid: a, slots: 8, duration: 2h}}
        """
                    .formatted(RecordedRun.sharedSite("s", 8, "")))
            .run();
    assertThat(
            List.of(
                recorded.end("idle").getCost(),
                recorded.end("half").getCost(),
                recorded.end("modest").getCost()))
        .containsExactly(4 * Money.UNIT, 8 * Money.UNIT, 16 * Money.UNIT);
    assertThat(List.of(recorded.outcome("stingy"), recorded.outcome("dear")))
        .containsOnly(Outcome.REJECTED);
  }

  @Test
  void everyContractOnAPathIsChargedAndLimits() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        max-hops: 2
        grids: [{name: a}, {name: b}, {name: c, sites: [%s]}]
        peering: [{borrower: a, lender: b, max-slots: 4, price: {min: 3, max: 3}}, {borrower: b, lender: c, price: {min: 2, max: 2}}]
        script:
          - {at: 0, request: {name: x, grid: a, slots: 4, duration: 1h}}
          - {at: 1m, request: {name: y, grid: a, slots: 4, duration: 1h}}
        """
                    .formatted(RecordedRun.sharedSite("s", 64, "")))
            .run();
    assertThat(recorded.start("y")).isEqualTo(recorded.finish("x"));
    assertThat(recorded.events(PermissionReleased.class).subList(0, 3))
        .extracting(released -> released.getEarned() / Money.UNIT)
        .containsExactly(8L, 12L, 0L);
  }

  @Test
  void whenAContractEndsLeasesRunOnAndWaitingBookingsGoElsewhere() {
    RecordedRun recorded =
        borrower(
                RecordedRun.sharedSite("s", 4, ""),
                RecordedRun.sharedSite("s", 4, ""),
                """
        script:
          - {at: 0, request: {name: busy, grid: c, slots: 4, duration: 3h}}
          - {at: 1m, request: {name: runs, grid: a, slots: 4, duration: 1h}}
          - {at: 2m, request: {name: waits, grid: a, slots: 4, duration: 1h}}
          - {at: 30m, end-contract: {between: [a, b]}}
        """)
            .run();
    assertThat(recorded.outcome("runs")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.sites("waits")).containsExactly("c/s");
  }
}
