package org.intergrid.gateway.policy;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.Shortfall;

/** What a demand's placement, its max-wait, its deadline and, for growth, its DVE's end allow. */
public final class DemandBounds {
  private DemandBounds() {}

  /** Whether its slots may be at several sites. */
  public static boolean spansSites(Demand demand) {
    return demand.getPlacement() != Placement.SINGLE_SITE && demand.getSlots() > 1;
  }

  /** A name that is the same for all the sites whose slots a demand may combine with this one's. */
  public static String poolOf(String site, Demand demand) {
    return demand.getPlacement() == Placement.ANYWHERE ? "" : Address.gridOf(site);
  }

  /** When growth ends, whenever it starts. It is NEVER for any other demand. */
  public static long untilMs(Demand demand) {
    return demand.hasUntilMs() ? demand.getUntilMs() : Times.NEVER;
  }

  /** The latest that a demand's work may begin at this speed. */
  public static long lastRunMs(Demand demand, double speed) {
    long lastMs = demand.getNotAfterMs();
    if (demand.getDeadlineMs() != Times.NEVER && demand.getDurationMs() != Times.NEVER) {
      lastMs =
          Math.min(lastMs, demand.getDeadlineMs() - Times.atSpeed(demand.getDurationMs(), speed));
    }
    return demand.hasUntilMs() ? Math.min(lastMs, demand.getUntilMs() - 1) : lastMs;
  }

  /** The time from which no site could serve the demand, however fast it is. */
  public static long lastChanceMs(Demand demand) {
    return Math.min(demand.getNotAfterMs(), Math.min(demand.getDeadlineMs(), untilMs(demand)));
  }

  /** Why a demand is too late: for its deadline or for its max-wait, whichever is tighter. */
  public static Shortfall missed(Demand demand) {
    boolean byDeadline =
        demand.getDeadlineMs() != Times.NEVER
            && demand.getDeadlineMs() - demand.getDurationMs() < demand.getNotAfterMs();
    return (byDeadline ? ShortfallReason.DEADLINE : ShortfallReason.MAX_WAIT).shortfall();
  }
}
