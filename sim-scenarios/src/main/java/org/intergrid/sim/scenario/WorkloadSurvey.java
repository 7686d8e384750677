package org.intergrid.sim.scenario;

import org.intergrid.protocol.PublicApi;
import org.intergrid.sim.scenario.workloads.Arrivals;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.workload.jobs.WorkloadJob;

/**
 * What one workload submits.
 *
 * @param owner its site or grid
 * @param local whether these are a site's own jobs, and not requests
 * @param source the log's file, or the model's name
 * @param load its slot time over that of its owner's slots, from its first submission to its last;
 *     NaN if either is none
 * @param tooWide how many of its jobs fit nowhere
 */
@PublicApi
public record WorkloadSurvey(
    String owner,
    boolean local,
    String source,
    long jobs,
    long firstMs,
    long lastMs,
    int widest,
    double load,
    long tooWide) {

  static WorkloadSurvey of(Arrivals arrivals, long reachableSlots) {
    long jobs = 0;
    long firstMs = 0;
    long lastMs = 0;
    int widest = 0;
    long tooWide = 0;
    double slotMs = 0;
    for (WorkloadJob job : arrivals.jobs()) {
      if (job.submitMs() >= arrivals.untilMs()) {
        break;
      }
      firstMs = jobs++ == 0 ? job.submitMs() : firstMs;
      lastMs = job.submitMs();
      widest = Math.max(widest, job.slots());
      tooWide +=
          job.slots() > reachableSlots && arrivals.entry().minSlots(job.slots()) > reachableSlots
              ? 1
              : 0;
      slotMs += (double) job.slots() * job.runMs();
    }
    double onHand = (double) arrivals.slots() * (lastMs - firstMs);
    String source =
        arrivals.entry().source() instanceof WorkloadEntry.Replay replay
            ? String.valueOf(replay.file().getFileName())
            : ((WorkloadEntry.Draw) arrivals.entry().source()).name();
    return new WorkloadSurvey(
        arrivals.owner().name(),
        arrivals.local(),
        source,
        jobs,
        firstMs,
        lastMs,
        widest,
        onHand > 0 ? slotMs / onHand : Double.NaN,
        tooWide);
  }
}
