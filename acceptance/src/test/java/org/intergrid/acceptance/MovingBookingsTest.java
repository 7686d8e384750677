package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that waits takes up the room that an early end leaves, wherever it is within reach. */
class MovingBookingsTest {
  private static final String FIRM = "{policy: fixed-share, share: 100%}";

  /** Grids a, b and c, each with one site of 8 slots. */
  private static RecordedRun run(String provisioning, String rest) {
    return RecordedRun.of(
            """
            grids:
              - {name: a, sites: &site [{name: s, slots: 8, provisioning: %s}]}
              - {name: b, sites: *site}
              - {name: c, sites: *site}
            """
                    .formatted(provisioning)
                + rest)
        .run();
  }

  /** The three grids are booked for 9 or 10 hours, and c is empty after one. */
  private static final String C_COMES_FREE =
      """
      script:
        - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 9h}}
        - {at: 0s, request: {name: fills-b, grid: b, slots: 8, duration: 10h}}
        - {at: 0s, request: {name: fills-c, grid: c, slots: 8, duration: 10h, run-time: 1h}}
      """;

  private static String x(String terms) {
    return "  - {at: 10m, request: {name: x, grid: a, %s}}\n".formatted(terms);
  }

  private static final String CHAIN = "max-hops: 2\npeering: [{links: [[a, b], [b, c]]%s}]\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        FIRM,
        "{policy: estimates}",
        "{policy: on-request}",
        "{policy: partitions}",
        "{policy: free-windows, period: 30m, horizon: 20h}",
        "{policy: window, slots: 8, until: 40h}"
      })
  void underEveryProvisioningThroughALimitedContractInTransit(String provisioning) {
    RecordedRun recorded =
        run(
            provisioning,
            CHAIN.formatted(", max-slots: 8") + C_COMES_FREE + x("slots: 8, duration: 1h"));
    assertThat(recorded.start("x")).isBetween(3600.0, 3610.0);
    assertThat(recorded.sites("x")).containsExactly("c/s");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "slots: 12, min-slots: 4, duration: 1h",
        "slots: 8, duration: 1h, start-at: 30m",
        "slots: 8, duration: 1h, placement: single-grid",
        "slots: 8, duration: unlimited"
      })
  void everyKindOfRequestMoves(String terms) {
    RecordedRun recorded =
        run(FIRM, "until: 20h\n" + CHAIN.formatted("") + C_COMES_FREE + x(terms));
    assertThat(recorded.start("x")).isBetween(3600.0, 3610.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void onALossyNetwork(int seed) {
    RecordedRun recorded =
        run(
            FIRM,
            "seed: "
                + seed
                + "\nnetwork: {loss: 15%, duplicates: 10%}\n"
                + CHAIN.formatted("")
                + C_COMES_FREE
                + x("slots: 8, duration: 1h"));
    assertThat(recorded.start("x")).isBetween(3600.0, 3900.0);
  }

  @Test
  void roomThatCompletesACoallocationIsUsedAtOnceThoughEarlierRoomCameToNothing() {
    // Both c and d lend through the 8 slots that b may borrow, so x needs a's own too.
    RecordedRun recorded =
        RecordedRun.of(
                """
        max-hops: 3
        grids:
          - {name: a, sites: &site [{name: s, slots: 8, provisioning: %s}]}
          - {name: b}
          - {name: c, sites: *site}
          - {name: d, sites: *site}
        peering: [{links: [[a, b], [c, d]]}, {between: [b, c], max-slots: 8}]
        script:
          - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 60h, run-time: 30h}}
          - {at: 1m, request: {name: x, grid: a, slots: 12, duration: 1h, placement: anywhere}}
        """
                    .formatted(FIRM))
            .run();
    assertThat(recorded.start("x")).isBetween(108_000.0, 108_060.0);
  }

  /** Request x waits for a's own site until 10h. Grid b's two halves come free at 1h and 2h. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
        budget: 16   |                | {between: [a, b], price: {min: 0, max: 10}}
        max-price: 2 |                | {between: [a, b], price: {min: 0, max: 10}}
        user: x      | budget: 16     | {between: [a, b], price: {min: 0, max: 10}}
        user: x      |                | {between: [a, m], price: 2}, {between: [m, b], price: {min: 0, max: 10}}
        """)
  void roomThatWasTooDearIsTakenOnceItsPriceFalls(String terms, String grid, String peering) {
    RecordedRun recorded =
        RecordedRun.of(
                """
        max-hops: 2
        grids:
          - {name: a, sites: [{name: s, slots: 8, provisioning: %s}], %s}
          - {name: b, sites: [{name: s, slots: 16, provisioning: %1$s}]}
          - {name: m}
        peering: [%3$s]
        script:
          - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 10h}}
          - {at: 0s, request: {name: first, grid: b, slots: 8, duration: 20h, run-time: 1h}}
          - {at: 0s, request: {name: second, grid: b, slots: 8, duration: 20h, run-time: 2h}}
          - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h, %4$s}}
        """
                    .formatted(FIRM, grid == null ? "max-hops: 2" : grid, peering, terms))
            .run();
    assertThat(recorded.start("x")).isBetween(7200.0, 7220.0);
  }

  @Test
  void aRelayPassesOnRoomOnceItsOwnPriceHasFallen() {
    RecordedRun recorded =
        run(
            FIRM,
            """
        max-hops: 2
        peering: [{between: [a, b], price: {min: 0, max: 10}}, {between: [b, c]}]
        script:
          - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 9h}}
          - {at: 0s, request: {name: stays, grid: b, slots: 1, duration: 20h}}
          - {at: 0s, request: {name: leaves, grid: b, slots: 7, duration: 20h, run-time: 2h}}
          - {at: 0s, request: {name: fills-c, grid: c, slots: 8, duration: 20h, run-time: 1h}}
        """
                + x("slots: 8, duration: 1h, max-price: 2"));
    assertThat(recorded.start("x")).isBetween(7200.0, 7220.0);
  }

  /** An earlier loan takes up the grid's budget, or the user's quota, until it ends early at 1h. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"budget: 100|max-hops: 1", "max-hops: 1|admission: {policy: quota, max-slots: 8}"})
  void roomThatWasForbiddenIsTakenOnceItIsAllowed(String borrower, String lender) {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids:
          - {name: a, sites: [{name: s, slots: 8, provisioning: %s}], %s}
          - {name: b, sites: [{name: s, slots: 16, provisioning: %1$s}], %3$s}
        peering: [{between: [a, b], price: 1}]
        script:
          - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 10h}}
          - {at: 1s, request: {name: early, grid: a, user: u, slots: 8, duration: 10h, run-time: 1h}}
          - {at: 1m, request: {name: x, grid: a, user: u, slots: 8, duration: 5h}}
        """
                    .formatted(FIRM, borrower, lender))
            .run();
    assertThat(recorded.start("x")).isBetween(3600.0, 3620.0);
  }

  /** The extension holds 80 of the budget from when it is asked for until its lender refuses it. */
  @Test
  void roomIsTakenOnceARefusedExtensionHasFreedTheBudget() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids:
          - {name: a, sites: [{name: s, slots: 8, provisioning: %s}], budget: 110}
          - {name: b, sites: [{name: s, slots: 8, provisioning: %1$s}]}
          - {name: c, sites: [{name: s, slots: 8, provisioning: %1$s}]}
        peering: [{between: [a, b], price: 1}, {between: [a, c], price: 1}]
        script:
          - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 10h}}
          - {at: 0s, request: {name: fills-c, grid: c, slots: 8, duration: 20h, run-time: 1h}}
          - {at: 1s, request: {name: early, grid: a, slots: 8, duration: 3h}}
          - {at: 10s, request: {name: behind, grid: b, slots: 8, duration: 20h}}
          - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 5h}}
          - {at: 59m, extend: {request: early, by: 10h}}
        """
                    .formatted(FIRM))
            .holdUp(ExtensionAnswer.class, 10 * 60)
            .run();
    assertThat(recorded.start("x")).isBetween(69 * 60.0, 69 * 60.0 + 20);
  }

  @Test
  void theBaselineNeverMoves() {
    RecordedRun recorded =
        run(
            FIRM,
            "rebooking: false\n"
                + CHAIN.formatted("")
                + C_COMES_FREE
                + x("slots: 8, duration: 1h"));
    assertThat(recorded.start("x")).isGreaterThan(9 * 3600);
  }

  @Test
  void aMoveKeepsToTheBudget() {
    String priced = "peering: [{between: [a, c], price: 1}]\n" + C_COMES_FREE;
    assertThat(run(FIRM, priced + x("slots: 8, duration: 1h, budget: 9")).sites("x"))
        .containsExactly("c/s");
    assertThat(run(FIRM, priced + x("slots: 8, duration: 1h, budget: 7")).sites("x"))
        .containsExactly("a/s");
  }

  /** It is far longer than its gain, so its old and new windows overlap at sites and contracts. */
  @ParameterizedTest
  @ValueSource(strings = {FIRM, "{policy: estimates}"})
  void aCoallocationSlidesUpOverItsOwnWindow(String provisioning) {
    RecordedRun recorded =
        run(
            provisioning,
            """
            peering: [{topology: mesh, max-slots: 8}]
            script:
              - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 4h}}
              - {at: 0s, request: {name: fills-b, grid: b, slots: 8, duration: 10h, run-time: 1h}}
              - {at: 0s, request: {name: fills-c, grid: c, slots: 8, duration: 9h, run-time: 2h}}
              - {at: 1m, request: {name: wide, grid: a, slots: 24, duration: 20h, placement: anywhere}}
              - {at: 3h, request: {name: younger, grid: b, slots: 8, duration: 5h}}
            """);
    assertThat(recorded.start("wide")).isBetween(4 * 3600.0, 4 * 3600.0 + 10);
    assertThat(recorded.start("younger")).isGreaterThan(recorded.start("wide"));
  }

  @Test
  void aRequestGathersSlotsThatComeFreeInSeveralGrids() {
    RecordedRun recorded =
        run(
            FIRM,
            """
            peering: [{topology: mesh}]
            script:
              - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 9h}}
              - {at: 0s, request: {name: b1, grid: b, slots: 4, duration: 10h}}
              - {at: 0s, request: {name: b2, grid: b, slots: 4, duration: 10h, run-time: 1h}}
              - {at: 0s, request: {name: c1, grid: c, slots: 4, duration: 10h}}
              - {at: 0s, request: {name: c2, grid: c, slots: 4, duration: 10h, run-time: 2h}}
            """
                + x("slots: 8, duration: 1h, placement: anywhere"));
    assertThat(recorded.start("x")).isBetween(7200.0, 7210.0);
    assertThat(recorded.sites("x")).containsExactlyInAnyOrder("b/s", "c/s");
  }

  @Test
  void aContractThatIsSignedLaterIsUsedAtOnce() {
    RecordedRun recorded =
        run(
            FIRM,
            C_COMES_FREE
                + x("slots: 8, duration: 1h")
                + "  - {at: 2h, contract: {between: [a, c]}}\n");
    assertThat(recorded.start("x")).isBetween(7200.0, 7210.0);
  }

  @Test
  void aWindowThatOpensBringsNoMessageButIsUsed() {
    RecordedRun recorded =
        RecordedRun.of(
                """
                grids:
                  - {name: a, sites: [{name: s, slots: 8}]}
                  - {name: b, sites: [{name: s, slots: 8, provisioning: {policy: window, slots: 8, from: 2h}}]}
                peering: [{between: [a, b]}]
                script:
                  - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 9h}}
                  - {at: 0s, request: {name: gives-up, grid: b, slots: 8, duration: 10h}}
                  - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
                  - {at: 1h, destroy: {request: gives-up}}
                """)
            .run();
    assertThat(recorded.start("x")).isBetween(7200.0, 7210.0);
  }

  @Test
  void amongManySitesABookingGoesToTheOneThatComesFree() {
    StringBuilder yaml =
        new StringBuilder("grids: [{name: a, sites: [{name: s, count: 40, slots: 8}]}]\nscript:\n");
    for (int i = 1; i <= 40; i++) {
      yaml.append(
          "  - {at: 0s, request: {name: f%d, slots: 8, duration: %dh%s}}\n"
              .formatted(i, 5 + i, i == 40 ? ", run-time: 1h" : ""));
    }
    assertThat(RecordedRun.of(yaml + x("slots: 8, duration: 1h")).run().start("x"))
        .isBetween(3600.0, 3610.0);
  }

  @Test
  void aGatewayThatAsksFewStillFindsTheOneIdleLenderAndThenAsksFew() {
    StringBuilder yaml =
        new StringBuilder(
            """
            grids: [{name: a}, {name: g, count: 50, sites: [{name: s, slots: 8}]}]
            peering: [{borrower: a, lender: g}]
            script:
              - {at: 10m, request: {name: x, grid: a, slots: 8, duration: 1h}}
              - {at: 2h, request: {name: y, grid: a, slots: 8, duration: 1h}}
            """);
    for (int i = 2; i <= 50; i++) {
      yaml.append(
          "  - {at: 0s, request: {name: f%d, grid: g-%d, slots: 8, duration: 9h}}\n"
              .formatted(i, i));
    }
    RecordedRun recorded = RecordedRun.of(yaml.toString()).run();
    assertThat(recorded.start("x")).isLessThan(620);
    assertThat(recorded.start("y")).isLessThan(7220);
    assertThat(recorded.messages(Offer.class))
        .filteredOn(offer -> offer.getDemand().getJobId().equals("y"))
        .hasSize(6);
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 1200})
  void aBurstCostsFewMessagesForEachRequest(int size, @TempDir Path folder) throws IOException {
    String yaml =
        """
        grids:
          - {name: a, workload: {model: bag-of-tasks, tasks: %d, jobs: %<d, mean-gap: 1h, overestimate: 2}}
          - {name: lender, count: 3, sites: [{name: s, slots: 16}]}
        peering: [{borrower: a, lender: lender}]
        """
            .formatted(size);
    Path file = Files.writeString(folder.resolve("burst.yaml"), yaml);
    // A recorded run restores a snapshot at every step, which is too slow for so long a queue.
    Summary summary = Simulation.of(ScenarioBuilder.fromFile(file).build()).run();
    assertThat(summary.violations()).isEmpty();
    assertThat(summary.host().messages()).isBetween(10L * size, 60L * size);
  }
}
