package org.intergrid.rma.slurm;

import java.util.List;
import org.intergrid.protocol.wire.NodeShare;

/** What one piece of work takes of each of its nodes, and until when at the latest. */
final class Footprint {
  final long startMs;
  final long endMs;
  final int[] nodes;
  final int[] cores;
  final long[] memoryBytes;
  final int[] gpus;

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
  }
}
