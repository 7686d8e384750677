package org.intergrid.sim.results;

import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;

/**
 * What passed from one grid to another over a whole run.
 *
 * @param slotSeconds what the borrower's own jobs leased at the lender's sites, over any path
 * @param paid by the borrower's books, in millionths, under the contract between these two
 * @param earned the same by the lender's books
 */
@PublicApi
public record Trade(String borrower, String lender, double slotSeconds, long paid, long earned) {
  @InternalApi
  public Trade {}
}
