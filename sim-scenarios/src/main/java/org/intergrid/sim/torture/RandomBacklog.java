package org.intergrid.sim.torture;

import java.util.List;
import java.util.function.BiConsumer;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;

/**
 * Gives half of the seeds a backlog of work that ends long before its estimate, so that bookings
 * have cause to move. Its choices are its own, and so change nothing else in a seed's federation.
 */
final class RandomBacklog {
  private final SeededChoices choices;
  private final RandomParts parts;
  private final boolean wanted;

  RandomBacklog(long seed, Policies policies, List<String> grids, List<String> sites) {
    choices = new SeededChoices(seed, "backlog");
    parts = new RandomParts(choices, policies, grids, sites);
    wanted = choices.chance(50);
  }

  FlowMapping overestimated(FlowMapping workload) {
    return wanted && choices.chance(70)
        ? workload.with(WorkloadKeys.OVERESTIMATE, choices.word("3 6 12"))
        : workload;
  }

  /** Gives requests, with their times, that come within minutes and are booked for hours. */
  void rush(BiConsumer<Long, FlowMapping> script) {
    int requests = wanted ? choices.between(6, 16) : 0;
    long atMs = choices.between(0, 30) * Times.MINUTE;
    for (int i = 1; i <= requests; i++) {
      int slots = choices.among(List.of(1, 2, 2, 4, 4, 6, 8));
      int minutes = choices.among(List.of(30, 60, 120, 240));
      FlowMapping request =
          new FlowMapping(choices)
              .with(RequestKeys.NAME, "rush" + i)
              .with(RequestKeys.GRID, choices.among(parts.grids))
              .with(RequestKeys.SLOTS, slots)
              .maybe(15, RequestKeys.MIN_SLOTS, choices.between(1, slots))
              .with(RequestKeys.BOOKED_DURATION, minutes + "m")
              .maybe(80, RequestKeys.RUN_TIME, choices.between(1, minutes / 3) + "m")
              .maybeOneOf(35, RequestKeys.PLACEMENT, "single-grid anywhere");
      script.accept(atMs, choices.chance(20) ? parts.requestTerms(request) : request);
      atMs += choices.between(0, choices.among(List.of(0, 200, 60_000)));
    }
  }
}
