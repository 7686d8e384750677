package org.intergrid.gateway.inventory;

import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.rules.Assertions;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Shortfall;

/**
 * The constraints on a demand's window at one site.
 *
 * @param fromMs the earliest that the window could start
 * @param lastMs the latest that it may start
 * @param shape the window that is booked
 * @param siteShape the part of it that the site must have asserted, which is less if it is
 *     open-ended
 * @param leastMs how much of the site's horizon it takes at the least
 */
record WindowConstraints(
    SiteSlots site,
    long setupMs,
    double speed,
    long leadMs,
    long fromMs,
    long lastMs,
    WindowShape shape,
    WindowShape siteShape,
    long leastMs) {

  /**
   * Works out the constraints.
   *
   * @param toHolderMs how long a permission takes from this gateway to its holder
   * @param askedMs when the request for the permission will be here
   * @param coallocated whether other parts must begin at the same instant
   */
  static WindowConstraints of(
      GatewaySettings settings,
      SiteSlots site,
      Demand demand,
      long toHolderMs,
      long askedMs,
      boolean coallocated) {
    Delays delays = settings.delays();
    double speed = site.speed();
    double runSpeed = speed;
    if (demand.getPace() > 0) {
      speed = Math.min(demand.getPace(), speed);
      // Growth ends with its DVE, so a slower site does not make it longer.
      runSpeed = demand.hasUntilMs() ? demand.getPace() : speed;
    }
    long runMs = Times.atSpeed(demand.getDurationMs(), runSpeed);
    long setupMs = site.setupMs(demand.getImageBytes());
    if (demand.hasDeployMs()) {
      setupMs +=
          2 * delays.betweenMs(demand.getHolder(), site.grid())
              + demand.getDeployMs()
              + (coallocated ? delays.slackMs() : 0);
    }
    long leadMs = toHolderMs + delays.betweenMs(demand.getHolder(), site.grid());
    long fromMs =
        Math.max(askedMs + site.confirmMs(settings) + leadMs, demand.getNotBeforeMs() - setupMs);
    long lastMs = Times.minus(DemandBounds.lastRunMs(demand, speed), setupMs);
    long lengthMs = Math.max(1, Times.plus(setupMs + delays.slackMs(), runMs));
    WindowShape shape = new WindowShape(lengthMs, DemandBounds.untilMs(demand));
    if (runMs != Times.NEVER) {
      return new WindowConstraints(
          site, setupMs, speed, leadMs, fromMs, lastMs, shape, shape, lengthMs);
    }
    long firstTermMs = setupMs + delays.slackMs() + site.termMs();
    return new WindowConstraints(
        site,
        setupMs,
        speed,
        leadMs,
        fromMs,
        lastMs,
        shape,
        new WindowShape(Times.NEVER, site.assertion().getEndMs()),
        firstTermMs);
  }

  /** The latest start that the demand allows and that leaves an open-ended lease its first term. */
  long lastFitMs() {
    return shape.lengthMs() == Times.NEVER
        ? Math.min(lastMs, site.assertion().getEndMs() - leastMs)
        : lastMs;
  }

  /** The same, with another latest start. */
  WindowConstraints until(long newLastMs) {
    return new WindowConstraints(
        site, setupMs, speed, leadMs, fromMs, newLastMs, shape, siteShape, leastMs);
  }

  /** Whether the window could no longer start in time. */
  boolean isPast() {
    return fromMs > lastMs;
  }

  /** How long a window from this start counts for against max-debt. */
  long countedMs(long startMs) {
    long lengthMs =
        shape.lengthMs() == Times.NEVER ? leastMs - site.termMs() + site.termOnCreditMs() : leastMs;
    return Math.min(lengthMs, Times.minus(shape.capMs(), startMs));
  }

  SiteWindow window(long startMs, int slots) {
    return new SiteWindow(site, slots, startMs, shape.endMs(startMs), setupMs, speed, leadMs);
  }

  /** Whether the demand is so long that it fits only just after a renewal. */
  boolean isTight() {
    return leastMs > site.horizonMs() / 2;
  }

  /**
   * Why nothing fits: the demand is too late if the horizon covers its last start, and else must
   * wait.
   */
  Shortfall ifNothingFits(Demand demand, long nowMs) {
    Assertion assertion = site.assertion();
    boolean known =
        Times.plus(lastMs, leastMs) <= assertion.getEndMs()
            && !assertion.getDegraded()
            && !assertion.getOnRequest().getBlank();
    if (known || isPast()) {
      return DemandBounds.missed(demand);
    }
    long renewalMs = Assertions.renewalMs(assertion);
    return isTight() && renewalMs > nowMs
        ? ShortfallReason.FULL.shortfall().toBuilder().setRetryAtMs(renewalMs).build()
        : ShortfallReason.FULL.shortfall();
  }
}
