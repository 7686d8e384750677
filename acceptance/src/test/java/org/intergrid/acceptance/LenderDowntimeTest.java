package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.Collectors;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.Settlement;
import org.intergrid.protocol.wire.SiteWasDown;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A borrower pays for what it used, though its lender was not there to hear when it stopped. */
class LenderDowntimeTest {
  private static final Address SITE = Address.site("c/s");

  /** A slot-second costs 1 on each hop, and the site is down from 5 s to 78 s. */
  private static LiveRehearsal borrowing(String duration, String steps) {
    return LiveRehearsal.of(
            """
            max-hops: 2
            grids: [{name: a}, {name: b}, {name: c, sites: [{name: s, slots: 4}]}]
            peering:
              - {borrower: a, lender: b, price: 3600, max-debt: 10}
              - {borrower: b, lender: c, price: 3600}
            script:
              - {at: 0, request: {name: x, grid: a, slots: 4, duration: %s}}
            %s
            """
                .formatted(
                    duration,
                    steps.lines().map(step -> "  - " + step).collect(Collectors.joining("\n"))))
        .cutOff(SITE, 5, 78);
  }

  private static LiveRehearsal told(LiveRehearsal live) {
    return live.tell(SITE, 5, SiteWasDown.newBuilder().setFromMs(5000).setUntilMs(78_000).build());
  }

  private static void assertPaid(LiveRehearsal live, double slotSeconds) {
    assertThat(live.end("x").getCost() / 1e6).isCloseTo(slotSeconds, within(0.5));
    long paidOnBothHops =
        live.events(PermissionReleased.class).stream().mapToLong(PermissionReleased::getPaid).sum();
    assertThat(paidOnBothHops).isEqualTo(2 * live.end("x").getCost());
    assertThat(live.settlements().stream().mapToLong(Settlement::getStartMs).min().orElseThrow())
        .as("the accounts have the time that is paid for where it was used, from the start")
        .isBetween(0L, 1000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1h", "60s"})
  void aDveIsPaidForUntilItWasDestroyedEvenIfItsLeaseHasRunOutSince(String duration) {
    LiveRehearsal live = told(borrowing(duration, "{at: 9s, destroy: {request: x}}")).run();

    assertThat(live.end("x").getOutcome()).isEqualTo(Outcome.CANCELLED);
    assertPaid(live, 4 * 9);
  }

  @ParameterizedTest
  @CsvSource({"60s, 87", "100s, 127"})
  void eachShrinkCountsFromItsOwnTime(String duration, double slotSeconds) {
    String steps =
        "{at: 5500ms, resize: {request: x, slots: 3}}\n{at: 10750ms, resize: {request: x, slots: 1}}";

    assertPaid(told(borrowing(duration, steps)).run(), slotSeconds);
  }

  @Test
  void aLeaseThatNobodyGaveUpIsPaidInFull() {
    LiveRehearsal live = told(borrowing("60s", "")).run();

    assertThat(live.end("x").getOutcome()).isEqualTo(Outcome.COMPLETED);
    assertPaid(live, 4 * 60);
  }

  @Test
  void aHolderCannotDateAnEndBackToWhenTheSiteWasUp() {
    assertPaid(borrowing("1h", "{at: 9s, destroy: {request: x}}").run(), 4 * 78);
  }

  @Test
  void norOnceItHasCaughtUp() {
    LiveRehearsal live =
        told(borrowing("1h", "{at: 90s, destroy: {request: x}}"))
            .cutOff(Address.manager("a"), 85, 100)
            .run();

    assertPaid(live, 4 * 100);
  }

  @Test
  void onlyThePeriodsThatHadBegunArePaidFor() {
    LiveRehearsal live =
        LiveRehearsal.of(
                """
                grids: [{name: a}]
                clouds: [{name: c, slots: 4, price: 3600, billing: 30s}]
                script:
                  - {at: 0, request: {name: x, grid: a, slots: 4, duration: 1h}}
                  - {at: 9s, destroy: {request: x}}
                """)
            .cutOff(Address.site("c/pool"), 5, 78)
            .tell(
                Address.site("c/pool"),
                5,
                SiteWasDown.newBuilder().setFromMs(5000).setUntilMs(78_000).build())
            .run();

    assertThat(live.end("x").getCost()).isEqualTo(4 * 30 * 1_000_000L);
  }
}
