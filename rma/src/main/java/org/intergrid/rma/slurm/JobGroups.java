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
    List<PartitionRequest> group = book.groups.getOrDefault(member.group(), List.of());
    return !group.isEmpty() && readyMs(group) <= nowMs ? group : List.of();
  }

  /** Like {@link #ready}, but also none while its jobs together are at a limit. */
  static List<PartitionRequest> eligible(SlurmBook book, PartitionRequest member, long nowMs) {
    List<PartitionRequest> group = ready(book, member, nowMs);
    int allowed = 0;
    while (allowed < group.size() && !group.get(allowed).isAtLimit()) {
      PartitionRequest next = group.get(allowed++);
      next.limits.countUnplaced(next.least, 1);
    }
    // The tallies are the book's, which only events may change.
    group.subList(0, allowed).forEach(counted -> counted.limits.countUnplaced(counted.least, -1));
    return allowed == group.size() ? group : List.of();
  }

  /** Whether a pass goes by a request, for a limit or for its group, without using up any depth. */
  static boolean isPassedOver(SlurmBook book, PartitionRequest request, long nowMs) {
    return request.isInGroup() ? eligible(book, request, nowMs).isEmpty() : request.isAtLimit();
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
