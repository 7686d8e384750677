package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.nodes.UnevenChoice;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

/**
 * Chooses a job's nodes as Slurm's {@code cons_tres} does. Nodes of one weight that follow each
 * other by name form a run. It takes the lightest runs first; of those the smallest that suffices,
 * or else the largest; and within a run the tightest node that holds the rest, or else each in
 * turn.
 */
final class NodeSelection {
  private final NodeTable table;
  private final int[] weights;

  // The candidates, in the order of their names, and the cores that each offers.
  private final int[] nodes;
  private final int[] offers;
  private int size;

  // The runs of candidates. One that has been used has no cores.
  private final int[] runStarts;
  private final long[] runCores;
  private int runs;

  // The nodes that the latest try has taken, and their cores.
  private final int[] takenNodes;
  private final int[] takenCores;
  private int taken;
  private int coresLeft;
  private int nodesLeft;

  /** The shares of the last choice for a job with totals. */
  private List<NodeShare> uneven = List.of();

  NodeSelection(NodeTable table) {
    this.table = table;
    weights = table.all().stream().mapToInt(ComputeNode::weight).toArray();
    nodes = new int[weights.length];
    offers = new int[weights.length];
    runStarts = new int[weights.length + 1];
    runCores = new long[weights.length];
    takenNodes = new int[weights.length];
    takenCores = new int[weights.length];
  }

  /** Chooses among some nodes. False if what is free of them does not suffice. */
  boolean choose(PartitionRequest request, NodeSet among, FreeResources free) {
    if (NodeFit.hasTotals(request.wanted)) {
      return choose(request, among, free, node -> Integer.MAX_VALUE);
    }
    return choose(request, free.offers(among, request.wanted, nodes, offers));
  }

  /** Likewise, where a node may give no more than a bound. */
  boolean choose(
      PartitionRequest request, NodeSet among, FreeResources free, IntUnaryOperator bound) {
    int listed = free.offers(among, request.wanted, nodes, offers);
    for (int at = 0; at < listed; at++) {
      offers[at] = Math.min(offers[at], bound.applyAsInt(nodes[at]));
    }
    if (!NodeFit.hasTotals(request.wanted)) {
      return choose(request, listed);
    }
    return chooseUnevenly(
        request, listed, (choice, at) -> free.offerTo(choice, table.get(nodes[at]), offers[at]));
  }

  /** For a job whose GPUs or memory may be split in any way, as after {@code --gpus}. */
  private boolean chooseUnevenly(
      PartitionRequest request, int listed, ObjIntConsumer<UnevenChoice> offering) {
    UnevenChoice choice = new UnevenChoice(request.job.slots(), request.wanted);
    IntStream.range(0, listed).forEach(at -> offering.accept(choice, at));
    uneven = choice.shares();
    taken = 0;
    uneven.forEach(share -> takenNodes[taken++] = share.getNode());
    return taken > 0 && taken <= request.maxNodes;
  }

  private boolean choose(PartitionRequest request, int listed) {
    size = 0;
    long cores = 0;
    int largest = 0;
    for (int at = 0; at < listed; at++) {
      int offered = offers[at];
      if (offered > 0) {
        nodes[size] = nodes[at];
        offers[size++] = offered;
        cores += offered;
        largest = Math.max(largest, offered);
      }
    }
    int slots = request.job.slots();
    int fewest = (int) request.least.nodes();
    int most =
        request.wanted.getNodes() == 0 ? request.maxNodes : Math.min(fewest, request.maxNodes);
    if (cores < slots || size < fewest || most < fewest || (long) most * largest < slots) {
      return false;
    }
    // Too many small nodes may use up the count, so it tries again without the smallest.
    while (!tryRuns(slots, fewest, most, largest)) {
      if (!dropSmallest(Math.min(most, size))) {
        return takeLargest(slots, fewest, most);
      }
    }
    return true;
  }

