package org.intergrid.rma.slurm;

import java.util.List;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.nodes.UnevenChoice;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;

/** What is free of each node at one instant. An amount may be below zero. */
final class FreeResources {
  private final List<NodeKind> kinds;
  private final int[] kindNumbers;
  private final int[] cores;
  private final long[] memoryBytes;
  private final int[] gpus;
  private final NodeSet withCores;

  /** Every node is idle. */
  FreeResources(NodeTable table) {
    kinds = table.kinds();
    kindNumbers = new int[table.size()];
    cores = new int[table.size()];
    memoryBytes = new long[table.size()];
    gpus = new int[table.size()];
    withCores = new NodeSet(table.size());
    for (ComputeNode node : table.all()) {
      kindNumbers[node.index()] = node.kind();
      cores[node.index()] = node.cores();
      memoryBytes[node.index()] = node.memoryBytes();
      gpus[node.index()] = node.gpus();
      withCores.add(node.index());
    }
  }

  /** Becomes a copy of another. */
  void reset(FreeResources other) {
    System.arraycopy(other.cores, 0, cores, 0, cores.length);
    System.arraycopy(other.memoryBytes, 0, memoryBytes, 0, cores.length);
    System.arraycopy(other.gpus, 0, gpus, 0, cores.length);
    withCores.retainAll(other.withCores).addAll(other.withCores);
  }

  /** The nodes that have a core free. It must not be changed. */
  NodeSet withCores() {
    return withCores;
  }

  long coresAmong(NodeSet among) {
    NodeSet roomy = among.copy().retainAll(withCores);
    long sum = 0;
    for (int node = roomy.next(0); node >= 0; node = roomy.next(node + 1)) {
      sum += cores[node];
    }
    return sum;
  }

  /**
   * Lists those of some nodes that have a core free, and what each could give. Returns how many.
   */
  int offers(NodeSet among, JobResources wanted, int[] nodes, int[] offers) {
    int count = among.listAmong(withCores, nodes);
    int last = -1;
    int offer = 0;
    for (int at = 0; at < count; at++) {
      int node = nodes[at];
      // Most neighbours are alike, and this loop is most of the cost of backfill.
      if (last < 0
          || cores[node] != cores[last]
          || memoryBytes[node] != memoryBytes[last]
          || gpus[node] != gpus[last]
          || kindNumbers[node] != kindNumbers[last]) {
        offer =
            NodeFit.usableCores(
                kinds.get(kindNumbers[node]), cores[node], memoryBytes[node], gpus[node], wanted);
        last = node;
      }
      offers[at] = offer;
    }
    return count;
  }

  void offerTo(UnevenChoice choice, ComputeNode node, int offeredCores) {
    choice.add(node, offeredCores, memoryBytes[node.index()], gpus[node.index()]);
  }

  /** All that is free of a node. */
  NodeShare shareOf(int node) {
    return NodeShare.newBuilder()
        .setNode(node)
        .setCores(cores[node])
        .setMemoryBytes(memoryBytes[node])
        .setGpus(gpus[node])
        .build();
  }

  void take(Footprint work) {
    for (int i = 0; i < work.nodes.length; i++) {
      add(work, i, -1);
    }
  }

  void giveBack(Footprint work) {
    for (int i = 0; i < work.nodes.length; i++) {
      add(work, i, 1);
    }
  }

  /** Frees what the work has of one of its nodes, or takes it if the sign is negative. */
  private void add(Footprint work, int place, int sign) {
    int node = work.nodes[place];
    cores[node] += sign * work.cores[place];
    memoryBytes[node] += sign * work.memoryBytes[place];
    gpus[node] += sign * work.gpus[place];
    if (cores[node] > 0) {
      withCores.add(node);
    } else {
      withCores.remove(node);
    }
  }
}
