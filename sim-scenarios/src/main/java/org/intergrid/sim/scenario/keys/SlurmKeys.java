package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.keys.SlurmAccountKeys.UNSIGNED;
import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.FlagKind.FLAG;
import static org.intergrid.sim.scenario.values.FractionKind.RATIO;
import static org.intergrid.sim.scenario.values.LimitKind.UNLIMITED;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.wire.SlurmPriority;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.ValueOrSection;

/** The keys of the {@code slurm} scheduler that come from slurm.conf. */
public final class SlurmKeys {
  public static final KeySet SLURM_KEYS = new KeySet("slurm");
  public static final KeySet PARTITION_KEYS = new KeySet("slurm-partition");
  public static final KeySet PRIORITY_KEYS = new KeySet("slurm-priority");
  public static final KeySet WEIGHT_KEYS = new KeySet("slurm-weights");
  public static final KeySet MAIN_KEYS = new KeySet("slurm-main");
  public static final KeySet BACKFILL_KEYS = new KeySet("slurm-backfill");

  public static final Key<List<Section>> PARTITIONS =
      SLURM_KEYS.optional(
          "partitions",
          PARTITION_KEYS.entries(),
          "one of all nodes",
          "Its partitions, which may overlap.");
  public static final Key<Section> PRIORITY =
      SLURM_KEYS.optional("priority", PRIORITY_KEYS, "by submission", "Multifactor priority.");
  public static final Key<Section> MAIN =
      SLURM_KEYS.optional("main", MAIN_KEYS, "The main scheduler.");
  public static final Key<ValueOrSection<Boolean>> BACKFILL =
      SLURM_KEYS.withDefault(
          "backfill", FLAG.orMapping(BACKFILL_KEYS), "true", "Backfill: `false`, or its settings.");
  public static final Key<List<Section>> ACCOUNTS =
      SLURM_KEYS.optional(
          "accounts",
          SlurmAccountKeys.ACCOUNT_KEYS.entries(),
          "Accounts and their users, as `sacctmgr show assoc` lists them.");
  public static final Key<List<Section>> QOS =
      SLURM_KEYS.optional(
          "qos",
          SlurmAccountKeys.QOS_KEYS.entries(),
          "Qualities of service, as `sacctmgr show qos` lists them.");

  public static final Key<String> NAME = PARTITION_KEYS.required("name", TEXT, "`PartitionName`.");
  public static final Key<String> NODES =
      PARTITION_KEYS.optional("nodes", TEXT, "all", "`Nodes`, such as `cn[01-16],big1`.");
  public static final Key<Boolean> DEFAULT =
      PARTITION_KEYS.optional(
          "default", FLAG, "the first", "`Default`: it takes the jobs that name no partition.");
  public static final Key<Integer> TIER =
      PARTITION_KEYS.withDefault(
          "tier",
          COUNT,
          "1",
          "`PriorityTier`: jobs of a higher tier go first, whatever their priority.");
  public static final Key<Integer> JOB_FACTOR =
      PARTITION_KEYS.withDefault("job-factor", COUNT, "1", "`PriorityJobFactor`.");
  public static final Key<Optional<Long>> MAX_TIME =
      PARTITION_KEYS.withDefault(
          "max-time",
          POSITIVE_DURATION.orUnlimited(),
          UNLIMITED,
          "`MaxTime`: the longest estimate that it takes.");
  public static final Key<Optional<Integer>> MAX_NODES =
      PARTITION_KEYS.withDefault(
          "max-nodes", COUNT.orUnlimited(), UNLIMITED, "`MaxNodes`, for one job.");
  public static final Key<String> PARTITION_QOS =
      PARTITION_KEYS.optional(
          "qos", TEXT, "`QOS`: one whose limits hold for the partition's jobs too.");
  public static final Key<Boolean> EXCLUSIVE =
      PARTITION_KEYS.withDefault(
          "exclusive", FLAG, "false", "`OverSubscribe=EXCLUSIVE`: each job gets whole nodes.");
  public static final Key<Boolean> GUESTS =
      PARTITION_KEYS.withDefault(
          "guests",
          FLAG,
          "true",
          "Whether the grid's work may [run in it](slurm-scheduler.md#guests).");
  public static final Key<Long> MEMORY_PER_CORE =
      PARTITION_KEYS.optional(
          "memory-per-core", SIZE, "`DefMemPerCPU`, for jobs that ask for no memory.");
  public static final Key<Long> MEMORY_PER_NODE =
      PARTITION_KEYS.optional("memory-per-node", SIZE, "`DefMemPerNode`, likewise.");
  public static final Key<Section> BILLING =
      PARTITION_KEYS.optional(
          "billing",
          WEIGHT_KEYS,
          "cores only",
          "`TRESBillingWeights`: what counts as usage. Memory is billed by the GiB.");

