package org.intergrid.rma.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.wire.NodeShare;

/**
 * What holds that were confirmed to replace one another take of nodes. At most one of them is ever
 * used, so at each instant they take of a node only the most that any one does.
 */
public final class SharedNodes {
  private SharedNodes() {}

  /** Gives what a group takes back to a plan, or with a sign of -1 takes it. */
  public static void add(NodePlan plan, List<NodeAllocation> group, int sign) {
    for (NodeAllocation stretch : stretches(group)) {
      if (sign > 0) {
        plan.giveBack(stretch.shares(), stretch.startMs(), stretch.endMs());
      } else {
        plan.take(stretch.shares(), stretch.startMs(), stretch.endMs());
      }
    }
  }

  /** What a group takes, as windows that do not overlap. */
  static List<NodeAllocation> stretches(List<NodeAllocation> group) {
    if (group.size() < 2) {
      return group;
    }
    List<NodeAllocation> stretches = new ArrayList<>();
    TreeSet<Long> edgesMs = new TreeSet<>();
    for (NodeAllocation hold : group) {
      edgesMs.add(hold.startMs());
      edgesMs.add(hold.endMs());
    }
    long fromMs = Long.MIN_VALUE;
    for (long untilMs : edgesMs) {
      stretches.add(
          new NodeAllocation(
              "", NodeAllocation.Kind.GUEST, fromMs, untilMs, sharesAt(group, fromMs)));
      fromMs = untilMs;
    }
    return stretches;
  }

  private static List<NodeShare> sharesAt(List<NodeAllocation> group, long atMs) {
    Map<Integer, NodeShare> byNode = new TreeMap<>();
    for (NodeAllocation hold : group) {
      if (hold.startMs() <= atMs && atMs < hold.endMs()) {
        hold.shares().forEach(share -> byNode.merge(share.getNode(), share, SharedNodes::most));
      }
    }
    return List.copyOf(byNode.values());
  }

  private static NodeShare most(NodeShare a, NodeShare b) {
    return a.toBuilder()
        .setCores(Math.max(a.getCores(), b.getCores()))
        .setMemoryBytes(Math.max(a.getMemoryBytes(), b.getMemoryBytes()))
        .setGpus(Math.max(a.getGpus(), b.getGpus()))
        .build();
  }
}
