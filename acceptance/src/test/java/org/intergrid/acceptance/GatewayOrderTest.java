package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The requests that wait at a gateway start in its queue order, wherever they are booked. */
class GatewayOrderTest {
  private static final String FIRM = "{policy: fixed-share, share: 100%}";
  private static final double HOUR = 3600;

  private static String request(String at, String name, String terms) {
    return "  - {at: %s, request: {name: %s, slots: 8, %s}}\n".formatted(at, name, terms);
  }

  private static List<String> byStart(RecordedRun recorded, String... names) {
    return Stream.of(names).sorted(Comparator.comparingDouble(recorded::start)).toList();
  }

  private static RecordedRun alone(String order, String provisioning, String script) {
    return RecordedRun.of(
            "queue-order: %s\ngrids: [{name: a, sites: [{name: s, slots: 8, provisioning: %s}]}]\nscript:\n%s"
                .formatted(order, provisioning, script))
        .run();
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRM, "estimates", "{policy: fixed-share, share: 100%, horizon: 15h}"})
  void shortestFirstReordersAQueueOfAnyLengthThoughNothingEndsEarly(String provisioning) {
    StringBuilder script = new StringBuilder(request("0s", "fills", "duration: 1h"));
    int[] hours = {7, 3, 9, 1, 8, 5, 2, 6, 4};
    for (int i = 0; i < hours.length; i++) {
      script.append(request(i + 1 + "m", "h" + hours[i], "duration: " + hours[i] + "h"));
    }
    RecordedRun recorded = alone("shortest-first", provisioning, script.toString());
    double startH = 1;
    for (int length = 1; length <= 4; length++) {
      assertThat(recorded.start("h" + length)).isBetween(startH * HOUR, startH * HOUR + 10);
      startH += length;
    }
    assertThat(byStart(recorded, "h9", "h8", "h7", "h6", "h5"))
        .containsExactly("h5", "h6", "h7", "h8", "h9");
  }

  /**
   * Only the gateway that a request came from can move these. In the last, only the relay has the
   * order.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    queue-order: shortest-first          | 4  | {borrower: a, lender: c}
    queue-order: shortest-first          | 32 | {borrower: a, lender: b, max-slots: 8}, {borrower: b, lender: c}
    queue-order: shortest-first          | 4  | {borrower: a, lender: b, max-debt: 5000}, {borrower: b, lender: c}
    queue-order: first-come              | 32 | {borrower: a, lender: b, max-slots: 8}, {borrower: b, lender: c}
    """)
  void pinnedBookingsFollowTheOrderToo(String order, int slots, String peering) {
    StringBuilder script =
        new StringBuilder(request("0s", "fills", "grid: a, duration: 1h, placement: anywhere"));
    int[] hours = {7, 3, 8, 1, 5, 2, 6, 4};
    for (int i = 0; i < hours.length; i++) {
      script.append(
          request(
              i + 1 + "m",
              "h" + hours[i],
              "grid: a, placement: %s, duration: %dh"
                  .formatted(slots == 4 ? "anywhere" : "single-site", hours[i])));
    }
    RecordedRun recorded =
        RecordedRun.of(
                """
    %s
    max-hops: 2
    grids:
      - {name: a}
      - {name: b, queue-order: shortest-first}
      - {name: c, sites: [{name: s, count: 2, slots: %d, provisioning: %s}]}
    peering: [%s]
    script:
    """
                        .formatted(order, slots, FIRM, peering)
                    + script)
            .run();
    assertThat(byStart(recorded, "h8", "h7", "h6", "h5", "h4", "h3", "h2", "h1"))
        .containsExactly("h1", "h2", "h3", "h4", "h5", "h6", "h7", "h8");
    assertThat(recorded.start("h8")).isBetween(29 * HOUR, 29 * HOUR + 60);
  }

  @Test
  void fairShareGoesByWhenALeaseEndedThoughTheNewsIsLate() {
    RecordedRun recorded =
        RecordedRun.of(
                """
    grids:
      - {name: a, queue-order: fair-share, sites: &site [{name: s, slots: 8, provisioning: %s}]}
      - {name: b, sites: *site}
    peering: [{between: [a, b]}]
    script:
      - {at: 30m, cut: {between: [a, b], for: 3h}}
    """
                        .formatted(FIRM)
                    + request("0s", "bob1", "grid: a, user: bob, duration: 2h")
                    + request("1s", "ann1", "grid: a, user: ann, duration: 5h, run-time: 1h")
                    + request("4h", "fills", "grid: a, duration: 1h")
                    + request(
                        "250m", "bob2", "grid: a, user: bob, duration: 1h, needs: {grids: [a]}")
                    + request(
                        "255m", "ann2", "grid: a, user: ann, duration: 1h, needs: {grids: [a]}"))
            .run();
    assertThat(byStart(recorded, "bob2", "ann2")).containsExactly("ann2", "bob2");
  }

  @Test
  void fairShareLetsALightUserPassAHeavyOnesQueue() {
    String script =
        request("0s", "ann1", "user: ann, duration: 1h")
            + request("1m", "ann2", "user: ann, duration: 1h")
            + request("2m", "ann3", "user: ann, duration: 1h")
            + request("3m", "bob1", "user: bob, duration: 90m")
            + request("4m", "bob2", "user: bob, duration: 1h");
    assertThat(byStart(alone("fair-share", FIRM, script), "ann2", "ann3", "bob1", "bob2"))
        .containsExactly("bob1", "ann2", "bob2", "ann3");
    assertThat(byStart(alone("first-come", FIRM, script), "ann2", "ann3", "bob1", "bob2"))
        .containsExactly("ann2", "ann3", "bob1", "bob2");
  }

  @Test
  void aRequestThatGivesWayIsRejectedIfItCanNoLongerStartInTime() {
    RecordedRun recorded =
        alone(
            "shortest-first",
            FIRM,
            request("0s", "fills", "duration: 1h")
                + request("1m", "long", "duration: 5h, max-wait: 90m")
                + request("2m", "short", "duration: 1h, max-wait: 90m"));
    assertThat(recorded.outcome("short")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.end("long").getReason()).contains("max-wait");
  }

  @Test
  void onlyTheBookingsThatAreInTheWayAreDropped() {
    RecordedRun recorded =
        alone(
            "shortest-first",
            FIRM,
            request("0s", "fills", "duration: 1h")
                + """
          - {at: 1m, request: {name: kept, slots: 4, duration: 4h}}
          - {at: 2m, request: {name: dropped, slots: 4, duration: 5h}}
          - {at: 3m, request: {name: short, slots: 4, duration: 1h}}
        """);
    assertThat(recorded.start("kept")).isBetween(HOUR, HOUR + 10);
    assertThat(recorded.start("dropped")).isBetween(2 * HOUR, 2 * HOUR + 10);
    assertThat(recorded.events(BookingDropped.class)).hasSize(1);
  }

  /** The hub has borrowed from the giver, and never from the taker. At 2h it is full. */
  private static RecordedRun hub(String order, String script) {
    return RecordedRun.of(
            """
        grids:
          - {name: hub, queue-order: %s, sites: &site [{name: s, slots: 8, provisioning: %s}]}
          - {name: giver, sites: *site}
          - {name: taker, sites: *site}
        peering: [{topology: star}]
        script:
        """
                    .formatted(order, FIRM)
                + request("0s", "favour", "grid: hub, duration: 1h, needs: {sites: [giver/s]}")
                + script)
        .run();
  }

  @Test
  void reciprocityServesFirstThePeerThatHasLentMost() {
    String atHub = "duration: 1h, needs: {sites: [hub/s]}, grid: ";
    String script =
        request("2h", "fills", atHub + "hub")
            + request("121m", "taker", atHub + "taker")
            + request("122m", "giver", atHub + "giver")
            + request("123m", "own", atHub + "hub");
    assertThat(byStart(hub("reciprocity", script), "taker", "giver", "own"))
        .containsExactly("own", "giver", "taker");
    assertThat(byStart(hub("first-come", script), "taker", "giver", "own"))
        .containsExactly("taker", "giver", "own");
  }

  @Test
  void roomFromAnEarlyEndGoesToAPeerThatIsAheadThoughItIsBookedElsewhere() {
    String script =
        request("2h", "fills-hub", "grid: hub, duration: 20h, run-time: 1h")
            + request("2h", "fills-giver", "grid: giver, duration: 10h")
            + request("121m", "taker", "grid: taker, duration: 1h, needs: {sites: [hub/s]}")
            + request("122m", "giver", "grid: giver, duration: 1h");
    RecordedRun recorded = hub("reciprocity", script);
    assertThat(recorded.start("giver")).isBetween(3 * HOUR, 3 * HOUR + 20);
    assertThat(recorded.start("taker")).isBetween(4 * HOUR, 4 * HOUR + 30);
  }

  @ParameterizedTest
  @CsvSource({"21%, a/s", "20%, b/s"})
  void aGridBelowItsLoadThresholdKeepsItsRequests(String threshold, String site) {
    RecordedRun recorded =
        RecordedRun.of(
                """
        ask-peers-above: %s
        grids:
          - {name: a, sites: &site [{name: s, slots: 5, provisioning: %s}]}
          - {name: b, sites: *site}
        peering: [{between: [a, b]}]
        script:
          - {at: 0s, request: {name: fifth, grid: a, slots: 1, duration: 5h}}
        """
                        .formatted(threshold, FIRM)
                    + "  - {at: 1m, request: {name: x, grid: a, slots: 5, duration: 1h}}")
            .run();
    assertThat(recorded.sites("x")).containsExactly(site);
  }

  @ParameterizedTest
  @CsvSource({"earliest, honest/s", "learning, gloomy/s"})
  void learningPrefersALenderThatHasStartedWorkSoonerThanItSaid(String policy, String site) {
    StringBuilder script = new StringBuilder();
    for (int day = 0; day < 2; day++) {
      script.append(request(day + "d", "g" + day, "grid: gloomy, duration: 10h, run-time: 1h"));
      script.append(request(day + "d", "h" + day, "grid: honest, duration: 5h"));
    }
    script.append(
        request("1m", "tries-gloomy", "grid: a, duration: 1h, needs: {sites: [gloomy/s]}"));
    script.append(
        request("1m", "tries-honest", "grid: a, duration: 1h, needs: {sites: [honest/s]}"));
    script.append(request("1d1m", "x", "grid: a, duration: 1h"));
    RecordedRun recorded =
        RecordedRun.of(
                """
        rebooking: false
        grids:
          - {name: a, peer-selection: %s}
          - {name: gloomy, sites: &site [{name: s, slots: 8, provisioning: %s}]}
          - {name: honest, sites: *site}
        peering: [{borrower: a, lender: [gloomy, honest]}]
        script:
        """
                        .formatted(policy, FIRM)
                    + script)
            .run();
    assertThat(recorded.sites("x")).containsExactly(site);
  }
}
