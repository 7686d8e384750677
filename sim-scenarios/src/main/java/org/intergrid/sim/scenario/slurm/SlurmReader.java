package org.intergrid.sim.scenario.slurm;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.nodes.Hostlists;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlurmBackfill;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmMain;
import org.intergrid.protocol.wire.SlurmPartition;
import org.intergrid.protocol.wire.SlurmPriority;
import org.intergrid.protocol.wire.SlurmQos;
import org.intergrid.protocol.wire.SlurmWeights;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.SlurmKeys;
import org.intergrid.sim.scenario.values.FlagKind;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.YamlValue;

/** Reads what slurm.conf says of partitions, priority and the two schedulers. */
public final class SlurmReader {
  private static final String SCHEDULER = "slurm";

  private SlurmReader() {}

  /** Adds the settings to a site whose nodes and scheduler have been read. */
  public static void read(Section site, SiteConfig.Builder config) {
    boolean chosen =
        config.hasScheduler()
            ? config.getScheduler().getName().equals(SCHEDULER)
            : site.has(SiteKeys.SLURM);
    if (!chosen && !site.has(SiteKeys.SLURM)) {
      return;
    }
    if (config.getNodesCount() == 0) {
      throw site.field(site.has(SiteKeys.SLURM) ? SiteKeys.SLURM : SiteKeys.SCHEDULER)
          .bad(
              "Slurm places jobs on nodes; give the site some, as in"
                  + " nodes: {names: \"n[1-8]\", cores: 16}");
    }
    SlurmConfig slurm = settings(site.nested(SiteKeys.SLURM), config.getNodesList());
    if (chosen) {
      site.refuse("Slurm orders its own queue; use slurm.priority", SiteKeys.QUEUE_ORDER);
      config.setScheduler(PolicySpec.newBuilder().setName(SCHEDULER)).setSlurm(slurm);
    }
  }

  private static SlurmConfig settings(Section slurm, List<NodeKind> nodes) {
    SlurmConfig.Builder config = SlurmConfig.newBuilder();
    AccountReader.readQos(slurm, config);
    readPartitions(slurm, nodes, config);
    AccountReader.readAccounts(slurm, config);
    slurm.given(SlurmKeys.PRIORITY).map(SlurmReader::priority).ifPresent(config::setPriority);
    config.setMain(mainScheduler(slurm.nested(SlurmKeys.MAIN)));
    if (slurm.has(SlurmKeys.BACKFILL) && slurm.field(SlurmKeys.BACKFILL).isMapping()) {
      config.setBackfill(backfill(SlurmKeys.BACKFILL_KEYS.read(slurm.field(SlurmKeys.BACKFILL))));
    } else if (!slurm.has(SlurmKeys.BACKFILL)
        || FlagKind.FLAG.read(slurm.field(SlurmKeys.BACKFILL))) {
      config.setBackfill(backfill(new Section("", YamlValue.Mapping.empty(slurm.place()))));
    }
    return config.build();
  }

  private static void readPartitions(
      Section slurm, List<NodeKind> kinds, SlurmConfig.Builder config) {
    NodeTable table = NodeTable.of(kinds);
    Set<String> names = new HashSet<>();
    boolean hasDefault = false;
    for (Section partition : slurm.items(SlurmKeys.PARTITIONS)) {
      AccountReader.requireNew(partition.field(SlurmKeys.NAME), names);
      if (partition.given(SlurmKeys.DEFAULT).orElse(false)) {
        if (hasDefault) {
          throw partition
              .field(SlurmKeys.DEFAULT)
              .bad("another partition is the default; keep one");
        }
        hasDefault = true;
        config.setDefaultPartition(config.getPartitionsCount());
      }
      if (partition.has(SlurmKeys.PARTITION_QOS)) {
        AccountReader.requireAmong(
            partition.field(SlurmKeys.PARTITION_QOS),
            "QOS",
            config.getQosList().stream().map(SlurmQos::getName).toList());
      }
      config.addPartitions(partition(partition).addAllNodes(nodes(partition, table)));
    }
    if (names.isEmpty()) {
      config.addPartitionsBuilder().setTier(1).setJobFactor(1);
    }
  }

  private static Set<Integer> nodes(Section partition, NodeTable table) {
    Set<Integer> nodes = new TreeSet<>();
    for (String name : partition.convert(SlurmKeys.NODES, Hostlists::expand).orElse(List.of())) {
      if (table.indexOf(name) < 0) {
        throw partition.field(SlurmKeys.NODES).bad("the site has no node named '" + name + "'");
      }
      nodes.add(table.indexOf(name));
    }
    return nodes;
  }

