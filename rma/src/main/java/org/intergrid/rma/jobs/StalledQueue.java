package org.intergrid.rma.jobs;

import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;

/**
 * Stops a run whose scheduler leaves jobs waiting at an idle site. A site renews its assertions for
 * as long as the run lasts, so the host would never find that nothing is due.
 */
final class StalledQueue {
  /** A scheduler may hold jobs back until more come, and a log may have long gaps. */
  private static final long PATIENCE_MS = 365 * Times.DAY;

  private StalledQueue() {}

  static void check(String site, JobBook jobs, Availability free, int localSlots, long nowMs) {
    // Slurm's limits may hold a job back at an idle site.
    if (jobs.slurm != null || !jobs.running.isEmpty() || jobs.queue.isEmpty()) {
      return;
    }
    if (free.firstBelow(nowMs, localSlots) == Times.NEVER
        && jobs.timers.expiries.nextMs() == Times.NEVER
        && jobs.queue.stream().allMatch(job -> nowMs - job.submitMs > PATIENCE_MS)) {
      throw new CouldNotFinish(
          "the run is stuck: %s is idle, but its scheduler has left %s waiting for over a year; a scheduler is called only when a job arrives or the free slots change, so it must start a job or reserve for one"
              .formatted(site, jobs.queue.get(0).id()));
    }
  }
}
