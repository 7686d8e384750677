package org.intergrid.sim.scenario.requests;

import java.util.List;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.scenario.keys.NodeKeys;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.Section;

/** Reads what a request or a model's jobs ask of nodes. */
public final class ResourcesReader {
  private ResourcesReader() {}

  public static JobResources read(Section section) {
    JobResources.Builder resources = JobResources.newBuilder();
    section.given(NodeKeys.NODE_COUNT).ifPresent(resources::setNodes);
    section.given(NodeKeys.MEMORY_PER_NODE).ifPresent(resources::setMemoryPerNodeBytes);
    section.given(NodeKeys.MEMORY_PER_CORE).ifPresent(resources::setMemoryPerCoreBytes);
    return resources
        .setGpusPerNode(section.get(NodeKeys.GPUS_PER_NODE))
        .addAllFeatures(section.items(NodeKeys.NEEDED_FEATURES))
        .setExclusive(section.get(NodeKeys.EXCLUSIVE))
        .build();
  }

  /** An entry of a model's mix, which may also ask in all. */
  public static JobResources readMixEntry(Section entry) {
    for (Key<?> other : List.of(NodeKeys.MEMORY_PER_NODE, NodeKeys.MEMORY_PER_CORE)) {
      entry.refuseBoth(NodeKeys.TOTAL_MEMORY, other);
      entry.refuseBoth(NodeKeys.ALL_MEMORY, other);
    }
    entry.refuseBoth(NodeKeys.ALL_MEMORY, NodeKeys.TOTAL_MEMORY);
    JobResources.Builder resources = read(entry).toBuilder();
    entry.given(NodeKeys.TOTAL_GPUS).ifPresent(resources::setTotalGpus);
    entry.given(NodeKeys.TOTAL_MEMORY).ifPresent(resources::setTotalMemoryBytes);
    return resources.setAllMemory(entry.get(NodeKeys.ALL_MEMORY)).build();
  }
}
