package org.intergrid.sim.results.events;

import org.intergrid.protocol.InternalApi;

/** The run that is about to begin. */
public record RunStart(String scenario, long seed) {
  @InternalApi
  public RunStart {}
}
