package org.intergrid.protocol.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.jspecify.annotations.Nullable;

/**
 * What is free of each of a site's nodes over time. Windows are half-open, and not empty. Where a
 * method takes a set of nodes to choose {@code among}, null means all.
 */
@PublicApi
public final class NodePlan {
  private final NodeTable table;
  private final NodeTimeline[] timelines;
  private long keptFromMs = Long.MIN_VALUE;

  /** Every node is idle. */
  public NodePlan(NodeTable table) {
    this(table, new NodeTimeline[table.size()]);
    for (ComputeNode node : table.all()) {
      timelines[node.index()] = new NodeTimeline(table.kinds().get(node.kind()));
    }
  }

  private NodePlan(NodeTable table, NodeTimeline[] timelines) {
    this.table = table;
    this.timelines = timelines;
  }

  /** A copy to plan on. It costs one reference for each node. */
  public NodePlan copy() {
    NodePlan copy = new NodePlan(table, timelines.clone());
    copy.keptFromMs = keptFromMs;
    return copy;
  }

  /** Lets go of what lies before a time. No later call may ask about it. */
  @InternalApi
  public void forget(long beforeMs) {
    keptFromMs = Math.max(keptFromMs, beforeMs);
  }

  public int freeCores(int node, long atMs) {
    return timelines[node].cores(atMs);
  }

  /** Zero on a node whose memory is not counted. */
  public long freeMemoryBytes(int node, long atMs) {
    return timelines[node].memoryBytes(atMs);
  }

  public int freeGpus(int node, long atMs) {
    return timelines[node].gpus(atMs);
  }

  /** A new set of the nodes that have a core free at a time. */
  public BitSet withFreeCores(long atMs) {
    BitSet nodes = new BitSet(timelines.length);
    for (int node = 0; node < timelines.length; node++) {
      if (timelines[node].cores(atMs) > 0) {
        nodes.set(node);
      }
    }
    return nodes;
  }

  /** How many cores a node could give, throughout a window, to work whose features it has. */
  @InternalApi
  public int offer(int node, JobResources wanted, long startMs, long endMs) {
    return timelines[node].offer(wanted, startMs, endMs);
  }

  /** Takes the shares, whether they are free or not. */
  public void take(List<NodeShare> shares, long startMs, long endMs) {
    add(shares, -1, startMs, endMs);
  }

  public void giveBack(List<NodeShare> shares, long startMs, long endMs) {
    add(shares, 1, startMs, endMs);
  }

  private void add(List<NodeShare> shares, int sign, long startMs, long endMs) {
    if (Math.max(startMs, keptFromMs) < endMs) {
      for (NodeShare share : shares) {
        timelines[share.getNode()] =
            timelines[share.getNode()].plus(share, sign, startMs, endMs, keptFromMs);
      }
    }
  }

  /** Whether the shares of one place are free throughout a window. */
  public boolean fits(List<NodeShare> shares, long startMs, long endMs) {
    for (NodeShare share : GroupShares.merged(shares)) {
      if (!timelines[share.getNode()].has(share, startMs, endMs)) {
        return false;
      }
    }
    return true;
  }

  /** Whether more is taken of one of the shares' nodes than it has, at some time in a window. */
  public boolean isOverbooked(List<NodeShare> shares, long startMs, long endMs) {
    return shares.stream()
        .anyMatch(
            share ->
                !timelines[share.getNode()].has(NodeShare.getDefaultInstance(), startMs, endMs));
  }

  /**
   * Where work would go for a window, or nothing if it does not fit. Heavier nodes are used only if
   * the lighter ones do not suffice. It gets as few nodes as it may, and the tightest that hold it.
   */
  public List<NodeShare> place(
      int slots, JobResources wanted, @Nullable BitSet among, long startMs, long endMs) {
    if (wanted.getPartsCount() > 0) {
      return GroupShares.place(
          table,
          copy(),
          wanted.getPartsList(),
          startMs,
          endMs,
          (plan, part) -> plan.place(part.getSlots(), part.getResources(), among, startMs, endMs));
    } else if (NodeFit.hasTotals(wanted)) {
      return placeUnevenly(slots, wanted, among, startMs, endMs);
    }
    NodeChoice choice = new NodeChoice(table, slots, wanted);
    int lastWeight = 0;
    for (int kind : table.kindsByWeight) {
      NodeKind like = table.kinds().get(kind);
      if (like.getWeight() != lastWeight && choice.suffices()) {
        break;
      }
      lastWeight = like.getWeight();
      if (NodeFit.mostCores(like, wanted) > 0) {
        for (int node : table.nodesOfKind[kind]) {
          if (among == null || among.get(node)) {
            choice.add(node, timelines[node].offer(wanted, startMs, endMs));
          }
        }
      }
    }
    return choice.suffices() ? choice.shares() : List.of();
  }

