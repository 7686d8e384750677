package org.intergrid.rma.slurm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmLimits;

/** What the running jobs under one limit take together. */
final class RunningTally {
  private final boolean countsNodes;
  private long jobs;
  private long cores;
  private long memoryBytes;
  private long gpus;
  private final Map<Integer, Integer> jobsByNode = new HashMap<>();

  RunningTally(SlurmLimits limits) {
    this(limits.hasNodes());
  }

  private RunningTally(boolean countsNodes) {
    this.countsNodes = countsNodes;
  }

  /** One like this, with no jobs. */
  RunningTally empty() {
    return new RunningTally(countsNodes);
  }

  /** Counts a job, or no longer if the sign is negative. With no shares, it adds no nodes. */
  void add(Amounts amounts, List<NodeShare> shares, int sign) {
    jobs += sign;
    cores += sign * amounts.cores();
    memoryBytes += sign * amounts.memoryBytes();
    gpus += sign * amounts.gpus();
    if (countsNodes) {
      for (NodeShare share : shares) {
        jobsByNode.merge(share.getNode(), sign, Integer::sum);
        jobsByNode.remove(share.getNode(), 0);
      }
    }
  }

  /** Whether one more job stays within the limits. With no shares, it may share all its nodes. */
  boolean allows(SlurmLimits limits, Amounts more, List<NodeShare> shares) {
    return (!limits.hasJobs() || jobs < limits.getJobs())
        && (!limits.hasCores() || more.cores() <= limits.getCores() - cores)
        && (!limits.hasMemoryBytes() || more.memoryBytes() <= limits.getMemoryBytes() - memoryBytes)
        && (!limits.hasGpus() || more.gpus() <= limits.getGpus() - gpus)
        && (!limits.hasNodes() || Math.max(more.nodes(), nodesWith(shares)) <= limits.getNodes());
  }

  private long nodesWith(List<NodeShare> shares) {
    return jobsByNode.size()
        + shares.stream().filter(share -> !jobsByNode.containsKey(share.getNode())).count();
  }
}
