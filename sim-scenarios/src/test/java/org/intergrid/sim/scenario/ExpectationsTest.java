package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.MetricRange;
import org.intergrid.sim.results.events.MetricReport;
import org.intergrid.sim.results.events.RunListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpectationsTest {
  /** The request waits 5.1 s, and pays 16 for eight slot-hours of b. */
  private static final String SCENARIO =
      """
      grids:
        - {name: a}
        - {name: b, sites: [{name: s, slots: 16, provisioning: {policy: fixed-share, share: 100%}}]}
      peering: [{between: [a, b], price: 2}]
      script:
        - {at: 0s, request: {name: x, grid: a, slots: 8, duration: 1h}}
        - {at: 0s, request: {name: xx, grid: a, slots: 99, duration: 1h}}
      """;

  private static ScenarioBuilder expecting(String keys) {
    return ScenarioBuilder.fromText(SCENARIO + "expect: [{" + keys + "}]");
  }

  private static List<String> unmet(String keys) {
    return Simulation.of(expecting(keys).build()).run().unmetExpectations();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "metric: mean_wait, group: 'grid:a', at-least: 5.1s, at-most: 5100ms",
        "metric: max-wait, at-least: 5, at-most: 1m",
        "metric: utilisation, group: 'site:b/s', at-least: 49%, at-most: 0.5",
        "metric: cost, group: 'kind:request', at-least: 16, at-most: 16",
        "metric: paid, group: 'grid:b', at-most: 0",
        "metric: earned, group: 'grid:b', at-least: 16",
        "metric: rejected, at-least: 1, at-most: 1",
        "metric: messages, at-least: 10",
        "metric: p95_wait, group: 'width:5-8', at-least: 5.1s, at-most: 5.1s",
        "metric: lent_slot_seconds, group: 'grid:b', at-least: 8h, at-most: 8h",
        "request: x, metric: cost, at-least: 16, at-most: 16",
        "request: x, messages: [offer, quote, permission, permission, release]"
      })
  void whatHoldsIsMet(String keys) {
    assertThat(unmet(keys)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "metric: mean_wait, at-most: 5099ms|expected mean_wait of all to be at most 5.099s, but it was 5.1s",
        "metric: utilisation, at-least: 60%|at least 60%, but it was 49.9",
        "metric: mean_wait, group: 'grid:b', at-most: 1d|it has no value",
        "metric: paid, group: 'site:b/s', at-most: 1|it has no value",
        "metric: cost, group: 'width:3-4', at-most: 1|no such group; among its groups are width:5-8",
        "metric: cost, group: 'user:a/ann', at-most: 1|no such group",
        "request: x, metric: cost, at-most: 15.5|expected x to have cost at most 15.5, but it was 16",
        "request: xx, metric: wait, at-most: 1h|it has no value",
        "request: x, messages: [quote, offer]|no offer followed [quote]: it had demand, offer, quote, permission-request",
        "request: xx, messages: [permission]|no permission was sent: it had demand, offer, quote, refusal"
      })
  void aMissSaysWhatWasSeen(String keys, String seen) {
    assertThat(unmet(keys))
        .singleElement()
        .asString()
        .startsWith("scenario.yaml:8: expected ")
        .contains(seen);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "metric: mean_wiat, at-most: 1|did you mean 'mean_wait'?",
        "metric: mean_wait|add 'at-most' or 'at-least'",
        "metric: mean_wait, at-most: 5%|write a duration",
        "metric: utilisation, at-most: 50|not between 0% and 100%",
        "metric: cost, at-most: 1h|not a number",
        "metric: cost, at-least: 2, at-most: 1|nothing could meet both",
        "metric: cost, group: a, at-most: 1|grid:a",
        "metric: cost, group: 'gird:a', at-most: 1|did you mean 'grid'?",
        "metric: cost, group: 'cloud:b', at-most: 1|grid:b",
        "metric: cost, group: 'kind:requests', at-most: 1|did you mean 'request'?",
        "metric: cost, group: 'width:7', at-most: 1|width:5-8",
        "metric: cost, group: 'width:1-4', at-most: 1|1, 2, 3-4",
        "metric: cost, group: 'user:ann', at-most: 1|user:GRID/ann",
        "metric: cost, group: 'user:z/ann', at-most: 1|no grid is named 'z'",
        "metric: cost, group: 'grid:z', at-most: 1|no grid is named 'z'",
        "metric: cost, at-most: 1, outcome: completed|needs 'request'",
        "request: x, at-most: 1|needs 'metric'",
        "request: x, metric: cost, group: all, at-most: 1|cannot stand beside",
        "request: x, metric: makespan, at-most: 1|a request has no 'makespan'",
        "request: x, messages: [ofer]|did you mean 'offer'?",
        "request: x, messages: []|always holds",
        "request: x, messages: [assertion]|about one request"
      })
  void aMistakeIsRefused(String keys, String problem) {
    assertThatThrownBy(() -> expecting(keys).build())
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("scenario.yaml:8: ")
        .hasMessageContaining(problem);
  }

  @Test
  void everyMetricCanBeNamedAndHasTheUnitThatItsNameSays() {
    for (Metric metric : Metric.values()) {
      String bound =
          metric.decimals() == 3
              ? "1h"
              : metric.key().matches(".*(share|utilisation)") ? "50%" : "7";
      MetricRange range =
          expecting("metric: " + metric.key() + ", at-most: " + bound)
              .build()
              .expectations()
              .get(0)
              .range();
      assertThat(range.atMost()).as(metric.key()).isIn(3600.0, 0.5, 7.0);
    }
  }

  /** A log that uses a job's number twice gives such ids too. */
  @Test
  void anIdThatLooksLikeALaterAttemptIsAnotherRequests() {
    String yaml = SCENARIO.replace("xx", "x~2") + "expect: [{request: x, messages: [refusal]}]";

    assertThat(Simulation.of(ScenarioBuilder.fromText(yaml).build()).run().unmetExpectations())
        .singleElement()
        .asString()
        .contains("no refusal was sent");
  }

  @Test
  void aListenersMetricCanBeExpected() {
    RunListener listener =
        new RunListener() {
          @Override
          public void report(MetricReport report) {
            report.put("energy", 12);
          }
        };
    Scenario scenario = expecting("metric: energy, at-most: 10").listener(() -> listener).build();
    assertThat(Simulation.of(scenario).run().unmetExpectations())
        .singleElement()
        .asString()
        .endsWith("but it was 12");
  }
}
