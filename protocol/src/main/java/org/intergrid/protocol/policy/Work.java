package org.intergrid.protocol.policy;

import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.time.Times;

/**
 * One attempt at a local job, a lease or a DVE. It never shows a real run time before its end.
 *
 * @param grid the grid that it was submitted in
 * @param via the peer that passed it on to this grid, or this grid if none did
 * @param lender the peer that this grid borrowed its slots from; empty if they are its own
 * @param site where it runs; for a DVE on several sites, the first
 * @param local whether it is a site's own job, at that site
 * @param estimateMs how long it may run, or NEVER
 * @param submitMs since when it has waited. A site knows only a guest's window, and gives its start
 *     for all three times.
 * @param promisedMs the start that it was promised, or NEVER
 * @param startMs when it began, or NEVER for work that lost its slots before that
 */
public record Work(
    String id,
    String user,
    String grid,
    String via,
    String lender,
    String site,
    boolean local,
    int slots,
    long estimateMs,
    long submitMs,
    long promisedMs,
    long startMs)
    implements WaitingWork {
  @InternalApi
  public Work {}

  /** How long it really waited, or NEVER if it did not begin. */
  public long waitMs() {
    return startMs == Times.NEVER ? Times.NEVER : startMs - submitMs;
  }
}