  private static SlurmPartition.Builder partition(Section section) {
    section.refuseBoth(SlurmKeys.MEMORY_PER_CORE, SlurmKeys.MEMORY_PER_NODE);
    SlurmPartition.Builder partition =
        SlurmPartition.newBuilder()
            .setName(section.get(SlurmKeys.NAME))
            .setTier(section.get(SlurmKeys.TIER))
            .setJobFactor(section.get(SlurmKeys.JOB_FACTOR))
            .setExclusive(section.get(SlurmKeys.EXCLUSIVE))
            .setClosedToGuests(!section.get(SlurmKeys.GUESTS));

    section.get(SlurmKeys.MAX_TIME).ifPresent(partition::setMaxTimeMs);
    section.get(SlurmKeys.MAX_NODES).ifPresent(partition::setMaxNodes);
    section.given(SlurmKeys.PARTITION_QOS).ifPresent(partition::setQos);
    section.given(SlurmKeys.MEMORY_PER_CORE).ifPresent(partition::setMemoryPerCoreBytes);
    section.given(SlurmKeys.MEMORY_PER_NODE).ifPresent(partition::setMemoryPerNodeBytes);
    section.given(SlurmKeys.BILLING).map(SlurmReader::weights).ifPresent(partition::setBilling);
    return partition;
  }

  private static SlurmWeights weights(Section weights) {
    return SlurmWeights.newBuilder()
        .setCores(weights.get(SlurmKeys.CORES_WEIGHT))
        .setMemory(weights.get(SlurmKeys.MEMORY_WEIGHT))
        .setGpus(weights.get(SlurmKeys.GPUS_WEIGHT))
        .setNodes(weights.get(SlurmKeys.NODES_WEIGHT))
        .build();
  }

  private static SlurmPriority priority(Section priority) {
    return SlurmPriority.newBuilder()
        .setAge(priority.get(SlurmKeys.AGE))
        .setFairShare(priority.get(SlurmKeys.FAIR_SHARE))
        .setJobSize(priority.get(SlurmKeys.JOB_SIZE))
        .setPartition(priority.get(SlurmKeys.PARTITION_WEIGHT))
        .setQos(priority.get(SlurmKeys.QOS_WEIGHT))
        .setAssociation(priority.get(SlurmKeys.ASSOCIATION))
        .setResources(weights(priority.nested(SlurmKeys.RESOURCES)))
        .setMaxAgeMs(priority.get(SlurmKeys.MAX_AGE))
        .setHalfLifeMs(priority.get(SlurmKeys.HALF_LIFE).orElse(0L))
        .setPeriodMs(priority.get(SlurmKeys.PERIOD))
        .setFavorSmall(priority.get(SlurmKeys.FAVOR_SMALL))
        .setSizeOverTime(priority.get(SlurmKeys.SIZE_OVER_TIME))
        .setClassic(priority.get(SlurmKeys.CLASSIC))
        .setDampening(priority.get(SlurmKeys.DAMPENING))
        .setBillLargest(priority.get(SlurmKeys.BILL_LARGEST))
        .addAllUnnormalised(priority.items(SlurmKeys.UNNORMALISED))
        .build();
  }

  private static SlurmMain mainScheduler(Section main) {
    return SlurmMain.newBuilder()
        .setIntervalMs(main.get(SlurmKeys.MAIN_INTERVAL))
        .setDepth(main.get(SlurmKeys.DEPTH))
        .setPartitionDepth(main.get(SlurmKeys.PARTITION_DEPTH).orElse(0))
        .setBatchDelayMs(main.get(SlurmKeys.BATCH_DELAY))
        .setDefer(main.get(SlurmKeys.DEFER))
        .build();
  }

  private static SlurmBackfill backfill(Section backfill) {
    return SlurmBackfill.newBuilder()
        .setIntervalMs(backfill.get(SlurmKeys.BACKFILL_INTERVAL))
        .setResolutionMs(backfill.get(SlurmKeys.RESOLUTION))
        .setWindowMs(backfill.get(SlurmKeys.WINDOW))
        .setWindowStepMs(backfill.given(SlurmKeys.WINDOW_STEP).orElse(0L))
        .setMaxJobs(backfill.get(SlurmKeys.MAX_JOBS).orElse(0))
        .setMaxJobsPerUser(backfill.get(SlurmKeys.MAX_JOBS_PER_USER).orElse(0))
        .setMaxJobsPerPartition(backfill.get(SlurmKeys.MAX_JOBS_PER_PARTITION).orElse(0))
        .setMaxJobsPerAssociation(backfill.get(SlurmKeys.MAX_JOBS_PER_ASSOCIATION).orElse(0))
        .setMaxJobsPerUserPartition(backfill.get(SlurmKeys.MAX_JOBS_PER_USER_PARTITION).orElse(0))
        .setMaxStarts(backfill.get(SlurmKeys.MAX_STARTS).orElse(0))
        .setReserveAfterMs(backfill.get(SlurmKeys.RESERVE_AFTER))
        .setReservePriority(backfill.get(SlurmKeys.RESERVE_PRIORITY))
        .build();
  }
}
