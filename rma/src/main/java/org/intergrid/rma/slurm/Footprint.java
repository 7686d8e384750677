package org.intergrid.rma.slurm;

import java.util.List;
import org.intergrid.protocol.wire.NodeShare;
import org.jspecify.annotations.Nullable;

/** What one piece of work takes of each of its nodes, and until when at the latest. */
final class Footprint {
  private static final int FEW_NODES = 8;

  final long startMs;
  final long endMs;
  final int[] nodes;
  final int[] cores;
  final long[] memoryBytes;
  final int[] gpus;

  /** Null for work on so few nodes that it is quicker to go through them. */
  private final @Nullable NodeSet nodeSet;

  private final int mostCores;

  Footprint(List<NodeShare> shares, long startMs, long endMs) {
    this.startMs = startMs;
    this.endMs = endMs;
    nodes = new int[shares.size()];
    cores = new int[nodes.length];
    memoryBytes = new long[nodes.length];
    gpus = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      NodeShare share = shares.get(i);
      nodes[i] = share.getNode();
      cores[i] = share.getCores();
      memoryBytes[i] = share.getMemoryBytes();
      gpus[i] = share.getGpus();
    }
    int most = 0;
    for (int each : cores) {
      most = Math.max(most, each);
    }
    mostCores = most;
    nodeSet = nodes.length <= FEW_NODES ? null : NodeSet.of(nodes);
  }

  /** At least as many cores as it has on some nodes, and zero only if it has none. */
  long mostCoresAmong(NodeSet among) {
    if (nodeSet != null) {
      return (long) mostCores * nodeSet.countAmong(among);
    }
    long sum = 0;
    for (int i = 0; i < nodes.length; i++) {
      sum += among.has(nodes[i]) ? cores[i] : 0;
    }
    return sum;
  }
}
