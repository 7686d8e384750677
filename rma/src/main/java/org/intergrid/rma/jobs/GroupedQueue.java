package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.policy.LocalScheduler;
import org.jspecify.annotations.Nullable;

/** The queue during one decision, with each heterogeneous job in the place of its first part. */
final class GroupedQueue {
  final List<LocalScheduler.Job> jobs = new ArrayList<>();
  final List<JoinedParts> groups = new ArrayList<>();
  private final Map<ActiveJob, LocalScheduler.Job> groupOf = new IdentityHashMap<>();

  GroupedQueue(JobBook book, long nowMs) {
    for (ActiveJob job : book.queue) {
      if (groupOf.containsKey(job)) {
        continue;
      }
      List<ActiveJob> parts = book.groups.waitingWith(job);
      if (WaitingGroups.isArriving(parts, nowMs)) {
        continue;
      }
      if (parts.size() < 2) {
        jobs.add(job);
      } else {
        JoinedParts group = new JoinedParts(parts);
        parts.forEach(part -> groupOf.put(part, group));
        jobs.add(group);
        groups.add(group);
      }
    }
  }

  /** What the scheduler knows a job as, or null while other parts are still to come. */
  LocalScheduler.@Nullable Job shownAs(ActiveJob job) {
    return groupOf.getOrDefault(job, jobs.contains(job) ? job : null);
  }
}
