package org.intergrid.rma.jobs;

import java.util.BitSet;
import java.util.List;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.KindPlan;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.slurm.SlurmBook;
import org.jspecify.annotations.Nullable;

/**
 * A forecast of the queue at a site with nodes: each job that has no reservation gets its earliest
 * fit in a copy of the local plan, in queue order. Estimates go by kind, and confirmations by node.
 * It binds no scheduler, and holds until the plan next changes.
 */
public final class NodeForecast {
  /** Only so many of the jobs that have no reservation are placed on particular nodes. */
  private static final int PLACED_JOBS = 32;

  private final NodeBook nodes;
  private final List<? extends LocalScheduler.Job> waiting;
  private final @Nullable SlurmBook slurm;
  private final long repairedMs;
  private final List<NodeShare> down;
  private final long fromMs;

  NodeForecast(
      List<? extends LocalScheduler.Job> queue,
      CapacityBook capacity,
      NodeBook nodes,
      @Nullable SlurmBook slurm,
      long nowMs) {
    this.nodes = nodes;
    this.slurm = slurm;
    // As in WaitingPlan, jobs count on repairs, and none starts before something changes.
    repairedMs = capacity.repairedMs(nowMs);
    down = repairedMs > nowMs ? nodes.down() : List.of();
    fromMs =
        Math.min(capacity.localPlan().nextChange(nowMs), down.isEmpty() ? Times.NEVER : repairedMs);
    waiting =
        fromMs == Times.NEVER
            ? List.of()
            : queue.stream().filter(job -> job.reservedMs() == Times.NEVER).toList();
  }

  /** A new plan of what the local plan and the waiting jobs leave of each kind. */
  public KindPlan kindsLeft() {
    if (nodes.division().setsAside()) {
      return nodes.asideLeft();
    }
    KindPlan left = nodes.kindPlan().copy();
    left.add(down, repairedMs, Times.NEVER, 1);
    waiting.forEach(job -> left.plan(job.slots(), job.resources(), fromMs, job.estimateMs()));
    left.add(down, repairedMs, Times.NEVER, -1);
    return left;
  }

  /** Likewise, of each node. */
  public NodePlan nodesLeft() {
    NodePlan left = repaired();
    waiting.stream().limit(PLACED_JOBS).forEachOrdered(job -> place(job, left));
    left.take(down, repairedMs, Times.NEVER);
    return left;
  }

  /** When a job that has no reservation is expected to start, or NEVER if it is too far back. */
  long startOf(ActiveJob job) {
    int placed = Math.min(PLACED_JOBS, waiting.size());
    int ahead = 0;
    while (ahead < placed && !JoinedParts.partsOf(waiting.get(ahead)).contains(job)) {
      ahead++;
    }
    if (ahead == placed) {
      return Times.NEVER;
    }
    NodePlan left = repaired();
    waiting.subList(0, ahead).forEach(other -> place(other, left));
    return place(waiting.get(ahead), left);
  }

  private NodePlan repaired() {
    NodePlan plan = nodes.localPlan().copy();
    plan.giveBack(down, repairedMs, Times.NEVER);
    return plan;
  }

  private long place(LocalScheduler.Job job, NodePlan left) {
    BitSet among = slurm == null ? nodes.division().localNodes() : slurm.nodesOf(job.id());
    JobResources wanted = slurm == null ? job.resources() : slurm.resourcesOf(job);
    long startMs = left.earliestFit(job.slots(), wanted, among, fromMs, job.estimateMs());
    if (startMs != Times.NEVER) {
      long endMs = Times.plus(startMs, job.estimateMs());
      left.take(left.place(job.slots(), wanted, among, startMs, endMs), startMs, endMs);
    }
    return startMs;
  }
}
