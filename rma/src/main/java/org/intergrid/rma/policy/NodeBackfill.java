package org.intergrid.rma.policy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.policy.LocalScheduler.Job;
import org.intergrid.protocol.policy.LocalScheduler.Site;
import org.intergrid.protocol.policy.LocalScheduler.SiteNodes;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

/** Starts the jobs of a backlog that have a place on the nodes now. */
final class NodeBackfill {
  /** So many of the jobs that found no place are remembered, to rule out others like them. */
  private static final int REMEMBERED = 32;

  private NodeBackfill() {}

  /** Goes through the queue from a place in it, and takes what it starts out of the plan. */
  static void startWhatFits(Site site, SiteNodes nodes, NodePlan plan, int from) {
    List<? extends Job> queue = site.queue();
    long nowMs = site.nowMs();
    int freeNow = site.free().at(nowMs);
    BitSet open = plan.withFreeCores(nowMs);
    List<Job> unplaced = new ArrayList<>();
    int at = from;
    while (at < queue.size() && freeNow > 0) {
      Job job = queue.get(at);
      if (job.slots() > freeNow || asksNoLessThanOne(job, unplaced)) {
        at++;
        continue;
      }
      long endMs = Times.plus(nowMs, job.estimateMs());
      List<NodeShare> shares = plan.place(job.slots(), job.resources(), open, nowMs, endMs);
      if (shares.isEmpty()) {
        unplaced.removeIf(other -> asksNoLess(other, job));
        if (unplaced.size() < REMEMBERED) {
          unplaced.add(job);
        }
        at++;
      } else {
        nodes.start(job, shares);
        plan.take(shares, nowMs, endMs);
        freeNow -= job.slots();
      }
    }
  }

  private static boolean asksNoLessThanOne(Job job, List<Job> others) {
    for (Job other : others) {
      if (asksNoLess(job, other)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a job can have no place where another has none. */
  private static boolean asksNoLess(Job job, Job other) {
    if (job.slots() < other.slots() || job.estimateMs() < other.estimateMs()) {
      return false;
    }
    JobResources more = job.resources();
    JobResources less = other.resources();
    return (less.getNodes() == 0
            || NodeFit.nodeCount(job.slots(), more) == NodeFit.nodeCount(other.slots(), less))
        && more.getGpusPerNode() >= less.getGpusPerNode()
        && more.getMemoryPerNodeBytes() >= less.getMemoryPerNodeBytes()
        && more.getMemoryPerCoreBytes() >= less.getMemoryPerCoreBytes()
        && (more.getExclusive() || !less.getExclusive())
        && (less.getFeaturesCount() == 0
            || more.getFeaturesList().containsAll(less.getFeaturesList()));
  }
}
