package org.intergrid.rma.slurm;

import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;

/** What is free of each node at one instant. An amount may be below zero. */
final class FreeResources {
  private final NodeKind[] kinds;
  private final int[] cores;
  private final long[] memoryBytes;
  private final int[] gpus;
  private final NodeSet withCores;

  /** Every node is idle. */
  FreeResources(NodeTable table) {
    kinds = new NodeKind[table.size()];
    cores = new int[kinds.length];
    memoryBytes = new long[kinds.length];
    gpus = new int[kinds.length];
    withCores = new NodeSet(kinds.length);
    for (ComputeNode node : table.all()) {
      kinds[node.index()] = table.kinds().get(node.kind());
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

  long coresAmong(NodeSet among) { NodeSet roomy = among.copy().retainAll(withCores); long sum = 0;
for (int node = roomy.next(0); node >= 0; node = roomy.next(node + 1)) { sum += cores[node]; } return sum; }

/** How many cores a node could give to work that asks for these resources. */
  int offer(int node, JobResources wanted) {
    return NodeFit.usableCores(kinds[node], cores[node], memoryBytes[node], gpus[node], wanted);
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
