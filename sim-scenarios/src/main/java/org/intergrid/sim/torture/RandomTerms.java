package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;

/**
 * Gives some seeds checkpoints, billing periods and deadlines. Its choices are its own, and so
 * change nothing else in a seed's federation.
 */
final class RandomTerms {
  private final SeededChoices choices;
  private final boolean checkpoints;
  private final boolean deadlines;

  RandomTerms(long seed) {
    choices = new SeededChoices(seed, "terms");
    checkpoints = choices.chance(40);
    deadlines = choices.chance(25);
  }

  /** For a scripted request or a grid's workload. */
  FlowMapping checkpointed(FlowMapping request) {
    if (!checkpoints || !choices.chance(75)) {
      return request;
    }
    return request.with(
        RequestKeys.CHECKPOINT,
        new FlowMapping(choices)
            .with(RequestKeys.CHECKPOINT_EVERY, choices.word("7s 1m 1m 5m 20m"))
            .maybeOneOf(60, RequestKeys.CHECKPOINT_OVERHEAD, "1ms 3s 10s"));
  }

  FlowMapping withDeadlines(FlowMapping workload) {
    return deadlines && choices.chance(70)
        ? workload.with(WorkloadKeys.DEADLINE_FACTOR, choices.word("0.8 1.5 3 20"))
        : workload;
  }

  /** Bills most of these clouds in periods, and may add one that is. */
  List<FlowMapping> billed(List<FlowMapping> clouds, List<String> grids) {
    List<FlowMapping> all = new ArrayList<>(clouds);
    if (choices.chance(20)) {
      all.add(
          new FlowMapping(choices)
              .with(SiteKeys.NAME, "metered")
              .with(SiteKeys.SLOTS, choices.between(4, 24))
              .with(SiteKeys.PRICE, choices.among(List.of("0.11", "0.37", "{min: 0.1, max: 2}")))
              .maybeOneOf(50, SiteKeys.BOOT_TIME, "1s 30s")
              .maybeOneOf(20, SiteKeys.BOOT_FAILURE, "20%")
              .maybe(30, SiteKeys.FAILURES, "{mean-time-between: 1h, mean-repair: 1m}")
              .maybe(50, SiteKeys.BORROWERS, choices.among(grids)));
    }
    for (FlowMapping cloud : all) {
      if (choices.chance(80)) {
        cloud.with(SiteKeys.BILLING, choices.word("7s 1m 10m 1h"));
      }
    }
    return all;
  }

  /** Gives failures, with their times, that are meant to strike work that has saved something. */
  void failures(List<String> sites, BiConsumer<Long, FlowMapping> script) {
    for (int i = checkpoints ? choices.between(1, 5) : 0; i > 0; i--) {
      script.accept(
          (long) choices.between(120_000, 6_000_000),
          new FlowMapping(choices)
              .with(ScriptKeys.SITE, choices.among(sites))
              .with(ScriptKeys.FAIL_FOR, choices.word("1s 2m")));
    }
  }
}
