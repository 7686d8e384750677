package org.intergrid.rma.slurm;

import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmQos;

/** A job in one of its partitions. A job that names several stands in the queue once for each. */
final class PartitionRequest {
  /** By tier, then priority, then submission. */
  static final Comparator<PartitionRequest> QUEUE_ORDER =
      (a, b) -> {
        if (a.tier != b.tier) {
          return Integer.compare(b.tier, a.tier);
        } else if (a.priority != b.priority) {
          return Long.compare(b.priority, a.priority);
        }
        return a.number != b.number
            ? Long.compare(a.number, b.number)
            : Integer.compare(a.partition.index(), b.partition.index());
      };

  final LocalScheduler.Job job;
  final NodePartition partition;
  final Association user;
  final SlurmQos qos;
  final JobLimits limits;
  final JobResources wanted;
  final Amounts least;

  /** The partition's nodes that have what the job asks for. */
  final NodeSet nodes;

  /** It needs at least so many, even of the largest. */
  final int fewestNodes;

  final int maxNodes;

  private final long number;
  private final int tier;

  /** The terms of its priority that never change. */
  double fixedPriority;

  /** As of the last refresh. */
  long priority;

  boolean waiting = true;

  PartitionRequest(
      LocalScheduler.Job job,
      long number,
      NodePartition partition,
      Association user,
      SlurmQos qos,
      JobLimits limits,
      NodeTable table) {
    this.job = job;
    this.number = number;
    this.partition = partition;
    this.user = user;
    this.qos = qos;
    this.limits = limits;
    tier = partition.settings().getTier();
    wanted = partition.resourcesOf(job.resources());
    least = Amounts.least(job.slots(), wanted);
    nodes = NodeSet.of(table.eligible(wanted), table.size()).retainAll(partition.nodes());
    long most = limits.perJob().hasNodes() ? limits.perJob().getNodes() : Integer.MAX_VALUE;
    if (partition.settings().hasMaxNodes() && !has(SlurmQos.Flag.PARTITION_MAX_NODES)) {
      most = Math.min(most, partition.settings().getMaxNodes());
    }
    maxNodes = (int) most;
    int largest = 1;
    for (NodeKind kind : table.kinds()) {
      largest = Math.max(largest, NodeFit.mostCores(kind, wanted));
    }
    fewestNodes = (int) Math.max(least.nodes(), (job.slots() - 1) / largest + 1);
  }

  long number() {
    return number;
  }

  boolean has(SlurmQos.Flag flag) {
    return qos.getFlagsCount() > 0 && qos.getFlagsList().contains(flag);
  }

  GroupArrival group() {
    return new GroupArrival(job.batch().getGroup(), job.submitMs());
  }

  boolean isInGroup() {
    return job.batch().getGroupSize() > 1;
  }

  /** Whether it is passed over for a limit, wherever it would be put. */
  boolean isAtLimit() {
    return !limits.allow(least, List.of());
  }

  boolean mayTake(List<NodeShare> shares) {
    Amounts amounts = Amounts.of(shares);
    return limits.allowsOneJobOf(amounts) && limits.allow(amounts, shares);
  }

  long endMs(long startMs) {
    return Times.plus(startMs, job.estimateMs());
  }
}
