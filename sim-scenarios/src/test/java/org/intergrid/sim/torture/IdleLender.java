package org.intergrid.sim.torture;

import org.intergrid.engine.Model;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;

/**
 * A federation whose waste can be worked out by hand. The request x is booked at its own grid a for
 * 9h, and the lender b comes free just after 10m. Tests change one thing at a time.
 */
final class IdleLender {
  static final String YAML =
      """
      name: idle-lender
      grids:
        - {name: a, sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
        - {name: b, sites: [{name: t, slots: 8, provisioning: {share: 100%, policy: fixed-share}}]}
      peering: [{between: [a, b]}]
      script:
        - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 9h}}
        - {at: 0s, request: {name: fills-b, grid: b, slots: 8, duration: 10h, run-time: 10m}}
        - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
      """;

  private IdleLender() {}

  /** The scenario after edits of the form {@code OLD => NEW}, with {@code &&} between them. */
  static Scenario edited(String edits) {
    String yaml = YAML;
    for (String edit : edits.isEmpty() ? new String[0] : edits.split(" && ")) {
      String[] sides = edit.replace("\\n", "\n").split(" => ");
      if (!yaml.contains(sides[0])) {
        throw new IllegalArgumentException("nothing to edit: " + sides[0]);
      }
      yaml = yaml.replace(sides[0], sides[1]);
    }
    return ScenarioBuilder.fromText(yaml).build();
  }

  /** Gateways that leave their bookings where they are, though their events do not say so. */
  static Model neverRebooking(Scenario scenario) {
    return Planted.in(
        Federation.simulated(scenario),
        Planted.remembering(
            event ->
                event instanceof GatewayConfigured e
                    ? e.toBuilder()
                        .setConfig(e.getConfig().toBuilder().setNoRebooking(true))
                        .build()
                    : event));
  }
}
