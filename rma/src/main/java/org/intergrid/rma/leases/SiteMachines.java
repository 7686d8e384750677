package org.intergrid.rma.leases;

import org.intergrid.rma.site.SiteSettings;

/** Chooses between simulated and real machines. */
public final class SiteMachines {
  private final SiteSettings settings;
  private final Machines simulated;
  private final Machines real;

  public SiteMachines(SiteSettings settings, ImageCache images) {
    this.settings = settings;
    simulated = new SimulatedMachines(settings, images);
    real = new RealMachines(settings);
  }

  /** The choice is never kept, because a new configuration or a snapshot can change it. */
  Machines current() {
    return settings.config().getRealDriver() ? real : simulated;
  }
}
