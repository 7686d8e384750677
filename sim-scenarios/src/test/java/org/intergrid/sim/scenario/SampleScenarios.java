package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Contract;

/** Short ways to write a scenario in a test. */
final class SampleScenarios {
  /** Grids a, b and c, each with a site s of 10 slots. It is four lines long. */
  static final String THREE_GRIDS =
      """
      grids:
        - {name: a, sites: [{name: s, slots: 10}]}
        - {name: b, sites: [{name: s, slots: 10}]}
        - {name: c, sites: [{name: s, slots: 10}]}
      """;

  private SampleScenarios() {}

  static Scenario read(String yaml, String... sets) {
    ScenarioBuilder builder = ScenarioBuilder.fromText(yaml);
    Stream.of(sets).forEach(builder::set);
    return builder.build();
  }

  /** Each as "borrower>lender", with its limit if it has one. */
  static List<String> contracts(Scenario scenario) {
    return scenario.contracts().stream().map(SampleScenarios::describe).toList();
  }

  static String describe(Contract c) {
    return c.getBorrower() + ">" + c.getLender() + (c.hasMaxSlots() ? " " + c.getMaxSlots() : "");
  }

  static List<Feed> feed(Model model, Address address) {
    List<Feed> all = new ArrayList<>();
    model.feed(address).forEachRemaining(all::add);
    return all;
  }
}
