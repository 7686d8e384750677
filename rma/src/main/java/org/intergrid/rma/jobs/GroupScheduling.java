package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Calls a scheduler while heterogeneous jobs wait at a site that has one pool of slots. */
final class GroupScheduling {
  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final JobBook jobs;

  GroupScheduling(
      SiteSettings settings, SitePolicies policies, CapacityBook capacity, JobBook jobs) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.jobs = jobs;
  }

  boolean applies() {
    return !jobs.groups.isEmpty()
        && settings.config().getNodesCount() == 0
        && policies.partitioning() == null;
  }

  /** Whether the queue needs another look in a moment, in case a part never comes. */
  boolean awaitsParts(long nowMs) {
    return applies() && jobs.groups.anyArriving(nowMs);
  }

  /** Returns the parts to reject, if this one completes a group that is wider than the site. */
  List<ActiveJob> onArrival(ActiveJob job, LocalScheduler.Site site) {
    List<ActiveJob> parts = jobs.groups.waitingWith(job);
    if (!WaitingGroups.isArriving(parts, site.nowMs())
        && WaitingGroups.slots(parts) > policies.localSlots()) {
      return parts;
    }
    GroupedView view = grouped(site);
    LocalScheduler.Job shown = view.shownAs(job);
    if (shown != null) {
      policies.scheduler().onArrival(shown, view);
    }
    return List.of();
  }

  void onChange(LocalScheduler.Site site) {
    policies.scheduler().onChange(grouped(site));
  }

  private GroupedView grouped(LocalScheduler.Site site) {
    return new GroupedView(site, jobs, capacity.localPlan(), policies.localSlots());
  }
}
