package org.intergrid.rma.site;

import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.policy.VictimSelection;
import org.intergrid.protocol.rules.LocalSlots;
import org.intergrid.protocol.wire.SiteConfig;
import org.jspecify.annotations.Nullable;

/** The policies that a site's configuration names, found when a decision first needs them. */
public final class SitePolicies {
  private record ChosenForSite(
      SiteConfig config,
      LocalScheduler scheduler,
      @Nullable ProvisioningPolicy provisioning,
      int localSlots) {}

  private final Policies policies;
  private final SiteSettings settings;
  private @Nullable ChosenForSite chosen;

  public SitePolicies(Policies policies, SiteSettings settings) {
    this.policies = policies;
    this.settings = settings;
  }

  public LocalScheduler scheduler() {
    return chosen().scheduler;
  }

  /** Null if the site gives the grid nothing. */
  public @Nullable ProvisioningPolicy provisioning() {
    return chosen().provisioning;
  }

  public VictimSelection victimSelection() {
    return policies.get(
        VictimSelection.class, settings.config().getVictimSelection(), VictimSelection.DEFAULT);
  }

  /** How the slots are divided, or null if they are not. Preemption overrides any division. */
  public @Nullable Partitioning partitioning() {
    ProvisioningPolicy provisioning = provisioning();
    return provisioning == null || provisioning.firm() || settings.config().getPreemption()
        ? null
        : provisioning.partitioning().orElse(null);
  }

  /** The widest local job that the site can ever run. */
  public int localSlots() {
    return chosen().localSlots;
  }

  private ChosenForSite chosen() {
    SiteConfig config = settings.config();
    if (chosen == null || chosen.config != config) {
      ProvisioningPolicy provisioning =
          config.hasProvisioning()
              ? policies.get(
                  ProvisioningPolicy.class, config.getProvisioning(), ProvisioningPolicy.DEFAULT)
              : null;
      chosen =
          new ChosenForSite(
              config,
              policies.get(LocalScheduler.class, config.getScheduler(), LocalScheduler.DEFAULT),
              provisioning,
              LocalSlots.widestJob(config, provisioning));
    }
    return chosen;
  }
}
