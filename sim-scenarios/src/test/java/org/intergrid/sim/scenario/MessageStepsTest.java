package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.engine.Engine;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageStepsTest {
  /** Grid a has no site, and both b and c answer its offers. */
  private static final String GRIDS =
      """
      grids:
        - {name: a}
        - {name: b, sites: [{name: s, slots: 8}, {name: t, slots: 2, provisioning: {policy: fixed-share, share: 100%, horizon: 2h}}]}
        - {name: c, sites: [{name: s, slots: 2}]}
      peering: [{topology: star}]
      script:
        - {at: 0s, request: {name: x, grid: a, slots: 8, duration: 1h}}
        - {at: 2h, request: {name: y, grid: a, slots: 8, duration: 1h}}
      """;

  private static Simulation with(String... steps) {
    return Simulation.of(
        SampleScenarios.read(
            GRIDS
                + Stream.of(steps)
                    .map(step -> "  - " + step + "\n")
                    .collect(Collectors.joining())));
  }

  private static List<Passage> sent(Simulation simulation, MessageKind kind) {
    List<Passage> all = new ArrayList<>();
    new Engine(simulation.observed(all::add), (atMs, source, event) -> {}).run();
    return all.stream().filter(passage -> MessageKind.of(passage.message()) == kind).toList();
  }

  private static List<String> lost(Simulation simulation, MessageKind kind) {
    return sent(simulation, kind).stream()
        .filter(Passage::lost)
        .map(passage -> passage.from() + " " + passage.sentMs())
        .toList();
  }

  private static double longestWait(Simulation simulation) {
    Summary summary = simulation.run();
    assertThat(summary.problems()).isEmpty();
    assertThat(summary.all().count(Outcome.COMPLETED)).isEqualTo(2);
    return summary.all().metric(Metric.MAX_WAIT).orElseThrow();
  }

  @Test
  void aCountIsSharedByAllSendersAndAResendUsesIt() {
    assertThat(lost(with("{at: 0s, drop: {kind: quote, to: a}}"), MessageKind.QUOTE))
        .containsExactly("gateway:b 1050");
    Simulation three = with("{at: 0s, drop: {kind: quote, count: 3}}");
    assertThat(lost(three, MessageKind.QUOTE))
        .containsExactly("gateway:b 1050", "gateway:c 1050", "gateway:b 3051");
    assertThat(longestWait(three)).isGreaterThan(longestWait(with()));
  }

  @Test
  void aStepTakesOnlyItsPartiesWithinItsSpan() {
    assertThat(lost(with("{at: 1h, drop: {kind: quote, from: 'gateway:c'}}"), MessageKind.QUOTE))
        .containsExactly("gateway:c 7201050");
    assertThat(lost(with("{at: 0s, drop: {kind: quote, from: c, for: 4s}}"), MessageKind.QUOTE))
        .containsExactly("gateway:c 1050", "gateway:c 3051");
    assertThat(
            lost(
                with("{at: 0s, drop: {kind: assertion, from: b/t, count: 2}}"),
                MessageKind.ASSERTION))
        .hasSize(2)
        .allMatch(one -> one.startsWith("site:b/t "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{at: 1d, delay: {kind: claim, by: 1s}}",
        "{at: 1d, cut: {between: [b, c], for: 1s}}"
      })
  void nothingOvertakesADelayedMessageWithOrWithoutResends(String other) {
    Simulation late = with("{at: 0s, delay: {kind: demand, by: 30s}}", other);
    assertThat(sent(late, MessageKind.DEMAND)).allMatch(passage -> passage.arrivalMs() >= 30_050);
    assertThat(longestWait(late)).isEqualTo(longestWait(with()) + 30);
  }

  @Test
  void aDelayDoesNotSpendItsCountOnResends() {
    Simulation late =
        with(
            "{at: 0s, delay: {kind: demand, by: 30s, count: 2}}",
            "{at: 1d, cut: {between: [b, c], for: 1s}}");
    assertThat(sent(late, MessageKind.DEMAND))
        .filteredOn(passage -> passage.arrivalMs() - passage.sentMs() == 30_050)
        .extracting(Passage::sentMs)
        .containsExactly(0L, 7_200_000L);
  }

  @Test
  void aDuplicateArrivesTwiceAndIsTakenOnce() {
    Simulation twice = with("{at: 0s, duplicate: {kind: permission-request}}");
    assertThat(sent(twice, MessageKind.PERMISSION_REQUEST))
        .extracting(Passage::copy)
        .containsExactly(false, true, false);
    assertThat(sent(twice, MessageKind.CONFIRM)).hasSize(2);
  }

  /** A node that restarts asks again, of its old model or of a new one. */
  @Test
  void theModelThatNodesRunGivesTheEventsOfOneProcessEachTime() {
    Simulation simulation =
        with(
            "{at: 0s, drop: {kind: quote, count: 3}}",
            "{at: 0s, delay: {kind: permission, by: 1m}}",
            "{at: 1h, duplicate: {kind: release, count: 9}}");
    List<String> whole = events(simulation.observed(passage -> {}));
    assertThat(events(simulation.model()))
        .isEqualTo(whole)
        .isNotEqualTo(events(with("{at: 0s, drop: {kind: claim}}").model()));
    assertThat(events(simulation.model())).isEqualTo(whole);
  }

  private static List<String> events(Model model) {
    List<String> events = new ArrayList<>();
    new Engine(
            model,
            (atMs, source, event) -> events.add(atMs + " " + source + " " + event.hashCode()))
        .run();
    return events;
  }

  @Test
  void everyHostWarnsOfAStepThatTookNothing() {
    Simulation simulation =
        with(
            "{at: 0s, drop: {kind: quote, from: a}}",
            "{at: 0s, duplicate: {kind: quote, count: 99}}");
    assertThat(simulation.run().host().warnings())
        .containsExactly(
            "scenario.yaml:9: warning: this drop step took nothing: no such quote was left for it from 0s on; one went from gateway:b to gateway:a")
        .isEqualTo(simulation.warningsOfRun());
    assertThat(Federation.liveWarnings(simulation.scenario()))
        .hasSize(2)
        .allMatch(line -> line.endsWith("does nothing"));
  }

  @Test
  void aSitesFirstAssertionCanBeTakenOnlyIfItJoinsLater() {
    String drop = "{at: 0s, drop: {kind: assertion, from: c/s}}";
    Simulation joining = with(drop, "{at: 1m, join: {site: c/s}}");

    assertThat(lost(joining, MessageKind.ASSERTION)).hasSize(1);
    assertThat(with("{at: 0s, drop: {kind: assertion, for: 1s}}").run().host().warnings())
        .singleElement()
        .asString()
        .endsWith("let the site join later");
  }

  @Test
  void theCentralGatewayIsEveryGrids() {
    Scenario central =
        SampleScenarios.read(
            GRIDS
                + "  - {at: 0s, drop: {kind: permission, from: a, to: a}}\ncentral-gateway: true");
    assertThat(lost(Simulation.of(central), MessageKind.PERMISSION))
        .singleElement()
        .asString()
        .startsWith("gateway:.central");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "drop: {kind: qoute}|did you mean 'quote'?",
        "drop: {from: a}|'kind' is missing",
        "drop: {kind: quote, from: z}|no grid is named 'z'",
        "drop: {kind: release, from: t}|write a site as grid/site, like 'b/t'",
        "drop: {kind: quote, to: b/u}|no site is named 'b/u'",
        "drop: {kind: quote, to: 'gatway:a'}|did you mean 'gateway'?",
        "drop: {kind: quote, to: []}|name a grid or a site",
        "drop: {kind: quote, count: 0}|must be at least 1",
        "drop: {kind: quote, by: 1s}|unknown key 'by'",
        "delay: {kind: quote}|'by' is missing"
      })
  void aMistakeIsReportedAtItsLine(String action, String problem) {
    assertThatThrownBy(() -> with("{at: 0s, " + action + "}"))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("scenario.yaml:9: ")
        .hasMessageContaining(problem);
  }
}
