package org.intergrid.protocol.nodes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.GroupPart;
import org.intergrid.protocol.wire.NodeShare;

/** The place of a heterogeneous job as a whole, in which each share is marked with its part. */
public final class GroupShares {
  /** Finds a place for one part in a plan, or nothing. */
  interface PartPlacer {
    List<NodeShare> place(NodePlan plan, GroupPart part);
  }

  private GroupShares() {}

  /** Places the parts in turn, in a plan that it may change. Those with fewest options go first. */
  static List<NodeShare> place(
      NodeTable table,
      NodePlan plan,
      List<GroupPart> parts,
      long startMs,
      long endMs,
      PartPlacer placer) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, parts.size()).boxed().toList());
    order.sort(
        Comparator.<Integer>comparingLong(at -> suitableNodes(table, parts.get(at)))
            .thenComparingInt(at -> parts.get(at).getResources().getNodes() == 0 ? 1 : 0)
            .thenComparingInt(at -> -parts.get(at).getSlots()));
    List<NodeShare> all = new ArrayList<>();
    for (int at : order) {
      List<NodeShare> shares = placer.place(plan, parts.get(at));
      if (shares.isEmpty()) {
        return List.of();
      }
      plan.take(shares, startMs, endMs);
      all.addAll(marked(shares, at));
    }
    all.sort(Comparator.comparingInt(NodeShare::getPart));
    return all;
  }

  private static long suitableNodes(NodeTable table, GroupPart part) {
    return table.eligible(part.getResources()).cardinality();
  }

  /** Shares as those of the part that has this place, from zero. */
  public static List<NodeShare> marked(List<NodeShare> shares, int part) {
    return shares.stream().map(share -> share.toBuilder().setPart(part + 1).build()).toList();
  }

  /** Undoes {@link #marked}. */
  public static List<NodeShare> ofPart(List<NodeShare> shares, int part) {
    return shares.stream()
        .filter(share -> share.getPart() == part + 1)
        .map(share -> share.toBuilder().clearPart().build())
        .toList();
  }

  /** One share for each node. The shares of any other work are that already. */
  public static List<NodeShare> merged(List<NodeShare> shares) {
    if (shares.isEmpty() || shares.get(0).getPart() == 0) {
      return shares;
    }
    Map<Integer, NodeShare> byNode = new TreeMap<>();
    for (NodeShare share : shares) {
      NodeShare sum = byNode.getOrDefault(share.getNode(), NodeShare.getDefaultInstance());
      byNode.put(
          share.getNode(),
          sum.toBuilder()
              .setNode(share.getNode())
              .setCores(sum.getCores() + share.getCores())
              .setMemoryBytes(sum.getMemoryBytes() + share.getMemoryBytes())
              .setGpus(sum.getGpus() + share.getGpus())
              .build());
    }
    return List.copyOf(byNode.values());
  }
}
