package org.intergrid.rma.site;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.Timing;

/** A site's configuration in force. It can be replaced at any time, so keep no copy of it. */
public final class SiteSettings {
  private SiteConfig config = SiteConfig.getDefaultInstance();
  private String grid = "";
  private String fault = "";
  private boolean configured;
  private Address gateway = Address.gateway("");
  private Delays delays = new Delays(Timing.getDefaultInstance());

  public void configure(SiteConfig changed) {
    config = changed;
    grid = Address.gridOf(changed.getName());
    configured = !grid.isEmpty();
    gateway = Address.gateway(changed.getGateway());
    delays = new Delays(changed.getTiming());
  }

  public boolean isConfigured() {
    return configured;
  }

  /** Why the site is out of order, or empty if it is not. */
  public String fault() {
    return fault;
  }

  /** If so, it calls none of its policies, takes no new work, and lets what has begun run on. */
  public boolean isOutOfOrder() {
    return !fault.isEmpty();
  }

  public void setFault(String cause) {
    fault = cause;
  }

  public SiteConfig config() {
    return config;
  }

  public String grid() {
    return grid;
  }

  public Address gateway() {
    return gateway;
  }

  public Delays delays() {
    return delays;
  }
}
