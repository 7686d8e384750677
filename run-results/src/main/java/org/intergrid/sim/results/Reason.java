package org.intergrid.sim.results;

import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.Outcome;

/** How many jobs did not complete for one reason, with any numbers in it written as N. */
@PublicApi
public record Reason(Outcome outcome, String text, long count) {
  @InternalApi
  public Reason {}
}
