package org.intergrid.sim.results.events;

import org.intergrid.protocol.InternalApi;

/**
 * An attempt at a job has begun to run.
 *
 * @param atMs when this is told, which is after {@code startMs} by the time that word of a lease
 *     takes to reach its holder
 */
public record JobStart(long atMs, JobSubmission job, long startMs, int slots) {
  @InternalApi
  public JobStart {}

  /** From the job's submission. */
  public long waitMs() {
    return startMs - job.submitMs();
  }
}
