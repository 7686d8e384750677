package org.intergrid.sim.torture;

import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;

/**
 * In half of the seeds, has sites divide their slots, publish nothing, or reject local jobs that
 * wait. Its choices are its own, and so change nothing else in a seed's federation.
 */
final class RandomProviders {
  private final SeededChoices choices;
  private final boolean wanted;

  RandomProviders(long seed) {
    choices = new SeededChoices(seed, "providers");
    wanted = choices.chance(50);
  }

  FlowMapping varied(FlowMapping site) {
    if (wanted && choices.chance(60)) {
      site.with(SiteKeys.PROVISIONING, choices.chance(50) ? partitions() : onRequest());
    }
    if (wanted && site.has(SiteKeys.WORKLOAD) && choices.chance(20)) {
      site.with(SiteKeys.MAX_WAIT, choices.word("0s 1m 10m"));
    }
    return site;
  }

  private FlowMapping partitions() {
    FlowMapping policy =
        new FlowMapping(choices)
            .with(PolicyKeys.POLICY, "partitions")
            .maybeParameter(60, "share", "0% 25% 75% 100%")
            .maybeParameter(60, "stop-lending-above", "0% 40% 100%")
            .maybeParameter(50, "period", "1m 20m")
            .maybeParameter(25, "horizon", "1h 6h");
    if (choices.chance(40)) {
      policy.parameter("split-at", "[2m, 15m]").maybeParameter(50, "weights", "[1,2,5] [3,1,1]");
    }
    return policy;
  }

  private FlowMapping onRequest() {
    return new FlowMapping(choices)
        .with(PolicyKeys.POLICY, "on-request")
        .maybeParameter(30, "horizon", "1h 6h")
        .maybeParameter(20, "share", "50%");
  }
}