  public static final Key<Long> AGE =
      PRIORITY_KEYS.withDefault(
          "age", UNSIGNED, "0", "`PriorityWeightAge`: for the wait so far, over `max-age`.");
  public static final Key<Long> FAIR_SHARE =
      PRIORITY_KEYS.withDefault(
          "fair-share",
          UNSIGNED,
          "0",
          "`PriorityWeightFairshare`: for the user's fair-share factor.");
  public static final Key<Long> JOB_SIZE =
      PRIORITY_KEYS.withDefault(
          "job-size",
          UNSIGNED,
          "0",
          "`PriorityWeightJobSize`: for the mean of the job's parts of the site's nodes and cores.");
  public static final Key<Long> PARTITION_WEIGHT =
      PRIORITY_KEYS.withDefault(
          "partition",
          UNSIGNED,
          "0",
          "`PriorityWeightPartition`: for the partition's `job-factor`, over the highest.");
  public static final Key<Long> QOS_WEIGHT =
      PRIORITY_KEYS.withDefault(
          "qos",
          UNSIGNED,
          "0",
          "`PriorityWeightQOS`: for the priority of the QOS, over the highest.");
  public static final Key<Long> ASSOCIATION =
      PRIORITY_KEYS.withDefault(
          "association",
          UNSIGNED,
          "0",
          "`PriorityWeightAssoc`: for the association's priority, over the highest.");
  public static final Key<Section> RESOURCES =
      PRIORITY_KEYS.optional(
          "resources",
          WEIGHT_KEYS,
          "`PriorityWeightTRES`: for the job's part of each resource of its partition.");
  public static final Key<Long> MAX_AGE =
      PRIORITY_KEYS.withDefault("max-age", POSITIVE_DURATION, "7d", "`PriorityMaxAge`.");
  public static final Key<Optional<Long>> HALF_LIFE =
      PRIORITY_KEYS.withDefault(
          "half-life",
          POSITIVE_DURATION.orUnlimited(),
          "7d",
          "`PriorityDecayHalfLife`: usage counts half as much after this long.");
  public static final Key<Long> PERIOD =
      PRIORITY_KEYS.withDefault(
          "period",
          POSITIVE_DURATION,
          "5m",
          "`PriorityCalcPeriod`: how often ages and fair shares are refreshed.");
  public static final Key<Boolean> FAVOR_SMALL =
      PRIORITY_KEYS.withDefault("favor-small", FLAG, "false", "`PriorityFavorSmall`.");
  public static final Key<Boolean> SIZE_OVER_TIME =
      PRIORITY_KEYS.withDefault(
          "size-over-time",
          FLAG,
          "false",
          "`SMALL_RELATIVE_TO_TIME`: a job's size is divided by its estimate in minutes.");
  public static final Key<Boolean> CLASSIC =
      PRIORITY_KEYS.withDefault(
          "algorithm",
          ChoiceKind.of("fair-tree", false).or("classic", true),
          "fair-tree",
          "How fair share is worked out. `NO_FAIR_TREE` is `classic`.");
  public static final Key<Integer> DAMPENING =
      PRIORITY_KEYS.withDefault(
          "dampening", POSITIVE_COUNT, "1", "`FairShareDampeningFactor`, for `classic`.");
  public static final Key<Boolean> BILL_LARGEST =
      PRIORITY_KEYS.withDefault(
          "bill-largest",
          FLAG,
          "false",
          "`MAX_TRES`: only the largest of cores, memory, GPUs and nodes is billed.");
  public static final Key<List<SlurmPriority.Factor>> UNNORMALISED =
      PRIORITY_KEYS.optional(
          "unnormalised",
          ChoiceKind.among(
                  List.of(
                      SlurmPriority.Factor.ASSOCIATION,
                      SlurmPriority.Factor.PARTITION,
                      SlurmPriority.Factor.QOS,
                      SlurmPriority.Factor.RESOURCES))
              .list(),
          "`NO_NORMAL_*`: the factors that are not divided by their highest value.");

