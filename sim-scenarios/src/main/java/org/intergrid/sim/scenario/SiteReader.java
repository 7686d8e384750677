package org.intergrid.sim.scenario;

import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.RandomFailures;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.policies.PolicyReader;
import org.intergrid.sim.scenario.requests.SlotTypeReader;
import org.intergrid.sim.scenario.slurm.SlurmReader;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.scenario.workloads.WorkloadReader;
import org.jspecify.annotations.Nullable;

/** Reads sites, and the machines of clouds. */
final class SiteReader {
  private static final PolicySpec LEND_EVERY_SLOT =
      PolicySpec.newBuilder().setName("fixed-share").putParameters("share", "100%").build();

  private final PolicyReader policies;
  private final WorkloadReader workloads;

  SiteReader(PolicyReader policies, WorkloadReader workloads) {
    this.policies = policies;
    this.workloads = workloads;
  }

  /** A site with neither a name nor a gateway yet. */
  Site site(Section site) {
    SiteConfig.Builder config = machines(site);
    policies.given(site, SiteKeys.SCHEDULER).ifPresent(config::setScheduler);
    policies.siteOrder(site, SiteKeys.QUEUE_ORDER).ifPresent(config::setQueueOrder);
    policies.provisioning(site.get(SiteKeys.PROVISIONING)).ifPresent(config::setProvisioning);
    site.get(SiteKeys.OVERFLOW_AFTER).ifPresent(config::setOverflowAfterMs);
    site.get(SiteKeys.MAX_WAIT).ifPresent(config::setMaxWaitMs);
    config.setPreemption(site.get(SiteKeys.PREEMPTION));
    policies.given(site, SiteKeys.VICTIM_SELECTION).ifPresent(config::setVictimSelection);
    SlurmReader.read(site, config);
    if (site.has(SiteKeys.NODES) && site.has(SiteKeys.PROVISIONING)) {
      policies.checkSuitsNodes(config, site.field(SiteKeys.PROVISIONING));
    }
    WorkloadEntry workload = site.has(SiteKeys.WORKLOAD) ? workloads.ofSite(site) : null;
    return new Site(config.build(), workload, driver(site));
  }

  /** A cloud's only site, all of which is for lending. */
  Site pool(Section cloud) {
    SiteConfig.Builder config = machines(cloud).setProvisioning(LEND_EVERY_SLOT).setCloud(true);
    cloud.given(SiteKeys.BILLING).ifPresent(config::setBillingMs);
    return new Site(config.build(), null, driver(cloud));
  }

  private @Nullable PolicySpec driver(Section site) {
    return site.has(SiteKeys.DRIVER) ? policies.driver(site.get(SiteKeys.DRIVER)) : null;
  }

  private static SiteConfig.Builder machines(Section site) {
    SiteConfig.Builder config = SiteConfig.newBuilder();
    if (site.has(SiteKeys.NODES)) {
      NodesReader.read(site, config);
    } else {
      config.setSlots(site.get(SiteKeys.SLOTS));
    }
    config.setBootMs(site.get(SiteKeys.BOOT_TIME));
    if (site.has(SiteKeys.SLOT_TYPE)) {
      config.setSlotType(SlotTypeReader.read(site.get(SiteKeys.SLOT_TYPE)));
    }
    site.get(SiteKeys.BANDWIDTH).ifPresent(config::setBandwidthBytesPerS);
    config.setImageCacheBytes(site.get(SiteKeys.IMAGE_CACHE));
    config.setFetchFailure(site.get(SiteKeys.FETCH_FAILURE));
    config.setBootFailure(site.get(SiteKeys.BOOT_FAILURE));
    config.setDeployFailure(site.get(SiteKeys.DEPLOY_FAILURE));
    if (site.has(SiteKeys.FAILURES)) {
      config.setFailures(failures(site.get(SiteKeys.FAILURES), config.getSlots()));
    }
    return config.setAbsent(site.get(SiteKeys.ABSENT));
  }

  private static RandomFailures failures(Section failures, int siteSlots) {
    return RandomFailures.newBuilder()
        .setMeanTimeBetweenMs(failures.get(SiteKeys.MEAN_TIME_BETWEEN))
        .setMeanRepairMs(failures.get(SiteKeys.MEAN_REPAIR))
        .setSlots(failedSlots(failures, SiteKeys.FAILED_SLOTS, siteSlots))
        .build();
  }

  /** How many of a site's slots fail, or zero for all of them. */
  static int failedSlots(Section failure, Key<Portion> key, int siteSlots) {
    if (!failure.has(key)) {
      return 0;
    }
    int slots = failure.get(key).of(siteSlots);
    if (slots < 1 || slots > siteSlots) {
      throw failure.field(key).bad("must come to between 1 and the site's " + siteSlots + " slots");
    }
    return slots;
  }
}
