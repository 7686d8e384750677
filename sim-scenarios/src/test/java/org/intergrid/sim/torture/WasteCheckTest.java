package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.function.UnaryOperator;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What torture makes of gateways that never rebook. */
class WasteCheckTest {
  private static String finding(String edits) {
    Scenario scenario = IdleLender.edited(edits);
    return Trial.run(IdleLender.neverRebooking(scenario), scenario.faults()).finding();
  }

  @Test
  void namesTheJobTheSiteAndTheSpan() {
    assertThat(finding(""))
        .startsWith("needless wait: x waited from 11m to 8h")
        .contains("8 at b/t via a>b");
  }

  // Each excuse is tried where it covers the wait, and where it does not.
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a short stretch | false | duration: 9h => duration: 19m
          a longer one | true | duration: 9h => duration: 25m
          within ask-peers-after | false | duration: 9h => duration: 1h && {name: a, => {name: a, ask-peers-after: 50m,
          beyond ask-peers-after | true | {name: a, => {name: a, ask-peers-after: 50m,
          within a period | false | duration: 9h => duration: 1h && {share: 100%, policy: fixed-share => {policy: estimates, period: 1h
          beyond a period | true | {share: 100%, policy: fixed-share => {policy: estimates, period: 1h
          within patience | false | [a, b] => [a, b], price: 1 && {name: a, => {name: a, peer-selection: {policy: cheapest, patience: 9h},
          beyond patience | true | [a, b] => [a, b], price: 1 && {name: a, => {name: a, peer-selection: cheapest,
          patience with a free lender | true | {name: a, => {name: a, peer-selection: {policy: cheapest, patience: 9h},
          a shared budget | false | [a, b] => [a, b], price: 1 && {name: a, => {name: a, budget: 1000,
          a budget with a free lender | true | {name: a, => {name: a, budget: 1000,
          a random lender | false | {name: a, => {name: a, peer-selection: random, && duration: 1h => duration: 1h, start-at: 2m
          the fastest of two sites | false | t, slots: 8 => t, count: 2, slots: 4 && 10m}} => 10m, placement: single-grid}} && 8, duration: 1h => 4, duration: 1h && {name: b, => {name: b, site-selection: fastest,
          the fastest of one | true | {name: b, => {name: b, site-selection: fastest,
          a cut throughout | false | script: => script:\\n  - {at: 5m, cut: {between: [a, b], for: 9h}}
          a cut that heals | true | script: => script:\\n  - {at: 5m, cut: {between: [a, b], for: 2h}}
          a lossy network | true | script: => network: {loss: 10%}\\nscript:
          one site and no contracts | false | peering: [{between: [a, b]}] => max-hops: 1 && duration: 9h => duration: 9h, run-time: 10m && duration: 1h => duration: 1h, start-at: 2m
          """)
  void excusesOnlyWhatIsMeant(String name, boolean fails, String edits) {
    if (fails) {
      assertThat(finding(edits)).startsWith("needless wait: x waited");
    } else {
      assertThat(finding(edits)).isNull();
    }
  }

  @Test
  void excusesGatewaysThatAreToldNotToRebook() {
    Scenario scenario = IdleLender.edited("");
    UnaryOperator<Message> told =
        message ->
            message instanceof GatewayConfig config
                ? config.toBuilder().setNoRebooking(true).build()
                : message;
    Verdict verdict =
        Trial.run(
            Planted.in(Federation.simulated(scenario), Planted.hearing(told)), scenario.faults());
    assertThat(verdict.finding()).isNull();
  }
}