  public static final Key<Double> CORES_WEIGHT =
      WEIGHT_KEYS.withDefault("cores", RATIO, "0", "The weight of `CPU`.");
  public static final Key<Double> MEMORY_WEIGHT =
      WEIGHT_KEYS.withDefault("memory", RATIO, "0", "The weight of `Mem`.");
  public static final Key<Double> GPUS_WEIGHT =
      WEIGHT_KEYS.withDefault("gpus", RATIO, "0", "The weight of `GRES/gpu`.");
  public static final Key<Double> NODES_WEIGHT =
      WEIGHT_KEYS.withDefault("nodes", RATIO, "0", "The weight of `Node`.");

  public static final Key<Long> MAIN_INTERVAL =
      MAIN_KEYS.withDefault(
          "interval",
          POSITIVE_DURATION,
          "60s",
          "`sched_interval`: how often it goes through the whole queue.");
  public static final Key<Integer> DEPTH =
      MAIN_KEYS.withDefault(
          "depth",
          COUNT,
          "100",
          "`default_queue_depth`: how far it goes after a submission or an end.");
  public static final Key<Optional<Integer>> PARTITION_DEPTH =
      MAIN_KEYS.withDefault(
          "partition-depth",
          POSITIVE_COUNT.orUnlimited(),
          UNLIMITED,
          "`partition_job_depth`: how far it goes in one partition.");
  public static final Key<Long> BATCH_DELAY =
      MAIN_KEYS.withDefault(
          "batch-delay",
          DURATION,
          "3s",
          "`batch_sched_delay`: the least time between passes that submissions bring.");
  public static final Key<Boolean> DEFER =
      MAIN_KEYS.withDefault("defer", FLAG, "false", "`defer`: ends wait for `batch-delay` too.");

  public static final Key<Long> BACKFILL_INTERVAL =
      BACKFILL_KEYS.withDefault("interval", POSITIVE_DURATION, "30s", "`bf_interval`.");
  public static final Key<Long> RESOLUTION =
      BACKFILL_KEYS.withDefault(
          "resolution",
          POSITIVE_DURATION,
          "60s",
          "`bf_resolution`: reservations are rounded down to this.");
  public static final Key<Long> WINDOW =
      BACKFILL_KEYS.withDefault(
          "window", POSITIVE_DURATION, "1d", "`bf_window`: how far ahead it reserves.");
  public static final Key<Long> WINDOW_STEP =
      BACKFILL_KEYS.optional(
          "window-step",
          POSITIVE_DURATION,
          "doubling",
          "`bf_window_linear`: how the batches of ending jobs grow.");
  public static final Key<Optional<Integer>> MAX_JOBS =
      BACKFILL_KEYS.withDefault(
          "max-jobs",
          POSITIVE_COUNT.orUnlimited(),
          "500",
          "`bf_max_job_test`: how many jobs a pass examines.");
  public static final Key<Optional<Integer>> MAX_JOBS_PER_USER =
      BACKFILL_KEYS.withDefault(
          "max-jobs-per-user", POSITIVE_COUNT.orUnlimited(), UNLIMITED, "`bf_max_job_user`.");
  public static final Key<Optional<Integer>> MAX_JOBS_PER_PARTITION =
      BACKFILL_KEYS.withDefault(
          "max-jobs-per-partition", POSITIVE_COUNT.orUnlimited(), UNLIMITED, "`bf_max_job_part`.");
  public static final Key<Optional<Integer>> MAX_JOBS_PER_ASSOCIATION =
      BACKFILL_KEYS.withDefault(
          "max-jobs-per-association",
          POSITIVE_COUNT.orUnlimited(),
          UNLIMITED,
          "`bf_max_job_assoc`.");
  public static final Key<Optional<Integer>> MAX_JOBS_PER_USER_PARTITION =
      BACKFILL_KEYS.withDefault(
          "max-jobs-per-user-partition",
          POSITIVE_COUNT.orUnlimited(),
          UNLIMITED,
          "`bf_max_job_user_part`.");
  public static final Key<Optional<Integer>> MAX_STARTS =
      BACKFILL_KEYS.withDefault(
          "max-starts",
          POSITIVE_COUNT.orUnlimited(),
          UNLIMITED,
          "`bf_max_job_start`: how many jobs a pass starts.");
  public static final Key<Long> RESERVE_AFTER =
      BACKFILL_KEYS.withDefault(
          "reserve-after",
          DURATION,
          "0s",
          "`bf_min_age_reserve`: a job that has waited less holds nobody back.");
  public static final Key<Long> RESERVE_PRIORITY =
      BACKFILL_KEYS.withDefault(
          "reserve-priority",
          UNSIGNED,
          "0",
          "`bf_min_prio_reserve`: nor does one of lower priority.");

  private SlurmKeys() {}
}
