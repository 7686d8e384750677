package org.intergrid.protocol.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.wire.AssertedKind;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlotType;

/** What work that asks for certain resources can have of a node. Sites and gateways go by it. */
public final class NodeFit {
  private NodeFit() {}

  /** Whether these features meet each that is wanted. One written "a|b" is met by either. */
  public static boolean hasFeatures(List<String> features, JobResources wanted) {
    for (int i = 0; i < wanted.getFeaturesCount(); i++) {
      String feature = wanted.getFeatures(i);
      if (!features.contains(feature)
          && (feature.indexOf('|') < 0
              || Arrays.stream(feature.split("[|]", -1)).noneMatch(features::contains))) {
        return false;
      }
    }
    return true;
  }

  /** The most cores that the work could use on an idle node of this kind. */
  public static int mostCores(NodeKind kind, JobResources wanted) {
    return hasFeatures(kind.getFeaturesList(), wanted)
        ? usableCores(kind, kind.getCores(), kind.getMemoryBytes(), kind.getGpus(), wanted)
        : 0;
  }

  /** The most cores that it could use where so much is free. Features are not looked at. */
  public static int usableCores(
      NodeKind kind, long cores, long memoryBytes, long gpus, JobResources wanted) {
    if (cores <= 0
        || gpus < wanted.getGpusPerNode()
        || (wanted.getExclusive() && cores < kind.getCores())) {
      return 0;
    }
    if (kind.getMemoryBytes() == 0) {
      return (int) cores;
    }
    if (wanted.getAllMemory()) {
      return memoryBytes < kind.getMemoryBytes() ? 0 : (int) cores;
    }
    long leftBytes = memoryBytes - wanted.getMemoryPerNodeBytes();
    long perCoreBytes = wanted.getMemoryPerCoreBytes();
    // Memory mostly suffices, and a division for each node is most of the cost of a search.
    if (perCoreBytes < 1L << 40 && cores < 1L << 20 && cores * perCoreBytes <= leftBytes) {
      return (int) cores;
    }
    return leftBytes < 0
        ? 0
        : (int) (perCoreBytes == 0 ? cores : Math.min(cores, leftBytes / perCoreBytes));
  }

  /** Whether work asks for GPUs or memory in all, and not of each node. */
  public static boolean hasTotals(JobResources wanted) {
    return wanted.getTotalGpus() > 0 || wanted.getTotalMemoryBytes() > 0;
  }

  /** Whether the cores that each node offers are all that it takes to tell if the work fits. */
  public static boolean fitsByCores(JobResources wanted) {
    return !hasTotals(wanted) && wanted.getPartsCount() == 0;
  }

  public static boolean asksForMemory(JobResources wanted) {
    return wanted.getMemoryPerCoreBytes() > 0
        || wanted.getMemoryPerNodeBytes() > 0
        || wanted.getTotalMemoryBytes() > 0
        || wanted.getAllMemory();
  }

  /** The same GPUs and memory in all, split in any way. Slurm leaves no node without a GPU. */
  public static JobResources asTotals(int slots, JobResources wanted) {
    int nodes = Math.max(1, nodeCount(slots, wanted));
    double memoryBytes =
        (double) nodes * wanted.getMemoryPerNodeBytes()
            + (double) slots * wanted.getMemoryPerCoreBytes()
            + wanted.getTotalMemoryBytes();
    long gpus = Math.max(wanted.getTotalGpus(), (long) nodes * wanted.getGpusPerNode());
    return wanted.toBuilder()
        .clearEvenSplitAssumed()
        .clearMemoryPerNodeBytes()
        .clearMemoryPerCoreBytes()
        .setTotalMemoryBytes((long) memoryBytes)
        .setTotalGpus((int) Math.min(gpus, Integer.MAX_VALUE))
        .setGpusPerNode(Math.min(1, wanted.getGpusPerNode()))
        .build();
  }

  /** How many nodes so many slots must be on, or zero for any number. Each node gives a core. */
  public static int nodeCount(int slots, JobResources wanted) {
    return Math.min(slots, wanted.getNodes());
  }

  /** What the work takes of a node on which it uses so many cores. */
  public static NodeShare share(ComputeNode node, int cores, JobResources wanted) {
    return NodeShare.newBuilder()
        .setNode(node.index())
        .setCores(wanted.getExclusive() ? node.cores() : cores)
        .setMemoryBytes(wanted.getAllMemory() ? node.memoryBytes() : memoryBytes(cores, wanted))
        .setGpus(wanted.getExclusive() ? node.gpus() : wanted.getGpusPerNode())
        .build();
  }

  /** The memory for so many cores on one node. It stops at the largest long. */
  public static long memoryBytes(int cores, JobResources wanted) {
    long roomBytes = Long.MAX_VALUE - wanted.getMemoryPerNodeBytes();
    return cores > 0 && wanted.getMemoryPerCoreBytes() > roomBytes / cores
        ? Long.MAX_VALUE
        : wanted.getMemoryPerNodeBytes() + cores * wanted.getMemoryPerCoreBytes();
  }

  /** The most slots that the work could have of these kinds, were they idle. */
  public static int mostSlots(List<AssertedKind> kinds, JobResources wanted) {
    TreeMap<Integer, Integer> nodesByCores = new TreeMap<>(Comparator.reverseOrder());
    for (AssertedKind kind : kinds) {
      int cores = mostCores(kind.getNode(), wanted);
      if (cores > 0) {
        nodesByCores.merge(cores, kind.getCount(), Integer::sum);
      }
    }
    int slots = 0;
    int left = wanted.getNodes() == 0 ? Integer.MAX_VALUE : wanted.getNodes();
    for (Map.Entry<Integer, Integer> alike : nodesByCores.entrySet()) {
      int taken = Math.min(left, alike.getValue());
      slots += taken * alike.getKey();
      left -= taken;
    }
    // Short of nodes, only work with no more slots than there are nodes fits: a core on each.
    return wanted.getNodes() > 0 && left > 0 ? wanted.getNodes() - left : slots;
  }

  /** A site's kinds as it asserts them, but for their slots over time. */
  public static List<AssertedKind> asserted(NodeTable table, SlotType siteType) {
    List<AssertedKind> kinds = new ArrayList<>();
    for (NodeKind kind : table.kinds()) {
      kinds.add(
          AssertedKind.newBuilder()
              .setNode(kind.toBuilder().clearNames())
              .setCount(table.count(kinds.size()))
              .setSlotType(
                  siteType.toBuilder()
                      .setCores(1)
                      .setMemoryBytes(kind.getMemoryBytes() / kind.getCores())
                      .addAllLabels(kind.getFeaturesList()))
              .build());
    }
    return kinds;
  }
}
