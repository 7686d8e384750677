package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import org.intergrid.engine.Model;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTermsTest {
  /** The events show the true budget, but the manager and the gateway go by none. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{at: 1m, resize: {request: x, slots: 8}}",
        "{at: 1m, extend: {request: x, by: 1h}}",
        "{at: 50m, fail: {site: b/s, for: 1m}}, {at: 1h, resize: {request: x, slots: 8}}"
      })
  void anAttemptThatPassesItsBudgetIsFound(String steps) {
    Scenario scenario =
        ScenarioBuilder.fromText(
                """
                grids: [{name: a}, {name: b, sites: [{name: s, slots: 16}]}]
                peering: [{borrower: a, lender: b, price: 1}]
                script: [{at: 0, request: {name: x, grid: a, slots: 4, duration: 1h, budget: 5}}, %s]
                """
                    .formatted(steps))
            .build();
    Model spendthrift =
        Planted.in(
            Federation.simulated(scenario), Planted.remembering(RequestTermsTest::unlimited));
    assertThat(Trial.run(spendthrift, scenario.faults()).finding())
        .contains("cost more than its budget");
    assertThat(Torture.trial(scenario).finding()).isNull();
  }

  private static Message unlimited(Message event) {
    if (event instanceof DveSubmitted submitted) {
      DveSubmitted.Builder changed = submitted.toBuilder();
      changed.getDveBuilder().getSpecBuilder().clearBudget();
      return changed.build();
    }
    return event;
  }
}
