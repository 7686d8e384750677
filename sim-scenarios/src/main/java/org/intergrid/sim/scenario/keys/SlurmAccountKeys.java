package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.FractionKind.RATIO;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.QuantityKind.SLOT_HOURS;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import org.intergrid.protocol.wire.SlurmQos;
import org.intergrid.sim.scenario.values.BoundedKind;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.QuantityKind;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.ValueKind;
import org.intergrid.sim.scenario.values.ValueOrSection;

/** The keys of the {@code slurm} scheduler that come from sacctmgr's listings. */
public final class SlurmAccountKeys {
  public static final KeySet ASSOCIATION_KEYS = new KeySet("slurm-association");
  public static final KeySet ACCOUNT_KEYS = new KeySet("slurm-account", ASSOCIATION_KEYS);
  public static final KeySet USER_KEYS = new KeySet("slurm-user", ASSOCIATION_KEYS);
  public static final KeySet QOS_KEYS = new KeySet("slurm-qos");
  public static final KeySet RESOURCE_LIMIT_KEYS = new KeySet("slurm-resource-limits");
  public static final KeySet GROUP_LIMIT_KEYS =
      new KeySet("slurm-group-limits", RESOURCE_LIMIT_KEYS);
  public static final KeySet JOB_LIMIT_KEYS = new KeySet("slurm-job-limits", RESOURCE_LIMIT_KEYS);

  /** What stands for a number of shares in an association that goes by its parent's. */
  public static final String PARENTS_SHARES = "parent";

  /** Slurm keeps weights, shares and priorities in 32 bits. */
  public static final ValueKind<Long> UNSIGNED =
      new BoundedKind<>(
          QuantityKind.WHOLE_NUMBER, "0", "4294967295", "must be from {least} to {most}");

  public static final Key<String> NAME =
      ASSOCIATION_KEYS.required("name", TEXT, "`Account` or `User`.");
  public static final Key<String> SHARES =
      ASSOCIATION_KEYS.withDefault("shares", TEXT, "1", "`Share`: a whole number, or `parent`.");
  public static final Key<Long> PRIORITY =
      ASSOCIATION_KEYS.optional("priority", UNSIGNED, "inherited", "`Priority`.");
  public static final Key<String> DEFAULT_QOS =
      ASSOCIATION_KEYS.optional(
          "default-qos", TEXT, "inherited, or `normal`", "`Def QOS`, for jobs that name none.");
  public static final Key<Integer> MAX_JOBS =
      ASSOCIATION_KEYS.optional(
          "max-jobs", COUNT, "inherited", "`MaxJobs`: how many jobs each user may run in it.");
  public static final Key<Section> PER_JOB =
      ASSOCIATION_KEYS.optional("per-job", JOB_LIMIT_KEYS, "inherited", "`MaxTRES` and `MaxWall`.");
  public static final Key<Section> TOTAL =
      ASSOCIATION_KEYS.optional(
          "total",
          GROUP_LIMIT_KEYS,
          "`GrpJobs` and `GrpTRES`, for all that runs in it and below it.");
  public static final Key<String> PARENT =
      ACCOUNT_KEYS.withDefault("parent", TEXT, "root", "An account's `ParentName`.");
  public static final Key<List<ValueOrSection<String>>> USERS =
      ACCOUNT_KEYS.optional(
          "users", TEXT.orMapping(USER_KEYS).entries(), "An account's users: names, or mappings.");
  public static final Key<String> PARTITION =
      USER_KEYS.optional(
          "partition", TEXT, "all", "A user's `Partition`: the association is for jobs there.");
  public static final Key<Long> USAGE =
      USER_KEYS.withDefault(
          "usage",
          SLOT_HOURS,
          "0",
          "A user's usage at time zero, in core-hours: `RawUsage` of `sshare`, over 3,600.");

  public static final Key<String> QOS_NAME = QOS_KEYS.required("name", TEXT, "`Name`.");
  public static final Key<Long> QOS_PRIORITY =
      QOS_KEYS.withDefault("priority", UNSIGNED, "0", "`Priority`.");
  public static final Key<Double> USAGE_FACTOR =
      QOS_KEYS.withDefault(
          "usage-factor", RATIO, "1", "`UsageFactor`: its jobs' usage is multiplied by this.");
  public static final Key<Section> QOS_TOTAL =
      QOS_KEYS.optional("total", GROUP_LIMIT_KEYS, "`GrpJobs` and `GrpTRES`.");
  public static final Key<Section> PER_USER =
      QOS_KEYS.optional("per-user", GROUP_LIMIT_KEYS, "`MaxJobsPU` and `MaxTRESPU`.");
  public static final Key<Section> PER_ACCOUNT =
      QOS_KEYS.optional("per-account", GROUP_LIMIT_KEYS, "`MaxJobsPA` and `MaxTRESPA`.");
  public static final Key<Section> QOS_PER_JOB =
      QOS_KEYS.optional("per-job", JOB_LIMIT_KEYS, "`MaxTRES` and `MaxWall`.");
  public static final Key<List<SlurmQos.Flag>> FLAGS =
      QOS_KEYS.optional(
          "flags",
          ChoiceKind.among(
                  List.of(
                      SlurmQos.Flag.NO_RESERVE,
                      SlurmQos.Flag.OVER_PARTITION_QOS,
                      SlurmQos.Flag.PARTITION_TIME_LIMIT,
                      SlurmQos.Flag.PARTITION_MAX_NODES))
              .list(),
          "`NoReserve`, `OverPartQOS`, `PartitionTimeLimit` and `PartitionMaxNodes`.");

  public static final Key<Integer> CORES =
      RESOURCE_LIMIT_KEYS.optional("cores", COUNT, "unlimited", "`cpu`.");
  public static final Key<Long> MEMORY =
      RESOURCE_LIMIT_KEYS.optional("memory", SIZE, "unlimited", "`mem`.");
  public static final Key<Integer> GPUS =
      RESOURCE_LIMIT_KEYS.optional("gpus", COUNT, "unlimited", "`gres/gpu`.");
  public static final Key<Integer> NODES =
      RESOURCE_LIMIT_KEYS.optional(
          "nodes", COUNT, "unlimited", "`node`. A node that several jobs share counts once.");
  public static final Key<Integer> JOBS =
      GROUP_LIMIT_KEYS.optional("jobs", COUNT, "unlimited", "Running jobs. Not in `per-job`.");
  public static final Key<Long> TIME =
      JOB_LIMIT_KEYS.optional(
          "time", POSITIVE_DURATION, "unlimited", "The longest estimate. Only in `per-job`.");

  private SlurmAccountKeys() {}
}
