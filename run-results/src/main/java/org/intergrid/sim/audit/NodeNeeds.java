package org.intergrid.sim.audit;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.intergrid.protocol.wire.GroupPart;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;

/** What work needs of nodes, as the auditor works it out. */
final class NodeNeeds {
  private NodeNeeds() {}

  static long usableCores(
      NodeKind node, int cores, long memoryBytes, int gpus, JobResources asked) {
    for (String feature : asked.getFeaturesList()) {
      if (!node.getFeaturesList().contains(feature)
          && Collections.disjoint(
              node.getFeaturesList(), Arrays.asList(feature.split("[|]", -1)))) {
        return 0;
      }
    }
    boolean counted = node.getMemoryBytes() > 0;
    if (gpus < asked.getGpusPerNode()
        || (asked.getExclusive() && cores != node.getCores())
        || (counted && asked.getAllMemory() && memoryBytes < node.getMemoryBytes())
        || (counted && memoryBytes < asked.getMemoryPerNodeBytes())) {
      return 0;
    }
    return counted && asked.getMemoryPerCoreBytes() > 0
        ? Math.min(
            cores, (memoryBytes - asked.getMemoryPerNodeBytes()) / asked.getMemoryPerCoreBytes())
        : Math.max(0, cores);
  }

  /** Whether a place has, on all its nodes together, the GPUs and memory that were asked for. */
  static boolean hasTotals(List<NodeShare> shares, JobResources asked) {
    double gpus = asked.getTotalGpus();
    double bytes = asked.getTotalMemoryBytes();
    for (GroupPart part : asked.getPartsList()) {
      JobResources own = part.getResources();
      double nodes = Math.max(1, Math.min(part.getSlots(), own.getNodes()));
      gpus += Math.max(own.getTotalGpus(), nodes * own.getGpusPerNode());
      bytes +=
          own.getTotalMemoryBytes()
              + nodes * own.getMemoryPerNodeBytes()
              + (double) part.getSlots() * own.getMemoryPerCoreBytes();
    }
    return gpus + bytes == 0
        || (shares.stream().mapToDouble(NodeShare::getGpus).sum() >= gpus
            && shares.stream().mapToDouble(NodeShare::getMemoryBytes).sum() >= bytes);
  }

  /**
   * The slots that work is sure of among so many idle nodes of each kind, on at most so many nodes.
   */
  static long sureSlots(List<NodeKind> kinds, int[] idle, JobResources asked, long mostNodes) {
    long slots = 0;
    long nodesLeft = mostNodes;
    for (int kind = 0; kind < idle.length; kind++) {
      NodeKind like = kinds.get(kind);
      long each = usableCores(like, like.getCores(), like.getMemoryBytes(), like.getGpus(), asked);
      if (asked.getNodes() == 0 && each > 0) {
        long nodes = Math.min(idle[kind], nodesLeft);
        slots += each * nodes;
        nodesLeft -= nodes;
      } else if (Math.min(idle[kind], mostNodes) >= asked.getNodes()) {
        slots = Math.max(slots, each * asked.getNodes());
      }
    }
    return slots;
  }
}
