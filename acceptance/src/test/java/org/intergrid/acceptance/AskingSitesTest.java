package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.AssertionIssued;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.DemandClosed;
import org.intergrid.protocol.wire.OffersClosed;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.SiteQueried;
import org.intergrid.protocol.wire.SlotsQuery;
import org.junit.jupiter.api.Test;

/** Sites that publish nothing. A message takes 1 s within a grid, and 2 s between grids. */
class AskingSitesTest {
  private static final String NETWORK = "network: {within-grid: 1s, between-grids: 2s}\n";
  private static final String SITE = "{name: s, slots: 8, provisioning: on-request}";
  private static final String ONE_GRID = "grids: [{name: a, sites: [" + SITE + "]}]\n";

  private static String requests(String... terms) {
    return Arrays.stream(terms)
        .map(each -> "  - {at: 100s, request: {grid: a, %s}}\n".formatted(each))
        .collect(Collectors.joining("", "script:\n", ""));
  }

  private static RecordedRun of(String grids, String... terms) {
    return RecordedRun.of(NETWORK + grids + requests(terms));
  }

  private static String x(String terms) {
    return "name: x, duration: 1h, " + terms;
  }

  @Test
  void aSiteThatNobodyAsksTellsOnlyItsSize() {
    RecordedRun run =
        RecordedRun.of(ONE_GRID)
            .job("a/s", "j", 10, 4, 7200, 9000)
            .job("a/s", "k", 900, 2, 60, 90)
            .run();
    assertThat(run.messages(Assertion.class))
        .singleElement()
        .satisfies(
            assertion -> {
              assertThat(assertion.getCapacity()).isEqualTo(8);
              assertThat(assertion.getSlots().getAtMsList()).isEmpty();
            });
  }

  @Test
  void askingCostsOneRoundTripAndThreeMessages() {
    RecordedRun asked = of(ONE_GRID, x("slots: 8")).run();
    // The demand, the query and its answer, the confirmation and its answer, the grant, and the
    // redemption take a second each.
    assertThat(asked.start("x")).isEqualTo(107);
    assertThat(asked.messages(SlotsQuery.class)).hasSize(1);
    assertThat(asked.messages(Assertion.class)).hasSize(2);
    assertThat(asked.messages(AssertionAnswer.class)).hasSize(2);
    RecordedRun told = of(ONE_GRID.replace("on-request", "estimates"), x("slots: 8")).run();
    assertThat(told.start("x")).isEqualTo(105);
  }

  @Test
  void theAnswerIsFreshSoNoConfirmationIsRefused() {
    RecordedRun run = of(ONE_GRID, x("slots: 8")).job("a/s", "j", 90, 8, 910, 910).run();
    assertThat(run.start("x")).isEqualTo(1000);
    assertThat(run.messages(ConfirmationAnswer.class))
        .isNotEmpty()
        .allMatch(ConfirmationAnswer::getConfirmed);
  }

  @Test
  void eachRequestAsksAgainButThoseThatComeTogetherShareAnAnswer() {
    RecordedRun run =
        RecordedRun.of(
                NETWORK
                    + ONE_GRID
                    + requests(x("slots: 2"), "name: y, slots: 2, duration: 1h")
                    + "  - {at: 200s, request: {name: z, grid: a, slots: 2, duration: 1h}}\n")
            .run();
    assertThat(run.times(SiteQueried.class)).containsExactly(101.0, 201.0);
  }

  @Test
  void aSiteThatIsTooSmallIsNotAsked() {
    RecordedRun run = of(ONE_GRID, x("slots: 9")).run();
    assertThat(run.outcome("x")).isEqualTo(Outcome.REJECTED);
    assertThat(run.messages(SlotsQuery.class)).isEmpty();
  }

  @Test
  void aBookingMovesUpWhenALocalJobEndsEarly() {
    RecordedRun run = of(ONE_GRID, x("slots: 8")).job("a/s", "j", 0, 8, 1000, 36_000).run();
    // The standing query's answer, the confirmation and its answer, the grant and the redemption.
    assertThat(run.start("x")).isEqualTo(1005);
  }

