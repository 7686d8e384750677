package org.intergrid.sim.results.events;

import java.util.List;
import org.intergrid.protocol.InternalApi;

/**
 * A job has begun to hold slots at one site. For a guest, that is before its image is fetched.
 *
 * @param via the grids from origin to provider; empty for a local job at its own site
 */
public record LeaseStart(long atMs, String jobId, String site, int slots, List<String> via) {
  @InternalApi
  public LeaseStart {
    via = List.copyOf(via);
  }

  /** Whether the slots are another grid's. */
  public boolean borrowed() {
    return via.size() > 1;
  }
}
