package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.sim.scenario.SampleScenarios.THREE_GRIDS;
import static org.intergrid.sim.scenario.SampleScenarios.contracts;
import static org.intergrid.sim.scenario.SampleScenarios.read;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.SitePresence;
import org.junit.jupiter.api.Test;

class ScriptTest {
  private static List<String> transcript(Scenario scenario) {
    return scenario.script().steps().stream()
        .map(step -> step.atMs() / 1000 + " " + step.to() + " " + describe(step.message()))
        .toList();
  }

  private static String describe(Message message) {
    if (message instanceof Contract contract) {
      return SampleScenarios.describe(contract);
    } else if (message instanceof EndContract end) {
      return "end " + end.getBorrower() + ">" + end.getLender();
    } else if (message instanceof SitePresence presence) {
      return presence.getPresent() ? "joins" : "leaves";
    } else if (message instanceof FailSite fail) {
      return "fails " + fail.getSlots() + " for " + fail.getDurationMs();
    }
    return message.getClass().getSimpleName();
  }

  @Test
  void aGridThatJoinsIsAbsentUntilThenAndItsContractsWaitForIt() {
    Scenario scenario =
        read(
            THREE_GRIDS
                + """
                peering: [{borrower: a, lender: b}, {borrower: a, lender: c}]
                script:
                  - {at: 30, leave: {grid: c}}
                  - {at: 10, contract: {borrower: a, lender: c, max-slots: 4}}
                  - {at: 20, join: {grid: c}}
                  - {at: 40, end-contract: {topology: mesh}}
                """);

    assertThat(contracts(scenario)).containsExactly("a>b");
    assertThat(scenario.sites())
        .extracting(site -> site.config().getAbsent())
        .containsExactly(false, false, true);
    assertThat(transcript(scenario))
        .containsExactly(
            "20 gateway:a a>c 4",
            "20 gateway:c a>c 4",
            "20 site:c/s joins",
            "30 gateway:a end a>c",
            "30 gateway:c end a>c",
            "30 site:c/s leaves",
            "40 gateway:a end a>b",
            "40 gateway:b end a>b");
  }

  @Test
  void aSiteThatHasLeftDoesNotComeBackWithItsGrid() {
    Scenario scenario =
        read(
            THREE_GRIDS
                + """
                script:
                  - {at: 1, fail: {site: a/s, slots: 30%, for: 1}}
                  - {at: 2, fail: {site: a/s}}
                  - {at: 3, leave: {grid: a}}
                  - {at: 4, join: {grid: a}}
                  - {at: 5, join: {site: a/s}}
                """);

    assertThat(scenario.sites().get(0).config().getAbsent()).isFalse();
    assertThat(transcript(scenario))
        .containsExactly("1 site:a/s fails 3 for 1000", "2 site:a/s leaves", "5 site:a/s joins");
  }

  @Test
  void untilStopsRequestsAndEndsOpenOnes() {
    Scenario scenario =
        read(
            THREE_GRIDS
                + """
                until: 10
                script:
                  - {at: 0, request: {name: open, grid: a, slots: 1, duration: unlimited}}
                  - {at: 0, request: {name: long, grid: b, slots: 1, duration: 1h}}
                  - {at: 10, request: {name: late, grid: a, slots: 1, duration: 1h}}
                  - {at: 20, destroy: {request: long}}
                """);

    assertThat(transcript(scenario))
        .containsExactly(
            "0 manager:a SubmitDve",
            "0 manager:b SubmitDve",
            "10 manager:a EndOpenDves",
            "20 manager:b DestroyDve");
  }

  @Test
  void aCutSeparatesTwoGroupsAndAnOutageOneGateway() {
    List<NetworkFaults.Blackout> blackouts =
        read(THREE_GRIDS
                + """
                script:
                  - {at: 1, cut: {between: [[a, b], c], for: 2}}
                  - {at: 5, outage: {gateway: b, for: 1}}
                """)
            .faults()
            .blackouts();
    NetworkFaults.Blackout cut = blackouts.get(0);

    assertThat(List.of(cut.startMs(), cut.endMs())).containsExactly(1000L, 3000L);
    assertThat(cut.separates(Address.site("c/s"), Address.manager("b"))).isTrue();
    assertThat(cut.separates(Address.gateway("a"), Address.gateway("c"))).isTrue();
    assertThat(cut.separates(Address.gateway("a"), Address.gateway("b"))).isFalse();
    assertThat(blackouts.get(1)).isEqualTo(new NetworkFaults.GatewayOutage("b", 5000, 6000));
  }
}
