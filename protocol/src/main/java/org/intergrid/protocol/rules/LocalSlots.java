package org.intergrid.protocol.rules;

import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigOrBuilder;
import org.jspecify.annotations.Nullable;

/** What a site's own jobs can have of it. Sites and the warnings about a scenario both go by it. */
public final class LocalSlots {
  private LocalSlots() {}

  /** The widest local job that the site can ever run. With preemption it can take every slot. */
  public static int widestJob(SiteConfig site, @Nullable ProvisioningPolicy provisioning) {
    if (site.getNodesCount() > 0) {
      return site.getSlots()
          - LentNodes.setAside(site, provisioning).stream().mapToInt(ComputeNode::cores).sum();
    }
    return provisioning == null || site.getPreemption()
        ? site.getSlots()
        : site.getSlots() - provisioning.standingShare(site.getSlots());
  }

  /**
   * Whether local jobs must leave alone what the site asserts, even while the grid leaves it idle.
   */
  public static boolean yieldToShare(SiteConfig site, @Nullable ProvisioningPolicy provisioning) {
    return provisioning != null && provisioning.firm() && !site.getPreemption();
  }

  /**
   * A site with nodes can keep whole ones from its jobs for good, but no count of slots that
   * changes. Under preemption nothing is kept from them.
   */
  public static boolean suitsNodes(
      SiteConfigOrBuilder site, @Nullable ProvisioningPolicy provisioning) {
    return site.getNodesCount() == 0
        || provisioning == null
        || site.getPreemption()
        || (provisioning.firm()
            ? provisioning.standingShare(site.getSlots()) == provisioning.capacity(site.getSlots())
            : provisioning.partitioning().isEmpty());
  }
}
