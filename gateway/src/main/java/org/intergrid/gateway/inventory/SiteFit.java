package org.intergrid.gateway.inventory;

import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Ranks;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Quote;

/** A window at one of a gateway's own sites that a demand could have. */
public final class SiteFit {
  private final SiteWindow window;

  /** How many slots are free at the site for the whole window. */
  private final int freeSlots;

  private final boolean prompt;

  SiteFit(SiteWindow window, int freeSlots, boolean prompt) {
    this.window = window;
    this.freeSlots = freeSlots;
    this.prompt = prompt;
  }

  SiteWindow window() {
    return window;
  }

  /** Whether it has all the slots, and soon enough that no peer need be asked. */
  public boolean prompt() {
    return prompt;
  }

  public int slots() {
    return window.slots();
  }

  /** The most that its site ever gives. */
  public int capacity() {
    return window.site().capacity();
  }

  /** When the work would begin. */
  public long runAtMs() {
    return window.runAtMs();
  }

  /** The fit as a selection policy sees it. */
  public Candidate candidate(Demand demand) {
    SiteSlots site = window.site();
    long startMs = window.runAtMs() + GatewayPolicies.shunMs(demand, site.name());
    return new Candidate(
        site.name(),
        "",
        0,
        startMs,
        window.slots(),
        freeSlots,
        site.capacity(),
        window.speed(),
        0,
        Ranks.FRESH);
  }

  public Quote.Builder quote() {
    return Quote.newBuilder()
        .setSite(window.site().name())
        .setRunAtMs(window.runAtMs())
        .setSlots(window.slots())
        .setFreeSlots(freeSlots)
        .setCapacity(window.site().capacity())
        .setSpeed(window.speed())
        .setSetupMs(window.setupMs())
        .setBillingMs(window.site().assertion().getBillingMs());
  }
}
