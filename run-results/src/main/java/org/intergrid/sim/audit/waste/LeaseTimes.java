package org.intergrid.sim.audit.waste;

import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Timing;

/** How long a demand's window would be, were it to begin now. */
final class LeaseTimes {
  private LeaseTimes() {}

  /** Image fetch, boot and deployment. A cached image is booked for like any other. */
  static long setupMs(Demand demand, WatchedSite site) {
    long setupMs = site.config.getBootMs() + demand.getDeployMs();
    long bandwidth = site.config.getBandwidthBytesPerS();
    if (bandwidth > 0) {
      double fetchMs = Math.ceil(demand.getImageBytes() * 1000.0 / bandwidth);
      setupMs += (long) Math.min(fetchMs, Times.LONGEST);
    }
    // Services are sent to the machines once those are up, which takes a round trip.
    return setupMs + (demand.hasDeployMs() ? 2 * longestDelayMs(site.config.getTiming()) : 0);
  }

  private static long longestDelayMs(Timing timing) {
    long longestMs = Math.max(timing.getWithinGridMs(), timing.getBetweenGridsMs());
    for (int i = 0; i < timing.getLinksCount(); i++) {
      longestMs = Math.max(longestMs, timing.getLinks(i).getDelayMs());
    }
    return longestMs;
  }

  /** Whether work that begins and ends at these times keeps the demand's max-wait and deadline. */
  static boolean isInTime(Demand demand, long beginMs, long endMs) {
    return beginMs <= demand.getNotAfterMs()
        && (endMs == Times.NEVER ? beginMs : endMs) <= demand.getDeadlineMs();
  }

  /**
   * Whether a window lies within a site's horizon. An open-ended one needs its first term there.
   */
  static boolean isWithinHorizon(WatchedSite site, long beginMs, long endMs) {
    Assertion assertion = site.assertion;
    long horizonMs = assertion.getEndMs() - Math.max(0, assertion.getStartMs());
    long neededMs = endMs == Times.NEVER ? beginMs + Math.min(Times.DAY, horizonMs / 4) : endMs;
    return neededMs <= assertion.getEndMs();
  }
}
