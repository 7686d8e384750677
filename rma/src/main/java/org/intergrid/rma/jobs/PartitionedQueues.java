package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.PartitionSizes;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Runs the scheduler on each partition of a divided site, and finds what is left for the grid. */
final class PartitionedQueues {
  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final JobBook jobs;

  PartitionedQueues(
      SiteSettings settings, SitePolicies policies, CapacityBook capacity, JobBook jobs) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.jobs = jobs;
  }

  void onArrival(ActiveJob job, Partitioning partitioning, LocalScheduler.Site site) {
    PartitionSizes sizes = new PartitionSizes(partitioning, capacity.usable());
    int partition = sizes.partitionFor(job.estimateMs());
    policies.scheduler().onArrival(job, view(sizes, partition, queue(sizes, partition), site));
    breakDeadlock(site);
  }

  void onChange(Partitioning partitioning, LocalScheduler.Site site) {
    PartitionSizes sizes = new PartitionSizes(partitioning, capacity.usable());
    int waiting;
    // A start changes the forecast, and may bring a job to the head of its queue.
    do {
      waiting = jobs.queue.size();
      for (int partition = 0; partition < sizes.grid(); partition++) {
        List<ActiveJob> queue = queue(sizes, partition);
        if (!queue.isEmpty()) {
          policies.scheduler().onChange(view(sizes, partition, queue, site));
        }
      }
    } while (jobs.queue.size() < waiting);
    breakDeadlock(site);
  }

  /** Schedulers that pass over their heads could each wait for the slots kept for the other's. */
  private void breakDeadlock(LocalScheduler.Site site) {
    if (!jobs.queue.isEmpty()
        && capacity.free().min(site.nowMs(), Times.NEVER) >= capacity.usable()) {
      policies.scheduler().onChange(site);
    }
  }

  private List<ActiveJob> queue(PartitionSizes sizes, int partition) {
    List<ActiveJob> queue = new ArrayList<>();
    for (ActiveJob job : jobs.queue) {
      if (sizes.partitionFor(job.estimateMs()) == partition) {
        queue.add(job);
      }
    }
    return queue;
  }

  private PartitionView view(
      PartitionSizes sizes, int partition, List<ActiveJob> queue, LocalScheduler.Site site) {
    PartitionPlan plan = new PartitionPlan(sizes, capacity, jobs, site.nowMs());
    if (queue.size() < jobs.queue.size()) {
      plan.forecast(jobs.queue, site.nowMs());
      plan.forget(partition);
    }
    return new PartitionView(
        settings.config().getName(), site, queue, plan, partition, sizes.slots(partition));
  }

  /** What the grid has left of its own partition, and what the others would lend it. */
  SlotProfile leftForGrid(Partitioning partitioning, long nowMs) {
    PartitionSizes sizes = new PartitionSizes(partitioning, capacity.usable());
    PartitionPlan plan = new PartitionPlan(sizes, capacity, jobs, nowMs);
    // As at any site, a job that is too wide for what works keeps its place beyond the repair, and
    // none is placed before something changes.
    long repairedMs = capacity.repairedMs(nowMs);
    int down = repairedMs > nowMs ? settings.config().getSlots() - capacity.usable() : 0;
    plan.addFrom(repairedMs, down);
    long fromMs = plan.left().nextChange(nowMs);
    if (fromMs != Times.NEVER) {
      plan.forecast(jobs.queue, fromMs);
    }
    plan.addFrom(repairedMs, -down);
    // A hold that is there already stands, even if its lender has since stopped lending.
    return SlotProfile.combine(
        plan.room(sizes.grid()),
        plan.left(),
        nowMs,
        (room, all) -> Math.max(room, Math.min(0, all)));
  }
}
