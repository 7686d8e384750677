package org.intergrid.sim.torture;

import org.intergrid.sim.scenario.keys.GatewayKeys;
import org.intergrid.sim.scenario.keys.PeeringKeys;

/** Draws the terms and policies that weigh one grid against another, from choices of its own. */
final class RandomFairness {
  private final SeededChoices choices;
  private final boolean limitsDebts;

  RandomFairness(long seed) {
    choices = new SeededChoices(seed, "fairness");
    limitsDebts = choices.chance(12);
  }

  FlowMapping gateways(FlowMapping top) {
    return choices.chance(8)
        ? top.with(GatewayKeys.ASK_PEERS_ABOVE, choices.word("50% 100%"))
        : top;
  }

  FlowMapping contract(FlowMapping terms) {
    return limitsDebts && choices.chance(75)
        ? terms.with(PeeringKeys.MAX_DEBT, choices.word("0 0.5 3 10 40 400"))
        : terms;
  }
}
