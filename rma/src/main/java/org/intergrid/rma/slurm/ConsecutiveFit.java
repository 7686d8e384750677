package org.intergrid.rma.slurm;

import java.util.Arrays;

/**
 * Chooses cores as Slurm's {@code cons_tres} does. Nodes of one weight that follow each other by
 * name form a run. It takes the lightest runs first; of those the smallest that suffices, or else
 * the largest; and within a run the tightest node that holds the rest, or else each in turn.
 */
final class ConsecutiveFit {
  private final int[] weights;
  private final NodeBlocks offered;
  private final NodeBlocks taken;

  // The runs of offered blocks. One that has been used has no cores.
  private final int[] runStarts;
  private final int[] runWeights;
  private final int[] runNodes;
  private final long[] runCores;
  private int runs;

  private int coresLeft;
  private int nodesLeft;

  /**
   * @param weights of each node
   * @param offered holds the candidates, in the order of their names, at each call
   * @param taken gets each choice
   */
  ConsecutiveFit(int[] weights, NodeBlocks offered, NodeBlocks taken) {
    this.weights = weights;
    this.offered = offered;
    this.taken = taken;
    runStarts = new int[weights.length + 1];
    runWeights = new int[weights.length];
    runNodes = new int[weights.length];
    runCores = new long[weights.length];
  }

  /**
   * Takes so many cores on a count of nodes within two bounds. False if the offers do not suffice.
   */
  boolean choose(int slots, int fewest, int most) {
    long cores = 0;
    int largest = 0;
    for (int at = 0; at < offered.size(); at++) {
      cores += (long) offered.length(at) * offered.coresEach(at);
      largest = Math.max(largest, offered.coresEach(at));
    }
    if (cores < slots
        || offered.nodes() < fewest
        || most < fewest
        || (long) most * largest < slots) {
      return false;
    }
    // Too many small nodes may use up the count, so it tries again without the smallest.
    while (!tryRuns(slots, fewest, most, largest)) {
      if (!dropSmallest(Math.min(most, offered.nodes()))) {
        return takeLargest(slots, fewest, most);
      }
    }
    return true;
  }

  private void begin(int slots, int fewest) {
    taken.clear();
    coresLeft = slots;
    nodesLeft = fewest;
  }

  private boolean tryRuns(int slots, int fewest, int most, int largest) {
    findRuns();
    begin(slots, fewest);
    for (int run = bestRun(); run >= 0; run = bestRun()) {
      runCores[run] = 0;
      int tightest = nodesLeft <= 1 ? tightest(run) : -1;
      for (int at = tightest < 0 ? runStarts[run] : tightest; at < runStarts[run + 1]; at++) {
        take(at, offered.length(at));
        if ((long) (most - taken.nodes()) * largest < coresLeft) {
          return false;
        } else if (coresLeft == 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Takes from the first so many nodes of a block, until no cores are wanted. */
  private void take(int block, int length) {
    int offer = offered.coresEach(block);
    int node = offered.firstNode(block);
    int end = node + length;
    while (node < end && coresLeft > 0) {
      // Each node that must yet be taken is left a core.
      int count = Math.max(1, Math.min(end - node, (coresLeft - Math.max(0, nodesLeft)) / offer));
      nodesLeft -= count;
      int cores = Math.min(offer, coresLeft - Math.max(0, nodesLeft));
      taken.add(node, count, cores);
      coresLeft -= count * cores;
      node += count;
    }
  }

  private void findRuns() {
    runs = 0;
    int nextNode = -1;
    for (int at = 0; at < offered.size(); at++) {
      int node = offered.firstNode(at);
      if (node != nextNode || weights[node] != runWeights[runs - 1]) {
        runStarts[runs] = at;
        runWeights[runs] = weights[node];
        runNodes[runs] = 0;
        runCores[runs++] = 0;
      }
      runNodes[runs - 1] += offered.length(at);
      runCores[runs - 1] += (long) offered.length(at) * offered.coresEach(at);
      nextNode = node + offered.length(at);
    }
    runStarts[runs] = offered.size();
  }

  private int bestRun() {
    int best = -1;
    boolean bestSuffices = false;
    for (int run = 0; run < runs; run++) {
      long cores = runCores[run];
      if (cores == 0) {
        continue;
      }
      boolean suffices = cores >= coresLeft && runNodes[run] >= nodesLeft;
      if (best < 0
          || runWeights[run] < runWeights[best]
          || (runWeights[run] == runWeights[best]
              && (suffices ? !bestSuffices || cores < runCores[best] : cores > runCores[best]))) {
        best = run;
        bestSuffices = suffices;
      }
    }
    return best;
  }

  private int tightest(int run) {
    int best = -1;
    for (int at = runStarts[run]; at < runStarts[run + 1]; at++) {
      int offer = offered.coresEach(at);
      if (offer >= coresLeft && (best < 0 || offer < offered.coresEach(best))) {
        best = at;
      }
    }
    return best;
  }

  /** Drops the nodes that offer least, unless that would leave fewer than so many. */
  private boolean dropSmallest(int keep) {
    int smallest = Integer.MAX_VALUE;
    int count = 0;
    for (int at = 0; at < offered.size(); at++) {
      if (offered.coresEach(at) < smallest) {
        smallest = offered.coresEach(at);
        count = 0;
      }
      count += offered.coresEach(at) == smallest ? offered.length(at) : 0;
    }
    if (offered.nodes() - count < keep) {
      return false;
    }
    offered.keepAbove(smallest);
    return true;
  }

  /** The last resort, which finds a place if there is any. */
  private boolean takeLargest(int slots, int fewest, int most) {
    long[] byOffer = new long[offered.size()];
    Arrays.setAll(byOffer, at -> ((long) -offered.coresEach(at) << Integer.SIZE) | at);
    Arrays.sort(byOffer);
    begin(slots, fewest);
    for (long entry : byOffer) {
      int block = (int) entry;
      take(block, Math.min(offered.length(block), most - taken.nodes()));
    }
    return coresLeft == 0;
  }
}
