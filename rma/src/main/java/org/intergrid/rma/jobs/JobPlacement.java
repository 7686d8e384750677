package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.rma.site.NodeBook;

/** Finds nodes for waiting jobs in a site's local plan. It records nothing. */
final class JobPlacement {
  private final NodeBook nodes;

  JobPlacement(NodeBook nodes) {
    this.nodes = nodes;
  }

  NodeBook nodes() {
    return nodes;
  }

  /** The first start with a place, from one at which the count of slots has room, or NEVER. */
  long earliestFrom(LocalScheduler.Job job, long fromMs) {
    long heldMs = fromMs <= job.reservedMs() ? job.reservedMs() : Times.NEVER;
    return fromMs == heldMs
        ? heldMs
        : Math.min(
            heldMs,
            without(job)
                .earliestBefore(
                    job.slots(),
                    job.resources(),
                    nodes.division().localNodes(),
                    fromMs,
                    job.estimateMs(),
                    heldMs));
  }

  /**
   * Where a job would go at a time, or nothing. It keeps the nodes that it has reserved for then.
   */
  List<NodeShare> at(LocalScheduler.Job job, long startMs) {
    return startMs == job.reservedMs()
        ? job.shares()
        : without(job)
            .place(
                job.slots(),
                job.resources(),
                nodes.division().localNodes(),
                startMs,
                Times.plus(startMs, job.estimateMs()));
  }

  boolean allows(LocalScheduler.Job job, long startMs, List<NodeShare> shares) {
    return nodes.table().satisfies(shares, job.slots(), job.resources())
        && (nodes.division().allowsLocalJob(shares) || shares.equals(job.shares()))
        && without(job).fits(shares, startMs, Times.plus(startMs, job.estimateMs()));
  }

  /** The plan as if the job had no reservation. It must not be changed. */
  private NodePlan without(LocalScheduler.Job job) {
    if (job.reservedMs() == Times.NEVER) {
      return nodes.localPlan();
    }
    NodePlan plan = nodes.localPlan().copy();
    plan.giveBack(job.shares(), job.reservedMs(), Times.plus(job.reservedMs(), job.estimateMs()));
    return plan;
  }
}
