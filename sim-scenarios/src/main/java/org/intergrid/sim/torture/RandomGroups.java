package org.intergrid.sim.torture;

import java.util.List;
import org.intergrid.sim.scenario.keys.NodeKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;

/**
 * Makes local jobs heterogeneous, and has them ask for GPUs and memory in all. Its choices are its
 * own, and so change nothing else in a seed's federation.
 */
final class RandomGroups {
  private final SeededChoices choices;

  RandomGroups(long seed) {
    choices = new SeededChoices(seed, "groups");
  }

  /** For a site's workload. */
  FlowMapping varied(FlowMapping workload) {
    workload.maybeOneOf(25, WorkloadKeys.HETEROGENEOUS, "30% 100%");
    if (!workload.has(WorkloadKeys.RESOURCES) || !choices.chance(40)) {
      return workload;
    }
    return workload.with(
        WorkloadKeys.RESOURCES,
        List.of(
            entry(),
            entry()
                .maybeOneOf(100, NodeKeys.TOTAL_GPUS, "1 2 3")
                .maybe(30, NodeKeys.ALL_MEMORY, true),
            entry().maybeOneOf(100, NodeKeys.TOTAL_MEMORY, "3GB 11GB"),
            entry().with(NodeKeys.ALL_MEMORY, true)));
  }

  private FlowMapping entry() {
    return new FlowMapping(choices).maybeOneOf(50, NodeKeys.NODE_COUNT, "1 2");
  }
}
