package org.intergrid.sim.audit.waste;

import java.util.List;
import org.intergrid.protocol.wire.Demand;

/**
 * A demand that waits, and the idle slots that it could have at once.
 *
 * @param parts more than one only if the demand may span sites
 */
public record NeedlessWait(Demand demand, List<IdlePart> parts) {
  /**
   * Idle slots at one site.
   *
   * @param path the gateways from the demand's own to the site's
   * @param price the most that its grid could have to pay for a slot-hour
   * @param detour whether a chain of fewer contracts leads there too, but would not do
   */
  public record IdlePart(String site, int slots, List<String> path, long price, boolean detour) {}
}
