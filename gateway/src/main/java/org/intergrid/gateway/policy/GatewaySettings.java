package org.intergrid.gateway.policy;

import java.util.List;
import java.util.OptionalLong;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.hosting.QueueOrders;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.SlotsThrough;
import org.intergrid.protocol.wire.Timing;

/** A gateway's configuration, and the limits and delays that follow from it. */
public final class GatewaySettings {
  private static final int MOST_DOUBLINGS = 10;

  private GatewayConfig config = GatewayConfig.getDefaultInstance();
  private String name = "";
  private boolean firstCome = true;
  private Delays delays = new Delays(Timing.getDefaultInstance());
  private List<String> ownPath = List.of();
  private OptionalLong usualLatenessMs = OptionalLong.empty();

  /** Only an event or a snapshot may lead to this call. */
  public void configure(GatewayConfig changed) {
    config = changed;
    name = changed.getName();
    firstCome = QueueOrders.isFirstCome(changed.getQueueOrder());
    ownPath = List.of(name);
    delays = new Delays(changed.getTiming());
  }

  /** Only an event or a snapshot may lead to this call. */
  public void setUsualLateness(long latenessMs) {
    usualLatenessMs = OptionalLong.of(latenessMs);
  }

  /** Empty where any exchange may well need the whole slack. */
  public OptionalLong usualLatenessMs() {
    return usualLatenessMs;
  }

  /** How much of each window's slack is likely to come back unused. */
  public long spareSlackMs() {
    return delays.slackMs() - likelySlackMs();
  }

  private long likelySlackMs() {
    return Math.min(delays.slackMs(), usualLatenessMs.orElse(Times.NEVER));
  }

  /**
   * The time to allow for late messages where a demand must begin on the dot. It doubles with each
   * setback, up to the whole slack.
   */
  public long marginMs(Demand demand) {
    int doublings = Math.max(0, Math.min(demand.getSetbacks(), MOST_DOUBLINGS));
    return Math.min(delays.slackMs(), likelySlackMs() << doublings);
  }

  public GatewayConfig config() {
    return config;
  }

  /** The name of the gateway and of its grid. It is empty until the gateway is configured. */
  public String name() {
    return name;
  }

  boolean isFirstCome() {
    return firstCome;
  }

  public Delays delays() {
    return delays;
  }

  /** The path of a request that stays at this gateway. */
  public List<String> ownPath() {
    return ownPath;
  }

  /** How long a permission takes to go back along its path to its holder, and on to a site. */
  public long leadMs(List<String> path, Demand demand, String siteGrid) {
    return toHolderMs(path, demand) + delays.betweenMs(demand.getHolder(), siteGrid);
  }

  /** The part of {@link #leadMs} that is the same for every site. */
  public long toHolderMs(List<String> path, Demand demand) {
    return delays.alongMs(path)
        + delays.betweenMs(path.get(0), demand.getHolder())
        + demand.getExtraLeadMs();
  }

  /** What the provisioning limit on one request's slots leaves for a demand. */
  public int mostSlots(Demand demand) {
    if (!config.hasMaxRequestSlots()) {
      return Integer.MAX_VALUE;
    }
    int most = config.getMaxRequestSlots();
    for (SlotsThrough held : demand.getHeldList()) {
      if (held.getGateway().equals(name)) {
        most = Math.max(0, most - Math.max(0, held.getSlots()));
      }
    }
    return most;
  }

  /** A demand that is cut down to {@link #mostSlots}, but never below its own minimum. */
  public Demand limited(Demand demand) {
    return demand.getSlots() > mostSlots(demand)
        ? demand.toBuilder().setSlots(Math.max(demand.getMinSlots(), mostSlots(demand))).build()
        : demand;
  }

  /** Two starts within this time count as equal, because message delays could explain the gap. */
  public long toleranceMs() {
    return 4 * delays.longestMs();
  }

  /** Whether this gateway moves its grid's waiting demands to other gateways. */
  public boolean rebooks() {
    return !config.getNoRebooking();
  }

  /** A move must gain more than this, so that it is over before the old booking falls due. */
  public long leastGainMs() {
    return 2 * (toleranceMs() + likelySlackMs());
  }

  /** How long answers may take from lenders that may pass a question on so many times. */
  public long patienceMs(int hopsLeft) {
    // Each lender may have to ask its sites first.
    int roundTrips = config.getTiming().getSitesAsked() ? 2 : 1;
    return (hopsLeft + 1L) * roundTrips * (2 * delays.longestMs() + delays.slackMs());
  }
}
