package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.sim.scenario.keys.NodeKeys;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.SlotTypeKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;

/**
 * In a third of the seeds, gives sites nodes and has work ask things of them. Its choices are its
 * own, and so change nothing else in a seed's federation.
 */
final class RandomNodes {
  private final SeededChoices choices;
  private final SeededChoices shares;
  private final boolean wanted;

  RandomNodes(long seed) {
    choices = new SeededChoices(seed, "nodes");
    shares = new SeededChoices(seed, "node-shares");
    wanted = choices.chance(33);
  }

  /** Most often divides a site's slots among nodes. Such a site confirms each use. */
  FlowMapping varied(FlowMapping site, int slots) {
    if (!wanted || !choices.chance(75)) {
      return site;
    }
    List<FlowMapping> kinds = new ArrayList<>();
    for (int left = slots; left > 0; ) {
      int cores = choices.between(1, Math.min(4, left));
      int count = choices.between(1, left / cores);
      left -= cores * count;
      kinds.add(
          new FlowMapping(choices)
              .with(NodeKeys.NAMES, "'k" + kinds.size() + "n[1-" + count + "]'")
              .with(NodeKeys.CORES, cores)
              .maybeOneOf(80, NodeKeys.MEMORY, "4GB 8GB 64GB")
              .maybeOneOf(45, NodeKeys.GPUS, "1 2")
              .maybeOneOf(55, NodeKeys.FEATURES, "[ib] [gpu] [ib,gpu]")
              .maybeOneOf(40, NodeKeys.WEIGHT, "0 5"));
    }
    FlowMapping provisioning =
        new FlowMapping(choices)
            .with(PolicyKeys.POLICY, choices.word("estimates estimates on-request"))
            .maybeParameter(25, "horizon", "1h 6h")
            .maybeParameter(15, "share", "50%");
    // No node has over four cores, so half of eight slots holds one.
    if (shares.chance(25)) {
      provisioning =
          new FlowMapping(shares)
              .with(PolicyKeys.POLICY, "fixed-share")
              .parameter("share", slots >= 8 ? "50%" : "100%");
    }
    return site.with(SiteKeys.NODES, kinds)
        .with(
            SiteKeys.SLOT_TYPE,
            new FlowMapping(choices).maybeOneOf(25, SlotTypeKeys.SPEED, "0.5 3"))
        .with(SiteKeys.PROVISIONING, provisioning);
  }

  /** Has the jobs of a model ask for a mix of resources. */
  FlowMapping asking(FlowMapping workload) {
    if (!wanted || !choices.chance(80)) {
      return workload;
    }
    List<FlowMapping> mix = new ArrayList<>();
    for (int i = choices.between(1, 4); i > 0; i--) {
      mix.add(
          new FlowMapping(choices)
              .maybeOneOf(25, NodeKeys.NODE_COUNT, "1 2 3")
              .maybeOneOf(25, NodeKeys.MEMORY_PER_NODE, "1GB 3GB")
              .maybeOneOf(30, NodeKeys.MEMORY_PER_CORE, "1GB 2GB 5GB")
              .maybeOneOf(25, NodeKeys.GPUS_PER_NODE, "1 1 2")
              .maybeOneOf(15, NodeKeys.NEEDED_FEATURES, "[ib] ['ib|gpu']")
              .maybe(20, NodeKeys.EXCLUSIVE, true));
    }
    return workload.with(WorkloadKeys.RESOURCES, mix);
  }
}