  @Test
  void aStandingQueryIsNotAnsweredWithNewsOfLessRoom() {
    RecordedRun run =
        of(ONE_GRID, x("slots: 8"))
            .job("a/s", "j", 0, 6, 1000, 1000)
            .job("a/s", "k", 500, 2, 100, 100)
            .run();
    assertThat(run.start("x")).isEqualTo(1000);
    assertThat(run.times(AssertionIssued.class)).hasSize(2);
  }

  private static final String CHAIN =
      """
      max-hops: 2
      grids:
        - {name: a, sites: []}
        - {name: b, sites: &site [%s]}
        - {name: c, sites: *site}
      peering: [{links: [[a, b], [b, c]]}]
      """
          .formatted(SITE);

  @Test
  void aBorrowerWaitsForEachLenderOnThePathToAskItsSites() {
    RecordedRun run = of(CHAIN, x("slots: 8")).job("b/s", "j", 0, 8, 36_000, 36_000).run();
    assertThat(run.sites("x")).containsExactly("c/s");
    assertThat(run.events(OffersClosed.class))
        .isNotEmpty()
        .allMatch(closed -> closed.getSilentCount() == 0);
    // 1 for the demand, 8 for offers and quotes, 4 for two queries, 4 for the request, 2 to
    // confirm,
    // 4 for the permission, 1 to hand it over and 2 to redeem it.
    assertThat(run.start("x")).isEqualTo(126);
  }

  @Test
  void aRequestSpansSitesAndMovesUpAtBoth() {
    RecordedRun run =
        of(CHAIN, x("slots: 16, placement: anywhere"))
            .job("b/s", "j", 0, 8, 1000, 36_000)
            .job("c/s", "k", 0, 8, 2000, 36_000)
            .run();
    assertThat(run.sites("x")).containsExactlyInAnyOrder("b/s", "c/s");
    assertThat(run.start("x")).isBetween(2000.0, 2060.0);
  }

  @Test
  void aJobOverflowsToASiteThatIsAskedAndItsOwnIsNot() {
    RecordedRun run =
        RecordedRun.of(
                NETWORK
                    + """
                    grids:
                      - name: a
                        sites:
                          - {name: home, slots: 8, provisioning: on-request, overflow-after: 1m}
                          - %s
                    """
                        .formatted(SITE))
            .job("a/home", "j", 0, 8, 7200, 7200)
            .job("a/home", "k", 10, 8, 600, 600)
            .run();
    assertThat(run.sites("k")).containsExactly("a/s");
    assertThat(run.events(SiteQueried.class)).map(SiteQueried::getSite).containsExactly("a/s");
  }

  @Test
  void aSilentSiteHoldsUpOneRequestForARoundTripAndNoOther() {
    String grids =
        "grids: [{name: a, sites: [%s, %s]}]\n".formatted(SITE, RecordedRun.sharedSite("t", 8, ""));
    RecordedRun run =
        RecordedRun.of(
                NETWORK
                    + grids
                    + requests(x("slots: 4"))
                    + "  - {at: 200s, request: {name: y, grid: a, slots: 4, duration: 1h}}\n")
            .holdUp(SlotsQuery.class, 600)
            .run();
    assertThat(run.start("x")).isEqualTo(105);
    assertThat(run.start("y")).isEqualTo(203);
    assertThat(run.messages(SlotsQuery.class)).hasSize(1);
  }

  @Test
  void aRequestThatMustStartSoonIsNotRejectedForWantOfAnAnswer() {
    RecordedRun run = of(ONE_GRID, x("slots: 8, max-wait: 5m")).holdUp(SlotsQuery.class, 60).run();
    assertThat(run.start("x")).isEqualTo(167);
  }

  @Test
  void aCancellationDoesNotOvertakeItsDemand() {
    RecordedRun run =
        RecordedRun.of(
                NETWORK
                    + ONE_GRID
                    + requests(x("slots: 8"))
                    + "  - {at: 101s, destroy: {request: x}}\n")
            .run();
    assertThat(run.events(DemandClosed.class))
        .map(DemandClosed::getOutcome)
        .containsExactly(Outcome.CANCELLED);
    assertThat(run.events(PermissionIssued.class)).isEmpty();
  }
}