  private List<NodeShare> placeUnevenly(
      int slots, JobResources wanted, @Nullable BitSet among, long startMs, long endMs) {
    UnevenChoice choice = new UnevenChoice(slots, wanted);
    table.eligible(wanted).stream()
        .filter(node -> among == null || among.get(node))
        .forEach(node -> timelines[node].offerTo(choice, table.get(node), wanted, startMs, endMs));
    return choice.shares();
  }

  /** Like {@link #place}, but on the nodes that it comes to last, so as to keep out of its way. */
  @InternalApi
  public List<NodeShare> placeAtFarEnd(
      int slots, JobResources wanted, @Nullable BitSet among, long startMs, long endMs) {
    if (!NodeFit.fitsByCores(wanted)) {
      return place(slots, wanted, among, startMs, endMs);
    }
    NodeChoice choice = new NodeChoice(table, slots, wanted);
    for (int rank = table.kindsByWeight.length - 1; rank >= 0; rank--) {
      int kind = table.kindsByWeight[rank];
      if (NodeFit.mostCores(table.kinds().get(kind), wanted) > 0) {
        for (int i = table.count(kind) - 1; i >= 0; i--) {
          int node = table.nodesOfKind[kind][i];
          choice.add(
              node,
              among == null || among.get(node) ? timelines[node].offer(wanted, startMs, endMs) : 0);
          if (choice.suffices()) {
            return choice.shares();
          }
        }
      }
    }
    return List.of();
  }

  /** The first time from {@code fromMs} on at which work has a place for a whole span, or NEVER. */
  public long earliestFit(
      int slots, JobResources wanted, @Nullable BitSet among, long fromMs, long spanMs) {
    return earliestBefore(slots, wanted, among, fromMs, spanMs, Times.NEVER);
  }

  /** Like {@link #earliestFit}, but NEVER unless the start is before {@code beforeMs}. */
  public long earliestBefore(
      int slots,
      JobResources wanted,
      @Nullable BitSet among,
      long fromMs,
      long spanMs,
      long beforeMs) {
    long startMs = earliestByCores(slots, wanted, among, fromMs, spanMs, beforeMs);
    // For totals and for groups the cores give only a bound, so each start has to be tried.
    while (startMs != Times.NEVER
        && !NodeFit.fitsByCores(wanted)
        && place(slots, wanted, among, startMs, Times.plus(startMs, spanMs)).isEmpty()) {
      long nextMs = Times.NEVER;
      for (NodeTimeline node : timelines) {
        nextMs = Math.min(nextMs, node.nextChangeMs(startMs));
      }
      startMs = earliestByCores(slots, wanted, among, nextMs, spanMs, beforeMs);
    }
    return startMs;
  }

  private long earliestByCores(
      int slots,
      JobResources wanted,
      @Nullable BitSet among,
      long fromMs,
      long spanMs,
      long beforeMs) {
    if (fromMs >= beforeMs) {
      return Times.NEVER;
    }
    NodeTimeline[] eligible = new NodeTimeline[timelines.length];
    int count = 0;
    for (int kind : table.kindsByWeight) {
      if (NodeFit.mostCores(table.kinds().get(kind), wanted) > 0) {
        for (int node : table.nodesOfKind[kind]) {
          if (among == null || among.get(node)) {
            eligible[count++] = timelines[node];
          }
        }
      }
    }
    CoreOffers offers = new CoreOffers(slots, wanted, table.mostCores);
    return new StartSearch(Arrays.copyOf(eligible, count), offers, wanted, spanMs)
        .first(fromMs, beforeMs);
  }
}
