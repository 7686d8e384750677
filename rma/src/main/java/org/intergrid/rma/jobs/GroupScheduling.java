package org.intergrid.rma.jobs;

import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.SitePolicies;

/**
 * Calls a scheduler while heterogeneous jobs wait, unless it is Slurm's or the slots are divided.
 */
final class GroupScheduling {
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final JobBook jobs;

  GroupScheduling(SitePolicies policies, CapacityBook capacity, JobBook jobs) {
    this.policies = policies;
    this.capacity = capacity;
    this.jobs = jobs;
  }

  boolean applies() {
    return !jobs.groups.isEmpty() && jobs.slurm == null && policies.partitioning() == null;
  }

  void onArrival(ActiveJob job, LocalScheduler.Site site) {
    GroupedQueue queue = new GroupedQueue(jobs, site.nowMs());
    LocalScheduler.Job shown = queue.shownAs(job);
    if (shown != null) {
      policies.scheduler().onArrival(shown, grouped(site, queue));
    }
  }

  void onChange(LocalScheduler.Site site) {
    policies.scheduler().onChange(grouped(site, new GroupedQueue(jobs, site.nowMs())));
  }

  private LocalScheduler.Site grouped(LocalScheduler.Site site, GroupedQueue queue) {
    return capacity.nodes() == null
        ? new GroupedView(site, queue, capacity.localPlan())
        : new GroupedNodesView(site, queue);
  }
}
