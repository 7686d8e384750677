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
  private final int[] allCores;

  /** The nodes with every core free. All work takes a core, so the rest of them is free too. */
  private final NodeSet idle;

  /** The nodes that are of the same kind as the one before them. */
  private final NodeSet likePredecessor;

  /** Every node is idle. */
  FreeResources(NodeTable table) {
    kinds = table.kinds();
    kindNumbers = new int[table.size()];
    cores = new int[table.size()];
    memoryBytes = new long[table.size()];
    gpus = new int[table.size()];
    withCores = new NodeSet(table.size());
    likePredecessor = new NodeSet(table.size());
    for (ComputeNode node : table.all()) {
      kindNumbers[node.index()] = node.kind();
      cores[node.index()] = node.cores();
      memoryBytes[node.index()] = node.memoryBytes();
      gpus[node.index()] = node.gpus();
      withCores.add(node.index());
      if (node.index() > 0 && table.get(node.index() - 1).kind() == node.kind()) {
        likePredecessor.add(node.index());
      }
    }
    allCores = cores.clone();
    idle = withCores.copy();
  }

  /** Becomes a copy of another. */
  void reset(FreeResources other) {
    System.arraycopy(other.cores, 0, cores, 0, cores.length);
    System.arraycopy(other.memoryBytes, 0, memoryBytes, 0, cores.length);
    System.arraycopy(other.gpus, 0, gpus, 0, cores.length);
    withCores.retainAll(other.withCores).addAll(other.withCores);
    idle.retainAll(other.idle).addAll(other.idle);
  }

  /** The nodes that have a core free. It must not be changed. */
  NodeSet withCores() {
    return withCores;
  }

  long coresAmong(NodeSet among) {
    NodeSet roomy = among.copy().retainAll(withCores);
    NodeSet joined = joinedAmong(among);
    long sum = 0;
    int node = roomy.next(0);
    while (node >= 0) {
      int end = joined.nextAbsent(node + 1);
      sum += (long) (end - node) * cores[node];
      node = roomy.next(end);
    }
    return sum;
  }

  /** Lists what each of some nodes could give. Idle neighbours of one kind form a block. */
  void offers(NodeSet among, JobResources wanted, NodeBlocks offers) {
    offers.clear();
    NodeSet roomy = among.copy().retainAll(withCores);
    NodeSet joined = joinedAmong(among);
    int node = roomy.next(0);
    while (node >= 0) {
      int end = joined.nextAbsent(node + 1);
      NodeKind kind = kinds.get(kindNumbers[node]);
      offers.add(
          node,
          end - node,
          NodeFit.usableCores(kind, cores[node], memoryBytes[node], gpus[node], wanted));
      node = roomy.next(end);
    }
  }

  /** Those of some nodes that are in one block with their predecessor. */
  private NodeSet joinedAmong(NodeSet among) {
    return among.copy().retainAll(idle).followers().retainAll(likePredecessor);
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
    withCores.set(node, cores[node] > 0);
    idle.set(node, cores[node] == allCores[node]);
  }
}
