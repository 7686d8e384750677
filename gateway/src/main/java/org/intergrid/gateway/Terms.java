package org.intergrid.gateway;

import java.util.List;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.rules.Assertions;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Shortfall;

/**
 * What a demand needs of one site.
 *
 * @param fromMs the earliest that its window could start
 * @param lastMs the latest
 * @param span the window that is booked
 * @param siteSpan the part of it that the site must have asserted
 * @param leastMs how much of the horizon it takes
 */
record Terms(
    SiteSlots site,
    long setupMs,
    double speed,
    long leadMs,
    long fromMs,
    long lastMs,
    Span span,
    Span siteSpan,
    long leastMs) {

  /**
   * Works out the terms.
   *
   * @param path the gateways from the origin to this one
   * @param askedMs when the request for the permission will be here
   * @param coallocated whether other parts must begin at the same instant
   */
  static Terms of(
      GatewayState gateway,
      SiteSlots site,
      Demand demand,
      List<String> path,
      long askedMs,
      boolean coallocated) {
    Assertion assertion = site.assertion;
    Delays delays = gateway.delays;
    double speed = demand.getPace() > 0 ? Math.min(demand.getPace(), site.speed()) : site.speed();
    long runMs = Times.atSpeed(demand.getDurationMs(), speed);
    long setupMs =
        assertion.getBootMs()
            + Assertions.fetchMs(demand.getImageBytes(), assertion.getBandwidthBytesPerS());
    if (demand.hasDeployMs()) {
      setupMs +=
          2 * delays.betweenMs(demand.getHolder(), site.grid)
              + demand.getDeployMs()
              + (coallocated ? delays.slackMs() : 0);
    }
    long leadMs = gateway.leadMs(path, demand, site.grid);
    long confirmMs = assertion.getFirm() ? 0 : 2 * delays.betweenMs(gateway.name, site.grid);
    long fromMs = Math.max(askedMs + confirmMs + leadMs, demand.getNotBeforeMs() - setupMs);
    long lastMs = Times.minus(lastRunMs(demand, speed), setupMs);
    long lengthMs = Math.max(1, Times.plus(setupMs + delays.slackMs(), runMs));
    Span span = new Span(lengthMs, demand.hasUntilMs() ? demand.getUntilMs() : Times.NEVER);
    if (runMs != Times.NEVER) {
      return new Terms(site, setupMs, speed, leadMs, fromMs, lastMs, span, span, lengthMs);
    }
    long firstTermMs = setupMs + delays.slackMs() + site.termMs();
    return new Terms(
        site,
        setupMs,
        speed,
        leadMs,
        fromMs,
        lastMs,
        span,
        new Span(Times.NEVER, assertion.getEndMs()),
        firstTermMs);
  }

  /** The latest that a demand's work may begin at this speed. */
  static long lastRunMs(Demand demand, double speed) {
    long lastMs = demand.getNotAfterMs();
    if (demand.getDeadlineMs() != Times.NEVER && demand.getDurationMs() != Times.NEVER) {
      lastMs =
          Math.min(lastMs, demand.getDeadlineMs() - Times.atSpeed(demand.getDurationMs(), speed));
    }
    return demand.hasUntilMs() ? Math.min(lastMs, demand.getUntilMs() - 1) : lastMs;
  }

  /** The latest start that the demand allows and that leaves an open-ended lease its first term. */
  long lastFitMs() {
    return span.lengthMs() == Times.NEVER
        ? Math.min(lastMs, site.assertion.getEndMs() - leastMs)
        : lastMs;
  }

  boolean isPast() {
    return fromMs > lastMs;
  }

  Entry.Place place(long startMs, int slots) {
    return new Entry.Place(site, slots, startMs, span.endMs(startMs), setupMs, speed, leadMs);
  }

  /** Whether the demand is so long that it fits only just after a renewal. */
  boolean isTight() {
    return leastMs > site.horizonMs() / 2;
  }

  /** What to say if nothing fits by {@link #lastMs}. */
  Shortfall ifNothingFits(Demand demand, long nowMs) {
    Assertion assertion = site.assertion;
    boolean known = Times.plus(lastMs, leastMs) <= assertion.getEndMs() && !assertion.getDegraded();
    if (known || isPast()) {
      return Shortfalls.late(demand);
    }
    long renewalMs = Assertions.renewalMs(assertion);
    return isTight() && renewalMs > nowMs
        ? Shortfalls.FULL.toBuilder().setRetryAtMs(renewalMs).build()
        : Shortfalls.FULL;
  }
}
