package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.acceptance.RecordedRun.sharedSite;

import java.util.List;
import org.intergrid.protocol.wire.PermissionIssued;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A gateway's quota and provisioning limits, for a request that retries, grows or is extended. */
class GatewayLimitsTest {
  private static final String QUOTA = "admission: {policy: quota, max-slots: 4}";

  /** Grid a, with some keys and sites, runs the request x. */
  private static RecordedRun run(String keys, String sites, String request, String... steps) {
    return run(
        "grids: [{name: a, %s, sites: [%s]}]".formatted(keys, sites), request, List.of(steps));
  }

  private static RecordedRun run(String grids, String request, List<String> steps) {
    return RecordedRun.of(
            "%s\nscript: [{at: 0s, request: {name: x, grid: a, %s}}, %s]"
                .formatted(grids, request, String.join(", ", steps)))
        .run();
  }

  private static String resize(String at, int slots) {
    return "{at: %s, resize: {request: x, slots: %d}}".formatted(at, slots);
  }

  private static int slotsGranted(RecordedRun run) {
    return run.events(PermissionIssued.class).stream()
        .mapToInt(issued -> issued.getPermission().getSlots())
        .sum();
  }

  @Test
  void theSlotsOfALostAttemptDoNotCountAgainstItsRetry() {
    RecordedRun run =
        run(
            QUOTA,
            sharedSite("s", 2, "") + ", " + sharedSite("t", 2, ""),
            "slots: 4, duration: 1h, placement: anywhere, retries: 1",
            "{at: 10m, fail: {site: a/s, for: 5m}}");
    assertThat(run.end("x").getReason()).isEmpty();
    assertThat(run.end("x").getRetries()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {QUOTA, "max-request-slots: 4"})
  void aRetryOutrunsTheReleaseOfALoanInTransit(String limit) {
    RecordedRun run =
        run(
            """
            grids: [{name: a, max-hops: 2, %s}, {name: b, max-hops: 1}, {name: c, sites: [%s]}]
            peering: [{between: [a, b]}, {between: [b, c]}]
            """
                .formatted(limit, sharedSite("s", 4, "")),
            "slots: 4, duration: 1h, retries: 1",
            List.of("{at: 10m, fail: {site: c/s, for: 5m}}"));
    assertThat(run.end("x").getReason()).isEmpty();
    assertThat(run.end("x").getRetries()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        QUOTA + "| slots: 3 | 5 | 3",
        "max-request-slots: 4 | slots: 3 | 4 | 4",
        "max-request-slots: 4 | slots: 3 | 5 | 3",
        "max-request-slots: 4 | slots: 3, min-slots: 1 | 8 | 4"
      })
  void growthCountsWithWhatTheRequestHolds(String limit, String size, int wanted, int granted) {
    RecordedRun run =
        run(limit, sharedSite("s", 16, ""), size + ", duration: 1h", resize("10m", wanted));
    assertThat(slotsGranted(run)).isEqualTo(granted);
    assertThat(run.end("x").getReason()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 2})
  void aLenderCountsOnlyWhatItHasLent(int atHome) {
    // With four slots at home, all four new ones are the lender's. With two, it has lent two
    // already.
    RecordedRun run =
        run(
            """
            grids: [{name: a, sites: [%s]}, {name: b, max-request-slots: 4, sites: [%s]}]
            peering: [{between: [a, b]}]
            """
                .formatted(sharedSite("s", atHome, ""), sharedSite("s", 16, "")),
            "slots: 4, min-slots: 3, duration: 1h, placement: anywhere",
            List.of(resize("10m", 12)));
    assertThat(slotsGranted(run)).isEqualTo(atHome + 4);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 1h, 14400", "0.5, 61m, 7200", "2, 1h, 3600", "2, 61m, 1800", "7, 1h, 1029"})
  void anExtensionIsHeldToTheLongestDurationAtSpeedOne(double speed, String by, double finish) {
    RecordedRun run =
        run(
            "max-request-duration: 2h",
            sharedSite("s", 4, "slot-type: {speed: %s}".formatted(speed)),
            "slots: 1, duration: 1h",
            "{at: 5m, extend: {request: x, by: %s}}".formatted(by));
    assertThat(run.finish("x")).isBetween(finish - 1, finish + 1);
  }

  @Test
  void aRequestOfTheLongestDurationMayGrowAtASlowSite() {
    RecordedRun run =
        run(
            "max-request-duration: 2h",
            sharedSite("s", 4, "slot-type: {speed: 0.5}"),
            "slots: 1, duration: 2h",
            resize("10m", 2));
    assertThat(slotsGranted(run)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"0.25, 2h", "1, 8h"})
  void growthAtASlowSiteNeedsNoMoreHorizonThanItLasts(double firstSpeed, String duration) {
    String site =
        "{name: %s, slots: 1, slot-type: {speed: %s},"
            + " provisioning: {policy: fixed-share, share: 100%%, horizon: 20h}}";
    RecordedRun run =
        run(
            "max-hops: 0",
            site.formatted("s", firstSpeed) + ", " + site.formatted("t", 0.25),
            "slots: 1, placement: anywhere, duration: " + duration,
            resize("10m", 2));
    assertThat(slotsGranted(run)).isEqualTo(2);
  }
}
