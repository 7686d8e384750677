package org.intergrid.rma.slurm;

import java.util.List;
import java.util.stream.DoubleStream;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmWeights;

/** How much one job takes, as limits, billing and priority count it. */
record Amounts(long cores, long memoryBytes, long gpus, long nodes) {
  private static final double GIB = 1L << 30;

  /** The least that a job can take, wherever it is put. */
  static Amounts least(int slots, JobResources wanted) {
    long nodes = Math.max(1, NodeFit.nodeCount(slots, wanted));
    double memoryBytes =
        (double) nodes * wanted.getMemoryPerNodeBytes()
            + (double) slots * wanted.getMemoryPerCoreBytes();
    return new Amounts(
        slots,
        Math.max((long) memoryBytes, wanted.getTotalMemoryBytes()),
        Math.max(nodes * wanted.getGpusPerNode(), wanted.getTotalGpus()),
        nodes);
  }

  static Amounts of(List<NodeShare> shares) {
    long cores = 0;
    long memoryBytes = 0;
    long gpus = 0;
    for (NodeShare share : shares) {
      cores += share.getCores();
      memoryBytes += share.getMemoryBytes();
      gpus += share.getGpus();
    }
    return new Amounts(cores, memoryBytes, gpus, shares.size());
  }

  /** The weighted sum, or else its largest term. */
  double billed(SlurmWeights weights, boolean largest) {
    DoubleStream terms =
        DoubleStream.of(
            cores * weights.getCores(),
            memoryBytes / GIB * weights.getMemory(),
            gpus * weights.getGpus(),
            nodes * weights.getNodes());
    return terms.reduce(0, largest ? Math::max : Double::sum);
  }
}
