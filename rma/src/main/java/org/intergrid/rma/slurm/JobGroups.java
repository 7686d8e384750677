package org.intergrid.rma.slurm;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;

/** When a heterogeneous group is ready to be scheduled. */
final class JobGroups {
  /** A group may have lost a job to a filter or a rejection, so it waits for them only so long. */
  private static final long GATHERING_MS = Times.MINUTE;

  private JobGroups() {}

  /** The waiting jobs of a request's group, or none while it still waits for some to arrive. */
  static List<PartitionRequest> ready(SlurmBook book, PartitionRequest member, long nowMs) {
    List<PartitionRequest> group =
        book.groups.getOrDefault(member.job.batch().getGroup(), List.of());
    return !group.isEmpty() && readyMs(group) <= nowMs ? group : List.of();
  }

  /** When the next group stops waiting for its jobs, or NEVER. */
  static long nextReadyMs(SlurmBook book, long nowMs) {
    long nextMs = Times.NEVER;
    for (List<PartitionRequest> group : book.groups.values()) {
      nextMs = readyMs(group) > nowMs ? Math.min(nextMs, readyMs(group)) : nextMs;
    }
    return nextMs;
  }

  /** Rejects the groups whose jobs could each start, but never all together. */
  static void rejectImpossible(SlurmBook book, SlurmSite site) {
    for (List<PartitionRequest> group : List.copyOf(book.groups.values())) {
      String refusal = book.check.refusal(group);
      if (refusal != null) {
        List.copyOf(group)
            .forEach(member -> site.reject(member.job, "with the rest of its group, " + refusal));
      }
    }
  }

  private static long readyMs(List<PartitionRequest> group) {
    LocalScheduler.Job first = group.get(0).job;
    return first.submitMs() + (group.size() >= first.batch().getGroupSize() ? 0 : GATHERING_MS);
  }
}
