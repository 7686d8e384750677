package org.intergrid.sim.scenario;

import java.util.List;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.RandomFailures;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.jspecify.annotations.Nullable;

/** Reads sites, and the machines of clouds. */
final class SiteReader {
  private static final PolicySpec ESTIMATES =
      PolicySpec.newBuilder().setName(ProvisioningPolicy.DEFAULT).build();
  private static final PolicySpec WHOLE =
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
    policies.find(site, PolicyKind.SCHEDULER).ifPresent(config::setScheduler);
    Field provisioning = site.find("provisioning").orElse(null);
    if (provisioning == null) {
      config.setProvisioning(ESTIMATES);
    } else if (!isNone(provisioning)) {
      config.setProvisioning(policies.read(provisioning, PolicyKind.PROVISIONING));
    }
    long overflowMs = site.find("overflow-after").map(Field::limitMs).orElse(Times.NEVER);
    if (overflowMs != Times.NEVER) {
      config.setOverflowAfterMs(overflowMs);
    }
    site.find("preemption").ifPresent(field -> config.setPreemption(field.flag()));
    WorkloadEntry workload = site.find("workload").map(workloads::ofSite).orElse(null);
    return new Site(config.build(), workload, driver(site));
  }

  /** A cloud's only site, all of which is for lending. */
  Site pool(Section cloud) {
    return new Site(machines(cloud).setProvisioning(WHOLE).build(), null, driver(cloud));
  }

  private static boolean isNone(Field provisioning) {
    if (!provisioning.isMapping()) {
      return provisioning.is("none");
    }
    Section section = provisioning.openSection();
    boolean none = section.has("policy") && section.get("policy").is("none");
    if (none) {
      section.allowing(List.of("policy"));
    }
    return none;
  }

  private @Nullable PolicySpec driver(Section site) {
    return site.find("driver").map(policies::driver).orElse(null);
  }

  private static SiteConfig.Builder machines(Section site) {
    int slots = site.get("slots").count(1, ScenarioLimits.SLOTS);
    SiteConfig.Builder config = SiteConfig.newBuilder().setSlots(slots);
    site.find("boot-time").ifPresent(field -> config.setBootMs(field.durationMs()));
    site.find("slot-type").ifPresent(f -> config.setSlotType(slotType(f.section(Keys.SLOT_TYPE))));
    site.find("bandwidth")
        .filter(field -> !field.is("unlimited"))
        .ifPresent(f -> config.setBandwidthBytesPerS(f.parse(Quantities::bytesPerSecond)));
    site.find("image-cache").ifPresent(field -> config.setImageCacheBytes(field.bytes()));
    site.find("fetch-failure").ifPresent(field -> config.setFetchFailure(field.share()));
    site.find("boot-failure").ifPresent(field -> config.setBootFailure(field.share()));
    site.find("deploy-failure").ifPresent(field -> config.setDeployFailure(field.share()));
    site.find("failures").ifPresent(field -> config.setFailures(failures(field, slots)));
    site.find("absent").ifPresent(field -> config.setAbsent(field.flag()));
    return config;
  }

  static SlotType slotType(Section section) {
    SlotType.Builder type = SlotType.newBuilder();
    section.find("cores").ifPresent(field -> type.setCores(field.count(1, Integer.MAX_VALUE)));
    section.find("memory").ifPresent(field -> type.setMemoryBytes(field.bytes()));
    section.find("speed").ifPresent(field -> type.setSpeed(speed(field)));
    section.find("architecture").ifPresent(field -> type.setArchitecture(field.text()));
    section.items("labels").forEach(label -> type.addLabels(label.text()));
    return type.build();
  }

  private static double speed(Field field) {
    double speed = field.parse(Quantities::ratio);
    if (speed < 0.01 || speed > 1000) {
      throw field.bad("must be between 0.01 and 1000; run times are divided by it");
    }
    return speed;
  }

  private static RandomFailures failures(Field field, int siteSlots) {
    Section failures = field.section(Keys.FAILURES);
    return RandomFailures.newBuilder()
        .setMeanTimeBetweenMs(failures.get("mean-time-between").positiveMs())
        .setMeanRepairMs(failures.get("mean-repair").positiveMs())
        .setSlots(failedSlots(failures, siteSlots))
        .build();
  }

  /** The part of a site that fails, or zero for all of it. */
  static int failedSlots(Section failure, int siteSlots) {
    Field field = failure.find("slots").orElse(null);
    if (field == null) {
      return 0;
    }
    int slots = field.countOrShareOf(siteSlots);
    if (slots < 1 || slots > siteSlots) {
      throw field.bad("must come to between 1 and the site's " + siteSlots + " slots");
    }
    return slots;
  }
}
