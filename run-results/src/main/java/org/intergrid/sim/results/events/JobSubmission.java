package org.intergrid.sim.results.events;

import org.intergrid.protocol.InternalApi;

/**
 * A local job or a request, as it was submitted. Each is a row of jobs.csv.
 *
 * @param atMs when this is told. Only for a broker's job that never had a DVE is it after {@code
 *     submitMs}.
 * @param grid the grid that it was submitted in
 * @param homeSite a local job's own site, as {@code grid/site}; empty for a request
 * @param estimateMs at speed 1; NEVER if it is open-ended
 * @param measured whether the scenario's {@code measure} covers it
 */
public record JobSubmission(
    long atMs,
    String id,
    String grid,
    String homeSite,
    String user,
    int slots,
    long estimateMs,
    long submitMs,
    boolean measured) {
  @InternalApi
  public JobSubmission {}

  public boolean isLocal() {
    return !homeSite.isEmpty();
  }
}
