package org.intergrid.sim.results.events;

import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outcome;

/**
 * A job has its outcome, as in its row of jobs.csv.
 *
 * @param atMs when this is told, which may be after {@code endMs}
 * @param startMs when its last attempt began to run, or NEVER if its row has no start
 * @param slots those that the attempt began with
 * @param reason why it did not complete
 * @param keptRunMs how long its lost attempts ran up to their last checkpoints
 */
public record JobEnd(
    long atMs,
    JobSubmission job,
    Outcome outcome,
    String reason,
    long startMs,
    long endMs,
    int slots,
    long cost,
    int retries,
    long wastedSlotMs,
    long keptRunMs) {
  @InternalApi
  public JobEnd {}

  /**
   * As in the metrics: from its submission to its last start, less the run that checkpoints kept.
   * NEVER if it has no start.
   */
  public long waitMs() {
    return startMs == Times.NEVER ? Times.NEVER : startMs - job.submitMs() - keptRunMs;
  }
}
