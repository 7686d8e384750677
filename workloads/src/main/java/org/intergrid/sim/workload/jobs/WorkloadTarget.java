package org.intergrid.sim.workload.jobs;

import org.intergrid.protocol.time.Times;

/**
 * What a site or a grid asks of a model.
 *
 * @param slots what a load is relative to
 * @param widest the most slots that one job may take
 * @param jobs how many to make, or {@link #UNLIMITED}
 * @param untilMs no job is submitted at or after this time, which may be {@link Times#NEVER}
 */
public record WorkloadTarget(long seed, long slots, int widest, long jobs, long untilMs) {
  public static final long UNLIMITED = Long.MAX_VALUE;

  public WorkloadTarget {
    if (jobs < 0) {
      throw new IllegalArgumentException("'jobs' must not be negative");
    }
    if (jobs == UNLIMITED && untilMs == Times.NEVER) {
      throw new IllegalArgumentException(
          "this model would never stop; give it 'jobs', or give the scenario 'until'");
    }
  }
}
