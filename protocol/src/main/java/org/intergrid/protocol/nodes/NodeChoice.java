package org.intergrid.protocol.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

/** Gathers the nodes that could give cores to some work, and picks those that fit it best. */
final class NodeChoice {
  private final NodeTable table;
  private final int slots;
  private final JobResources wanted;
  private final CoreOffers offers;

  /** The cores that a node offers in the high half, and its index in the low, so that they sort. */
  private long[] candidates = new long[8];

  private int size;

  NodeChoice(NodeTable table, int slots, JobResources wanted) {
    this.table = table;
    this.slots = slots;
    this.wanted = wanted;
    offers = new CoreOffers(slots, wanted, table.mostCores);
  }

  void add(int node, int cores) {
    if (cores > 0) {
      if (size == candidates.length) {
        candidates = Arrays.copyOf(candidates, 4 * size);
      }
      candidates[size++] = ((long) cores << Integer.SIZE) | node;
      offers.add(cores, 1);
    }
  }

  boolean suffices() {
    return offers.suffice();
  }

  /** The shares, in the order of their nodes. The candidates must suffice. */
  List<NodeShare> shares() {
    Arrays.sort(candidates, 0, size);
    int count = NodeFit.nodeCount(slots, wanted);
    List<NodeShare> shares = count == 0 ? onFewestNodes() : onExactly(count);
    shares.sort(Comparator.comparingInt(NodeShare::getNode));
    return shares;
  }

  /** Takes the roomiest nodes whole, and then the tightest one that holds the rest. */
  private List<NodeShare> onFewestNodes() {
    List<NodeShare> shares = new ArrayList<>();
    int left = slots;
    int end = size;
    while (cores(end - 1) < left) {
      // Of nodes that offer the same, the first by name go first.
      int first = firstWith(cores(end - 1), end);
      int at = first;
      for (; at < end && cores(at) < left; at++) {
        shares.add(share(at, cores(at)));
        left -= cores(at);
      }
      if (at < end) {
        int tightest = firstWith(left, first);
        shares.add(share(tightest < first ? tightest : at, left));
        return shares;
      }
      end = first;
    }
    shares.add(share(firstWith(left, end), left));
    return shares;
  }

  /** Takes the tightest run of so many nodes that holds the slots, and fills the first ones. */
  private List<NodeShare> onExactly(int count) {
    long sum = 0;
    int end = 0;
    for (; end < count || sum < slots; end++) {
      sum += cores(end) - (end >= count ? cores(end - count) : 0);
    }
    List<NodeShare> shares = new ArrayList<>();
    int left = slots;
    for (int at = end - count; at < end; at++) {
      int cores = Math.min(cores(at), left - (end - 1 - at));
      shares.add(share(at, cores));
      left -= cores;
    }
    return shares;
  }

  private int firstWith(int cores, int end) {
    int found = Arrays.binarySearch(candidates, 0, end, (long) cores << Integer.SIZE);
    return found >= 0 ? found : -found - 1;
  }

  private int cores(int at) {
    return (int) (candidates[at] >> Integer.SIZE);
  }

  private NodeShare share(int at, int cores) {
    return NodeFit.share(table.get((int) candidates[at]), cores, wanted);
  }
}
