package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;

/**
 * Shows a scheduler the parts of each heterogeneous job as one job, as wide as all and as long as
 * the longest, so that they start together under any policy.
 */
final class GroupedView implements LocalScheduler.Site {
  private final LocalScheduler.Site site;

  /** The site's plan, in which a reserved group holds all its slots for its longest estimate. */
  private final SlotProfile free;

  private final List<LocalScheduler.Job> queue;

  GroupedView(LocalScheduler.Site site, GroupedQueue grouped, SlotProfile free) {
    this.site = site;
    this.free = free.copy();
    queue = grouped.jobs;
    for (JoinedParts group : grouped.groups) {
      group.parts().forEach(part -> plan(part, part.reservedMs, 1));
      plan(group, group.reservedMs(), -1);
    }
  }

  @Override
  public long nowMs() {
    return site.nowMs();
  }

  @Override
  public List<? extends LocalScheduler.Job> queue() {
    return queue;
  }

  @Override
  public boolean isFirstCome() {
    return site.isFirstCome();
  }

  @Override
  public Availability free() {
    return free;
  }

  @Override
  public long earliestStart(LocalScheduler.Job job) {
    plan(job, job.reservedMs(), 1);
    long startMs = free.earliestFit(nowMs(), job.estimateMs(), job.slots());
    plan(job, job.reservedMs(), -1);
    return Math.min(startMs, job.reservedMs());
  }

  @Override
  public void start(LocalScheduler.Job job) {
    reserve(job, Times.NEVER);
    for (LocalScheduler.Job part : JoinedParts.partsOf(job)) {
      site.start(part);
      plan(part, nowMs(), -1);
    }
    queue.remove(job);
  }

  @Override
  public void reserve(LocalScheduler.Job job, long startMs) {
    if (job.reservedMs() != startMs) {
      plan(job, job.reservedMs(), 1);
      if (job instanceof JoinedParts group) {
        group.parts().forEach(part -> site.reserve(part, Times.NEVER));
      }
      JoinedParts.partsOf(job).forEach(part -> site.reserve(part, startMs));
      plan(job, startMs, -1);
    }
  }

  private void plan(LocalScheduler.Job job, long startMs, int sign) {
    if (startMs != Times.NEVER) {
      free.add(startMs, Times.plus(startMs, job.estimateMs()), sign * job.slots());
    }
  }
}