  /** The nodes of the last choice. */
  NodeSet chosen() {
    NodeSet chosen = new NodeSet(weights.length);
    for (int i = 0; i < taken; i++) {
      chosen.add(takenNodes[i]);
    }
    return chosen;
  }

  /** The shares of the last choice, in the order of their nodes. */
  List<NodeShare> shares(JobResources wanted) {
    if (NodeFit.hasTotals(wanted)) {
      return uneven;
    }
    List<NodeShare> shares = new ArrayList<>(taken);
    for (int i = 0; i < taken; i++) {
      shares.add(NodeFit.share(table.get(takenNodes[i]), takenCores[i], wanted));
    }
    shares.sort(Comparator.comparingInt(NodeShare::getNode));
    return shares;
  }

  private void begin(int slots, int fewest) {
    taken = 0;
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
        take(at);
        if (coresLeft == 0 || (long) (most - taken) * largest < coresLeft) {
          return coresLeft == 0;
        }
      }
    }
    return false;
  }

  private void take(int at) {
    nodesLeft--;
    // Each node that must yet be taken is left a core.
    int cores = Math.min(offers[at], coresLeft - Math.max(0, nodesLeft));
    takenNodes[taken] = nodes[at];
    takenCores[taken++] = cores;
    coresLeft -= cores;
  }

  private void findRuns() {
    int count = 0;
    int at = 0;
    while (at < size) {
      runStarts[count] = at;
      int weight = weights[nodes[at]];
      long cores = offers[at++];
      for (; at < size && nodes[at] == nodes[at - 1] + 1 && weights[nodes[at]] == weight; at++) {
        cores += offers[at];
      }
      runCores[count++] = cores;
    }
    runStarts[count] = size;
    runs = count;
  }

  private int bestRun() {
    int best = -1;
    int bestWeight = 0;
    boolean bestSuffices = false;
    for (int run = 0; run < runs; run++) {
      long cores = runCores[run];
      if (cores == 0) {
        continue;
      }
      int weight = weights[nodes[runStarts[run]]];
      boolean suffices = cores >= coresLeft && runStarts[run + 1] - runStarts[run] >= nodesLeft;
      if (best < 0
          || weight < bestWeight
          || (weight == bestWeight
              && (suffices ? !bestSuffices || cores < runCores[best] : cores > runCores[best]))) {
        best = run;
        bestWeight = weight;
        bestSuffices = suffices;
      }
    }
    return best;
  }

  private int tightest(int run) {
    int best = -1;
    for (int at = runStarts[run]; at < runStarts[run + 1]; at++) {
      if (offers[at] >= coresLeft && (best < 0 || offers[at] < offers[best])) {
        best = at;
      }
    }
    return best;
  }

  /** Drops the candidates that offer least, unless that would leave fewer than so many. */
  private boolean dropSmallest(int keep) {
    int smallest = Integer.MAX_VALUE;
    int count = 0;
    for (int at = 0; at < size; at++) {
      count = offers[at] < smallest ? 1 : offers[at] == smallest ? count + 1 : count;
      smallest = Math.min(smallest, offers[at]);
    }
    if (size - count < keep) {
      return false;
    }
    int kept = 0;
    for (int at = 0; at < size; at++) {
      if (offers[at] > smallest) {
        nodes[kept] = nodes[at];
        offers[kept++] = offers[at];
      }
    }
    size = kept;
    return true;
  }

  /** The last resort, which finds a place if there is any. */
  private boolean takeLargest(int slots, int fewest, int most) {
    long[] byOffer = new long[size];
    Arrays.setAll(byOffer, at -> ((long) -offers[at] << Integer.SIZE) | at);
    Arrays.sort(byOffer);
    begin(slots, fewest);
    for (int i = 0; i < Math.min(most, size) && coresLeft > 0; i++) {
      take((int) byOffer[i]);
    }
    return coresLeft == 0;
  }
}
