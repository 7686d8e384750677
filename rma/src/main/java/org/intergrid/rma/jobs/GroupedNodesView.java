package org.intergrid.rma.jobs;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.intergrid.protocol.nodes.GroupShares;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;

/**
 * Like {@link GroupedView}, at a site with nodes. A group's resources list its parts, so a
 * scheduler that asks a plan for a place gets one for them all.
 */
final class GroupedNodesView implements LocalScheduler.Site, LocalScheduler.SiteNodes {
  private final LocalScheduler.Site site;
  private final LocalScheduler.SiteNodes nodes;
  private final GroupedQueue queue;

  GroupedNodesView(LocalScheduler.Site site, GroupedQueue queue) {
    this.site = site;
    this.queue = queue;
    nodes = site.nodes().orElseThrow();
  }

  @Override
  public long nowMs() {
    return site.nowMs();
  }

  @Override
  public List<? extends LocalScheduler.Job> queue() {
    return queue.jobs;
  }

  @Override
  public boolean isFirstCome() {
    return site.isFirstCome();
  }

  @Override
  public Availability free() {
    return site.free();
  }

  @Override
  public Optional<LocalScheduler.SiteNodes> nodes() {
    return Optional.of(this);
  }

  @Override
  public NodeTable table() {
    return nodes.table();
  }

  @Override
  public List<NodeAllocation> allocations() {
    return nodes.allocations();
  }

  /** A scheduler takes a reserved group to hold all its nodes for its longest estimate. */
  @Override
  public NodePlan plan() {
    NodePlan plan = nodes.plan();
    for (JoinedParts group : queue.groups) {
      long startMs = group.reservedMs();
      if (startMs != Times.NEVER) {
        group
            .parts()
            .forEach(part -> plan.take(part.shares, endMs(part, startMs), endMs(group, startMs)));
      }
    }
    return plan;
  }

  @Override
  public long earliestStart(LocalScheduler.Job job) {
    return job instanceof JoinedParts group
        ? Math.min(
            group.reservedMs(),
            without(group)
                .earliestBefore(
                    group.slots(),
                    group.resources(),
                    null,
                    nowMs(),
                    group.estimateMs(),
                    group.reservedMs()))
        : site.earliestStart(job);
  }

  @Override
  public boolean fitsNow(LocalScheduler.Job job) {
    return job instanceof JoinedParts group ? !placed(group, nowMs()).isEmpty() : site.fitsNow(job);
  }

  @Override
  public void start(LocalScheduler.Job job) {
    if (job instanceof JoinedParts group) {
      start(group, placed(group, nowMs()));
    } else {
      site.start(job);
      queue.jobs.remove(job);
    }
  }

  @Override
  public void start(LocalScheduler.Job job, List<NodeShare> shares) {
    if (job instanceof JoinedParts group) {
      forEachPart(group, shares, nodes::start);
    } else {
      nodes.start(job, shares);
    }
    queue.jobs.remove(job);
  }

  @Override
  public void reserve(LocalScheduler.Job job, long startMs) {
    if (job instanceof JoinedParts group && startMs != Times.NEVER) {
      reserve(group, startMs, placed(group, startMs));
    } else {
      JoinedParts.partsOf(job).forEach(part -> site.reserve(part, startMs));
    }
  }

  @Override
  public void reserve(LocalScheduler.Job job, long startMs, List<NodeShare> shares) {
    if (!(job instanceof JoinedParts group)) {
      nodes.reserve(job, startMs, shares);
    } else if (startMs != group.reservedMs() || !shares.equals(group.shares())) {
      forEachPart(group, shares, (part, own) -> nodes.reserve(part, startMs, own));
    }
  }

  /** One part may be moving to another's nodes, so all give up their reservations first. */
  private void forEachPart(
      JoinedParts group, List<NodeShare> shares, BiConsumer<ActiveJob, List<NodeShare>> action) {
    group.parts().forEach(part -> site.reserve(part, Times.NEVER));
    for (int at = 0; at < group.parts().size(); at++) {
      action.accept(group.parts().get(at), GroupShares.ofPart(shares, at));
    }
  }

  private List<NodeShare> placed(JoinedParts group, long startMs) {
    return startMs == group.reservedMs()
        ? group.shares()
        : without(group)
            .place(group.slots(), group.resources(), null, startMs, endMs(group, startMs));
  }

  private NodePlan without(JoinedParts group) {
    NodePlan plan = nodes.plan();
    group
        .parts()
        .forEach(part -> plan.giveBack(part.shares, part.reservedMs, endMs(part, part.reservedMs)));
    return plan;
  }

  private static long endMs(LocalScheduler.Job job, long startMs) {
    return Times.plus(startMs, job.estimateMs());
  }
}
