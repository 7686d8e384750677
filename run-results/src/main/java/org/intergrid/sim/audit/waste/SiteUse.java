package org.intergrid.sim.audit.waste;

import java.util.List;
import org.intergrid.protocol.wire.SlotNeeds;

/**
 * What the audit of a site has counted there already, so that local jobs are followed only once.
 */
public interface SiteUse {
  /**
   * A local job that runs or waits at the site.
   *
   * @param estimateMs at speed 1
   * @param startMs when it began or is promised to, or NEVER
   */
  record LocalClaim(int slots, long estimateMs, long startMs) {}

  /** The slots that are not down. */
  int workingSlots();

  /** The working slots that no local job or lease is using. */
  long idleSlots();

  /** Those that wait are in queue order. */
  List<LocalClaim> localClaims();

  /** The most slots that some needs are sure to find a place for, if the site has nodes. */
  default long placeableSlots(SlotNeeds needs, long workMs) {
    return Long.MAX_VALUE;
  }
}
