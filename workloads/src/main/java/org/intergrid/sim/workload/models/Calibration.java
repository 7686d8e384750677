package org.intergrid.sim.workload.models;

import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * The totals of a trial pass over a model's own jobs. Sizes, run times and gaps have such long
 * tails that a rate set from their expected values would miss a load by a fifth in a thousand jobs.
 *
 * @param gaps their sum, in the sampler's unit
 * @param spanMs the time over which these jobs must arrive to keep the rate
 */
record Calibration(long jobs, double gaps, double spanMs) {
  /** A trial of this many jobs gives the totals of any longer workload to about 1%. */
  private static final long MOST_JOBS = 500_000;

  /** Draws the jobs that the target will get, and finds the span over which they give the rate. */
  static Calibration of(Sampler sampler, ArrivalRate rate, WorkloadTarget target) {
    double workRate = rate.load() > 0 ? rate.workRate(target.slots()) : 0;
    long most = Math.max(1, Math.min(target.jobs(), MOST_JOBS));
    long jobs = 0;
    double gaps = 0;
    double spanMs = 0;
    while (jobs < most && spanMs < Math.max(1, target.untilMs())) {
      sampler.draw();
      jobs++;
      gaps += sampler.gap;
      spanMs += workRate > 0 ? (double) sampler.slots * sampler.runMs / workRate : rate.meanGapMs();
    }
    SyntheticWorkload.requireEnd(target, spanMs / jobs * target.jobs());
    return new Calibration(jobs, gaps, spanMs);
  }
}
