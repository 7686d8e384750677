package org.intergrid.sim.scenario.requests;

import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.scenario.keys.NodeKeys;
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
}
