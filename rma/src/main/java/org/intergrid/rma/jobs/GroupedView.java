package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * Shows a scheduler the parts of each heterogeneous job as one job, as wide as all and as long as
 * the longest, so that they start together under any policy.
 */
final class GroupedView implements LocalScheduler.Site {
  private record JoinedParts(List<ActiveJob> parts) implements LocalScheduler.Job {
    @Override
    public String id() {
      return parts.get(0).id();
    }

    @Override
    public String user() {
      return parts.get(0).user();
    }

    @Override
    public int slots() {
      return parts.stream().mapToInt(ActiveJob::slots).sum();
    }

    @Override
    public long estimateMs() {
      return parts.stream().mapToLong(ActiveJob::estimateMs).max().orElseThrow();
    }

    @Override
    public long submitMs() {
      return parts.get(0).submitMs;
    }

    @Override
    public long reservedMs() {
      return parts.get(0).reservedMs;
    }
  }

  private final LocalScheduler.Site site;

  /** The site's plan, in which a reserved group holds all its slots for its longest estimate. */
  private final SlotProfile free;

  private final List<LocalScheduler.Job> queue = new ArrayList<>();
  private final Map<ActiveJob, LocalScheduler.Job> groupOf = new IdentityHashMap<>();

  GroupedView(LocalScheduler.Site site, JobBook jobs, SlotProfile free, int localSlots) {
    this.site = site;
    this.free = free.copy();
    for (ActiveJob job : jobs.queue) {
      if (groupOf.containsKey(job)) {
        continue;
      }
      List<ActiveJob> parts = jobs.groups.waitingWith(job);
      if (WaitingGroups.isArriving(parts, site.nowMs())) {
        continue;
      }
      // A group that the site has become too small for would block the queue for ever.
      if (parts.size() < 2 || WaitingGroups.slots(parts) > localSlots) {
        queue.add(job);
      } else {
        JoinedParts group = new JoinedParts(parts);
        parts.forEach(part -> groupOf.put(part, group));
        queue.add(group);
        parts.forEach(part -> plan(part, part.reservedMs, 1));
        plan(group, group.reservedMs(), -1);
      }
    }
  }

  /** What the scheduler knows a job as, or null while other parts are still to come. */
  LocalScheduler.@Nullable Job shownAs(ActiveJob job) {
    return groupOf.getOrDefault(job, queue.contains(job) ? job : null);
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
    return startMs;
  }

  @Override
  public void start(LocalScheduler.Job job) {
    reserve(job, Times.NEVER);
    for (LocalScheduler.Job part : partsOf(job)) {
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
      partsOf(job).forEach(part -> site.reserve(part, startMs));
      plan(job, startMs, -1);
    }
  }

  private static List<? extends LocalScheduler.Job> partsOf(LocalScheduler.Job job) {
    return job instanceof JoinedParts group ? group.parts() : List.of(job);
  }

  private void plan(LocalScheduler.Job job, long startMs, int sign) {
    if (startMs != Times.NEVER) {
      free.add(startMs, Times.plus(startMs, job.estimateMs()), sign * job.slots());
    }
  }
}
