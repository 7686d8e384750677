package org.intergrid.protocol.nodes;

import org.intergrid.protocol.wire.JobResources;

/**
 * Counts the nodes by how many cores each could give, to tell whether they suffice for some work.
 */
final class CoreOffers {
  private final int slots;
  private final int nodesWanted;

  /** How many nodes give each number of cores. It is kept only if the count of nodes is fixed. */
  private final int[] nodesByCores;

  private int nodes;
  private long cores;

  CoreOffers(int slots, JobResources wanted, int mostCores) {
    this.slots = slots;
    nodesWanted = NodeFit.nodeCount(slots, wanted);
    nodesByCores = new int[nodesWanted == 0 ? 0 : Math.min(slots, mostCores) + 1];
  }

  /** Counts so many nodes that each give so many cores. A negative count takes them out. */
  void add(int coresEach, int count) {
    if (coresEach > 0) {
      nodes += count;
      cores += (long) coresEach * count;
      if (nodesWanted > 0) {
        nodesByCores[Math.min(coresEach, slots)] += count;
      }
    }
  }

  boolean suffice() {
    if (cores < slots || nodes < nodesWanted) {
      return false;
    }
    long best = 0;
    int left = nodesWanted;
    for (int each = nodesByCores.length - 1; left > 0; each--) {
      int taken = Math.min(left, nodesByCores[each]);
      best += (long) taken * each;
      left -= taken;
    }
    return nodesWanted == 0 || best >= slots;
  }
}
