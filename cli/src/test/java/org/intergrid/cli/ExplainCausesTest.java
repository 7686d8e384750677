package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code explain} says lies behind a silence or a wait. */
class ExplainCausesTest {
  private static final String CHAIN =
      """
      max-hops: 2
      grids:
        - {name: a}
        - {name: b}
        - {name: c, sites: [{name: s, slots: 8, provisioning: on-request}]}
      peering: [{between: [a, b]}, {between: [b, c]}]
      script:
        - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h, max-wait: 1m}}
      """;

  @TempDir Path folder;

  private String story(String scenario) throws IOException {
    Path out = folder.resolve("out");
    Invocation.of("run", Files.writeString(folder.resolve("s.yaml"), scenario), "--out", out)
        .succeeded();
    return Invocation.of("explain", out, "x").succeeded().out();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cut: {between: [b, c], for: 1h}|offer from gateway b to gateway c|lost in the cut between b and c from 0s to 1h",
        "outage: {gateway: b, for: 1h}|offer from gateway a to gateway b|lost in the outage of gateway b from 0s to 1h",
        "outage: {gateway: a, for: 1h}|demand from manager a to gateway a|lost in the outage of gateway a",
        "drop: {kind: quote, from: b, for: 1h}|quote from gateway b to gateway a|lost to the drop step at 0s",
        "delay: {kind: permission-request, to: c, by: 1h}|from gateway b to gateway c|the delay step at 0s"
      })
  void everySilenceHasItsCause(String step, String message, String cause) throws IOException {
    List<String> lines = story(CHAIN + "  - {at: 0s, " + step + "}").lines().skip(1).toList();
    assertThat(lines)
        .filteredOn(line -> line.matches(".*(never came|never answered|no answer).*"))
        .isNotEmpty()
        .allMatch(line -> line.contains(cause))
        .anyMatch(line -> line.contains(message));
  }

  @Test
  void theCauseMayBeAnotherRequestsMessage() throws IOException {
    assertThat(
            story(
                CHAIN
                    + """
          - {at: 0s, request: {name: first, grid: a, slots: 8, duration: 1s}}
          - {at: 0s, drop: {kind: release, from: b, to: a, for: 1h}}
        """))
        .containsPattern(
            "no answer from b, because the quote .* held up by an earlier release, itself lost to the drop step");
  }

  @Test
  void aRoundThatIsCalledOffIsNoSilence() throws IOException {
    assertThat(story(CHAIN + "  - {at: 60.5s, extend: {request: x, by: 1s}}"))
        .contains("stops waiting for b")
        .doesNotContain("no answer");
  }

  @Test
  void aWaitUnderAskPeersAboveGivesTheLoad() throws IOException {
    String scenario =
        """
        ask-peers-above: 80%
        grids:
          - {name: a, sites: &site [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
          - {name: b, sites: *site}
        peering: [{between: [a, b]}]
        script:
          - {at: 0s, request: {name: first, grid: a, slots: 4, duration: 1h}}
          - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
        """;
    assertThat(story(scenario))
        .contains("asks no lender", "50% of its own slots are taken, and ask-peers-above is 80%");
    assertThat(story(scenario.replace("80%", "40%"))).doesNotContain("ask-peers-above");
    assertThat(story(scenario.replace("slots: 8, duration", "slots: 4, duration")))
        .doesNotContain("ask-peers-above");
  }

  @Test
  void aWaitUnderMaxDebtGivesTheAmounts() throws IOException {
    assertThat(
            story(
                """
        grids:
          - {name: a, sites: [{name: s, slots: 1}]}
          - {name: b, sites: [{name: s, slots: 8}]}
        peering: [{between: [a, b], max-debt: 10}]
        script:
          - {at: 0s, request: {name: done, grid: a, slots: 3, duration: 1h}}
          - {at: 2h, request: {name: running, grid: a, slots: 2, duration: 2h}}
          - {at: 3h, request: {name: x, grid: a, slots: 4, duration: 1h, max-wait: 5m}}
        """))
        .contains(
            "a's debt in slot-hours: 3 used and 4 booked, less 0 lent in return. A max-debt of 10 leaves 3, and the request needs 4");
  }
}
