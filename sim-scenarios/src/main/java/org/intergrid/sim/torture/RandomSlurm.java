package org.intergrid.sim.torture;

import java.util.List;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.SlurmAccountKeys;
import org.intergrid.sim.scenario.keys.SlurmKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;

/**
 * Gives half of the sites that have nodes the {@code slurm} scheduler, with any settings. Its
 * choices are its own, and so change nothing else in a seed's federation.
 */
final class RandomSlurm {
  private final SeededChoices choices;
  private final SeededChoices guests;

  RandomSlurm(long seed) {
    choices = new SeededChoices(seed, "slurm");
    guests = new SeededChoices(seed, "slurm-guests");
  }

  FlowMapping varied(FlowMapping site) {
    if (!site.has(SiteKeys.NODES) || !choices.chance(50)) {
      return site;
    }
    FlowMapping slurm =
        mapping()
            .maybe(
                60, SlurmKeys.PARTITIONS, List.of(partition("batch", 25), partition("short", 80)))
            .maybe(70, SlurmKeys.PRIORITY, priority())
            .maybe(50, SlurmKeys.MAIN, mainScheduler())
            .maybe(70, SlurmKeys.BACKFILL, choices.chance(15) ? "false" : backfill())
            .maybe(70, SlurmKeys.ACCOUNTS, accounts())
            .with(SlurmKeys.QOS, List.of(qos("normal"), qos("high")));
    return site.without(SiteKeys.QUEUE_ORDER)
        .with(SiteKeys.SCHEDULER, "slurm")
        .with(SiteKeys.SLURM, slurm);
  }

  /** Has a model's jobs name partitions. A site with none of its own takes them all the same. */
  FlowMapping submitting(FlowMapping workload) {
    return workload.maybeOneOf(40, WorkloadKeys.SUBMIT_TO, "[short,batch] [short,batch] [short]");
  }

  private FlowMapping mapping() {
    return new FlowMapping(choices);
  }

  private FlowMapping partition(String name, int percentNarrow) {
    return mapping()
        .with(SlurmKeys.NAME, name)
        .with(SlurmKeys.GUESTS, name.equals("short") || guests.chance(75))
        .maybe(percentNarrow / 2, SlurmKeys.NODES, "k0n1")
        .maybeOneOf(percentNarrow, SlurmKeys.MAX_TIME, "10m 2h")
        .maybeOneOf(40, SlurmKeys.TIER, "0 2")
        .maybeOneOf(40, SlurmKeys.JOB_FACTOR, "0 10")
        .maybeOneOf(15, SlurmKeys.MAX_NODES, "1 3")
        .maybe(25, SlurmKeys.PARTITION_QOS, "high")
        .maybe(15, SlurmKeys.EXCLUSIVE, true)
        .maybe(25, SlurmKeys.MEMORY_PER_CORE, "1GB")
        .maybe(25, SlurmKeys.BILLING, "{cores: 0.3, memory: 0.1, gpus: 2}");
  }

  private FlowMapping priority() {
    return mapping()
        .maybe(60, SlurmKeys.AGE, 1000)
        .maybe(80, SlurmKeys.FAIR_SHARE, 5000)
        .maybe(40, SlurmKeys.JOB_SIZE, 2000)
        .maybe(40, SlurmKeys.PARTITION_WEIGHT, 1000)
        .maybe(40, SlurmKeys.QOS_WEIGHT, 1000)
        .maybe(60, SlurmKeys.MAX_AGE, "1h")
        .maybeOneOf(60, SlurmKeys.HALF_LIFE, "5m 1h unlimited")
        .maybeOneOf(40, SlurmKeys.PERIOD, "1m 30m")
        .maybe(25, SlurmKeys.CLASSIC, "classic");
  }

  private FlowMapping mainScheduler() {
    return mapping()
        .maybeOneOf(50, SlurmKeys.MAIN_INTERVAL, "2s 5m")
        .maybeOneOf(40, SlurmKeys.DEPTH, "0 2")
        .maybeOneOf(25, SlurmKeys.PARTITION_DEPTH, "1 3")
        .maybeOneOf(50, SlurmKeys.BATCH_DELAY, "0s 20s")
        .maybe(20, SlurmKeys.DEFER, true);
  }

  private FlowMapping backfill() {
    return mapping()
        .maybeOneOf(50, SlurmKeys.BACKFILL_INTERVAL, "2s 2m")
        .maybeOneOf(50, SlurmKeys.RESOLUTION, "1s 10m")
        .maybeOneOf(30, SlurmKeys.WINDOW, "10m 2h")
        .maybe(20, SlurmKeys.WINDOW_STEP, "1m")
        .maybeOneOf(25, SlurmKeys.MAX_JOBS, "1 4")
        .maybe(20, SlurmKeys.MAX_JOBS_PER_USER, 2)
        .maybe(15, SlurmKeys.MAX_STARTS, 1)
        .maybe(15, SlurmKeys.RESERVE_AFTER, "10m");
  }

  private List<FlowMapping> accounts() {
    return List.of(
        account("science").with(SlurmAccountKeys.USERS, "[user-1]"),
        account("physics")
            .with(SlurmAccountKeys.PARENT, "science")
            .with(SlurmAccountKeys.USERS, "[user-2, {name: user-3, shares: 4, usage: 2}]"),
        account("root"));
  }

  private FlowMapping account(String name) {
    return mapping()
        .with(SlurmAccountKeys.NAME, name)
        .maybeOneOf(50, SlurmAccountKeys.SHARES, "0 3 parent")
        .maybe(30, SlurmAccountKeys.DEFAULT_QOS, "high")
        .maybe(15, SlurmAccountKeys.MAX_JOBS, 2)
        .maybe(25, SlurmAccountKeys.TOTAL, limits());
  }

  private FlowMapping qos(String name) {
    return mapping()
        .with(SlurmAccountKeys.QOS_NAME, name)
        .with(SlurmAccountKeys.QOS_PRIORITY, choices.between(0, 9))
        .maybe(20, SlurmAccountKeys.QOS_TOTAL, limits())
        .maybe(35, SlurmAccountKeys.PER_USER, limits())
        .maybe(15, SlurmAccountKeys.PER_ACCOUNT, limits())
        .maybeOneOf(15, SlurmAccountKeys.QOS_PER_JOB, "{\"cores\":4} {\"nodes\":2} {\"time\":1h}")
        .maybeOneOf(
            30,
            SlurmAccountKeys.FLAGS,
            "no-reserve over-partition-qos partition-time-limit partition-max-nodes");
  }

  private FlowMapping limits() {
    return mapping()
        .maybeOneOf(40, SlurmAccountKeys.JOBS, "2 3")
        .maybeOneOf(40, SlurmAccountKeys.CORES, "4 8")
        .maybe(20, SlurmAccountKeys.MEMORY, "12GB")
        .maybe(20, SlurmAccountKeys.GPUS, 2)
        .maybeOneOf(25, SlurmAccountKeys.NODES, "2 4");
  }
}
