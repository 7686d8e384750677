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
    long wastedSlotMs) {
  @InternalApi
  public JobEnd {}

  /** From its submission to its last start, or NEVER if it has none. */
  public long waitMs() {
    return startMs == Times.NEVER ? Times.NEVER : startMs - job.submitMs();
  }
}
