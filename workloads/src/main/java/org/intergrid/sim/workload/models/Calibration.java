package org.intergrid.sim.workload.models;

import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * The totals of a trial pass over a model's own jobs. Sizes, run times and gaps have such long
 * tails that a pace set from their expected values would miss a load by a fifth in a thousand jobs.
 *
 * @param gaps their sum, in the sampler's unit
 * @param spanMs the time over which these jobs must arrive to keep the pace
 */
record Calibration(long jobs, double gaps, double spanMs) {
  /** Enough to come within about 1% for any longer workload. */
  private static final long MOST_JOBS = 500_000;

  /** Draws the jobs that the demand will see, and finds the span that they must fill. */
  static Calibration of(Sampler sampler, ArrivalRate pace, WorkloadTarget demand) {
    double workRate = pace.load() > 0 ? pace.workRate(demand.slots()) : 0;
    long most = Math.max(1, Math.min(demand.jobs(), MOST_JOBS));
    long jobs = 0;
    double gaps = 0;
    double spanMs = 0;
    while (jobs < most && spanMs < Math.max(1, demand.untilMs())) {
      sampler.draw();
      jobs++;
      gaps += sampler.gap;
      spanMs += workRate > 0 ? (double) sampler.slots * sampler.runMs / workRate : pace.meanGapMs();
    }
    SyntheticWorkload.requireEnd(demand, spanMs / jobs * demand.jobs());
    return new Calibration(jobs, gaps, spanMs);
  }
}
