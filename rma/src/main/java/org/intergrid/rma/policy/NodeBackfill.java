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
import org.jspecify.annotations.Nullable;

/** Starts the jobs of a backlog that have a place on the nodes now. */
final class NodeBackfill {
  /** So many of the jobs that found no place are remembered, to rule out others like them. */
  private static final int REMEMBERED = 32;

  private final Site site;
  private final SiteNodes nodes;
  private final long nowMs;
  private final NodePlan plan;
  private final BitSet open;

  /** A job that has no reservation and must not be delayed. Null once the plan has its nodes. */
  private @Nullable Job head;

  private final long headStartMs;

  NodeBackfill(Site site, SiteNodes nodes, @Nullable Job head) {
    this.site = site;
    this.nodes = nodes;
    this.head = head;
    nowMs = site.nowMs();
    plan = nodes.plan();
    open = plan.withFreeCores(nowMs);
    headStartMs = head == null ? Times.NEVER : site.earliestStart(head);
  }

  /** Goes through the queue from a place in it. */
  void startWhatFits(int from) {
    List<? extends Job> queue = site.queue();
    int freeNow = site.free().at(nowMs);
    int spare = head == null ? Integer.MAX_VALUE : site.free().at(headStartMs) - head.slots();
    List<Job> unplaced = new ArrayList<>();
    int at = from;
    while (at < queue.size() && freeNow > 0) {
      Job job = queue.get(at);
      long endMs = Times.plus(nowMs, job.estimateMs());
      // Most of a backlog is ruled out by its count of slots.
      if (job.slots() > freeNow
          || (endMs > headStartMs && job.slots() > spare)
          || asksNoLessThanOne(job, unplaced)) {
        at++;
        continue;
      }
      List<NodeShare> shares = place(job, endMs);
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

  private List<NodeShare> place(Job job, long endMs) {
    List<NodeShare> shares = plan.place(job.slots(), job.resources(), open, nowMs, endMs);
    if (head == null || shares.isEmpty() || endMs <= headStartMs) {
      return shares;
    }
    keepNodesFor(head);
    head = null;
    return plan.place(job.slots(), job.resources(), open, nowMs, endMs);
  }

  /** Only nodes that are open now can be taken from the head, and it may do without them. */
  private void keepNodesFor(Job job) {
    BitSet full = new BitSet();
    full.set(0, nodes.table().size());
    full.andNot(open);
    if (plan.earliestBefore(
            job.slots(), job.resources(), full, headStartMs, job.estimateMs(), headStartMs + 1)
        != headStartMs) {
      long endMs = Times.plus(headStartMs, job.estimateMs());
      List<NodeShare> shares = plan.place(job.slots(), job.resources(), null, headStartMs, endMs);
      plan.take(
          shares.stream().filter(share -> open.get(share.getNode())).toList(), headStartMs, endMs);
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
    return NodeFit.fitsByCores(more)
        && NodeFit.fitsByCores(less)
        && (more.getAllMemory() || !less.getAllMemory())
        && (less.getNodes() == 0
            || NodeFit.nodeCount(job.slots(), more) == NodeFit.nodeCount(other.slots(), less))
        && more.getGpusPerNode() >= less.getGpusPerNode()
        && more.getMemoryPerNodeBytes() >= less.getMemoryPerNodeBytes()
        && more.getMemoryPerCoreBytes() >= less.getMemoryPerCoreBytes()
        && (more.getExclusive() || !less.getExclusive())
        && (less.getFeaturesCount() == 0
            || more.getFeaturesList().containsAll(less.getFeaturesList()));
  }
}
