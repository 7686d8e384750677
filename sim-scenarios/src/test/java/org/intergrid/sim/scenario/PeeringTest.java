package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.sim.scenario.SampleScenarios.THREE_GRIDS;
import static org.intergrid.sim.scenario.SampleScenarios.contracts;
import static org.intergrid.sim.scenario.SampleScenarios.read;

import java.util.Set;
import java.util.stream.Stream;
import org.intergrid.protocol.Delays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeeringTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "topology: mesh | ab ac ad bc bd cd",
        "topology: ring | ab bc cd da",
        "topology: ring, grids: [a, c] | ac",
        "topology: star | ab ac ad",
        "topology: star, hub: d, grids: [a, b] | da db",
        "links: [[a, b], [b, d]] | ab bd",
        "between: [[a, b], c] | ac bc"
      })
  void eachLinkIsTwoContracts(String entry, String links) {
    Scenario scenario = read(THREE_GRIDS + "  - {name: d}\npeering: [{" + entry + "}]");

    assertThat(contracts(scenario))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(links.split(" "))
                .flatMap(
                    l ->
                        Stream.of(l.charAt(0) + ">" + l.charAt(1), l.charAt(1) + ">" + l.charAt(0)))
                .toList());
  }

  @Test
  void aLaterEntryReplacesAnEarlierOneAndAShareIsOfTheLender() {
    Scenario scenario =
        read(
            THREE_GRIDS + "peering: [{between: [a, b], max-slots: 29%}, {borrower: b, lender: a}]",
            "grids.b.sites.s.slots=100");

    assertThat(contracts(scenario)).containsExactly("a>b 29", "b>a");
  }

  @Test
  void aCloudOnlyLendsAndAtItsPrice() {
    Scenario scenario =
        read(
            THREE_GRIDS
                + "clouds: [{name: sky, slots: 99, price: 2.5, borrowers: [a, b]}]\n"
                + "peering: [{topology: star}]");

    assertThat(contracts(scenario)).containsExactly("a>sky", "b>sky", "a>b", "b>a", "a>c", "c>a");
    assertThat(scenario.contracts().get(0).getMinPrice()).isEqualTo(2_500_000);
    assertThat(scenario.contracts().get(0).getMaxPrice()).isEqualTo(2_500_000);
    assertThat(scenario.sites().get(3).name()).isEqualTo("sky/pool");
  }

  @Test
  void aLinkMayHaveItsOwnDelay() {
    Scenario scenario =
        read(
            THREE_GRIDS
                + "peering: [{topology: star, delay: 7ms}]\n"
                + "network: {within-grid: 0, links: [{between: [c, a], delay: 9ms}]}");
    Delays delays = new Delays(scenario.timing());

    assertThat(delays.betweenMs("b", "a")).isEqualTo(7);
    assertThat(delays.betweenMs("a", "c")).isEqualTo(9);
    assertThat(delays.betweenMs("b", "c")).isEqualTo(1000);
    assertThat(delays.betweenMs("b", "b")).isEqualTo(1);
  }

  @Test
  void aRandomTopologyFollowsTheSeed() {
    String yaml = "{grids: [{name: g, count: 12}], peering: [{topology: random, degree: 3}]}";

    assertThat(contracts(read(yaml))).hasSize(36).isEqualTo(contracts(read(yaml)));
    assertThat(Set.copyOf(contracts(read(yaml, "seed=2"))))
        .isNotEqualTo(Set.copyOf(contracts(read(yaml))));
  }
}
