package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SiteSettings;
import org.jspecify.annotations.Nullable;

/**
 * A forecast of the queue: each job that has no reservation gets its earliest fit in the local
 * plan, in queue order. It binds no scheduler.
 */
final class WaitingPlan {
  /** Only this many waiting jobs get a place ahead of the grid, which bounds the cost of a plan. */
  private static final int PLANNED_JOBS = 256;

  private final SiteSettings settings;
  private final CapacityBook capacity;
  private final JobBook jobs;

  WaitingPlan(SiteSettings settings, CapacityBook capacity, JobBook jobs) {
    this.settings = settings;
    this.capacity = capacity;
    this.jobs = jobs;
  }

  /** A copy of the local plan in which the waiting jobs have their places. */
  SlotProfile slotsLeft(long nowMs) {
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      return forecastOn(nodes, nowMs).kindsLeft().total(nowMs);
    }
    SlotProfile left = capacity.localPlan().copy();
    place(left, null, nowMs);
    return left;
  }

  NodeForecast forecastOn(NodeBook nodes, long nowMs) {
    return new NodeForecast(plannedWork(), capacity, nodes, jobs.slurm, nowMs);
  }

  /** The head of the queue, as far as the forecast goes. */
  List<ActiveJob> plannedJobs() {
    return jobs.queue.subList(0, Math.min(PLANNED_JOBS, jobs.queue.size()));
  }

  /**
   * Likewise, with each heterogeneous job as one. Else the grid could take the room that it needs
   * at once.
   */
  private List<? extends LocalScheduler.Job> plannedWork() {
    if (jobs.groups.isEmpty() || jobs.slurm != null) {
      return plannedJobs();
    }
    return plannedJobs().stream()
        .map(jobs.groups::withParts)
        .distinct()
        .map(
            parts -> parts.size() == 1 ? parts.get(0) : (LocalScheduler.Job) new JoinedParts(parts))
        .toList();
  }

  /** When a waiting job is expected to start, or NEVER if it is beyond the forecast. */
  long startOf(ActiveJob job, long nowMs) {
    if (job.reservedMs != Times.NEVER) {
      return job.reservedMs;
    }
    boolean beyond = jobs.queue.size() > PLANNED_JOBS && !plannedJobs().contains(job);
    NodeBook nodes = capacity.nodes();
    if (nodes != null && !beyond) {
      return forecastOn(nodes, nowMs).startOf(job);
    }
    return beyond ? Times.NEVER : place(capacity.localPlan().copy(), job, nowMs);
  }

  /** Places the waiting jobs up to the given one, and returns its start. With none, places all. */
  private long place(SlotProfile left, @Nullable ActiveJob last, long nowMs) {
    // A job that is too wide for what works now keeps its place beyond the repair. Otherwise each
    // failure would give the grid the whole horizon afresh.
    long repairedMs = capacity.repairedMs(nowMs);
    int down = repairedMs > nowMs ? settings.config().getSlots() - capacity.usable() : 0;
    if (down > 0) {
      left.add(repairedMs, Times.NEVER, down);
    }
    // A job that waits now waits at least until something changes. Placing it sooner would make the
    // plan slide with the clock, and no estimate would ever be confirmed.
    long fromMs = left.nextChange(nowMs);
    List<? extends LocalScheduler.Job> planned = fromMs == Times.NEVER ? List.of() : plannedWork();
    if (!jobs.groups.isEmpty()) {
      planned.forEach(job -> holdForLongest(job, left));
    }
    for (int i = 0; i < planned.size(); i++) {
      LocalScheduler.Job job = planned.get(i);
      if (job.reservedMs() == Times.NEVER) {
        long startMs = left.earliestFit(fromMs, job.estimateMs(), job.slots());
        if (last != null && JoinedParts.partsOf(job).contains(last)) {
          return startMs;
        }
        left.add(startMs, Times.plus(startMs, job.estimateMs()), -job.slots());
      }
    }
    if (down > 0) {
      left.add(repairedMs, Times.NEVER, -down);
    }
    return Times.NEVER;
  }

  /**
   * Its scheduler keeps a group's reservation only while all its slots are free for its longest
   * part.
   */
  private static void holdForLongest(LocalScheduler.Job job, SlotProfile left) {
    long startMs = job.reservedMs();
    if (startMs != Times.NEVER) {
      for (LocalScheduler.Job part : JoinedParts.partsOf(job)) {
        left.add(
            Times.plus(startMs, part.estimateMs()),
            Times.plus(startMs, job.estimateMs()),
            -part.slots());
      }
    }
  }
}
