package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.FlagKind.FLAG;
import static org.intergrid.sim.scenario.values.FractionKind.SHARE;
import static org.intergrid.sim.scenario.values.LimitKind.UNLIMITED;
import static org.intergrid.sim.scenario.values.PortionKind.COUNT_OR_PERCENTAGE;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.RATE;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_GROUP;

import java.util.List;
import java.util.Optional;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.NamedPolicy;
import org.intergrid.sim.scenario.values.PolicyKind;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;
import org.intergrid.sim.scenario.values.ValueOrSection;

/** The keys of a site and of a cloud. */
public final class SiteKeys {
  /** What sites and clouds have in common. */
  public static final KeySet MACHINE_KEYS = new KeySet("machines");

  public static final KeySet SITE_KEYS = new KeySet("site", MACHINE_KEYS);
  public static final KeySet CLOUD_KEYS = new KeySet("cloud", MACHINE_KEYS);
  public static final KeySet FAILURE_KEYS = new KeySet("failures");

  public static final Key<String> NAME =
      MACHINE_KEYS.required(
          "name", TextKind.NAME, "Its name. Elsewhere a site is written `grid/site`.");
  public static final Key<Integer> SLOTS =
      MACHINE_KEYS.required(
          "slots",
          POSITIVE_COUNT.upTo(ScenarioLimits.SLOTS),
          "How many slots it has. A site with `nodes` may leave it out.");
  public static final Key<Long> BOOT_TIME =
      MACHINE_KEYS.withDefault(
          "boot-time",
          DURATION,
          "0s",
          "How long a lease's machines take to boot. Local jobs do not boot.");
  public static final Key<Section> SLOT_TYPE =
      MACHINE_KEYS.optional("slot-type", SlotTypeKeys.SLOT_TYPE_KEYS, "What each slot is like.");
  public static final Key<Optional<Long>> BANDWIDTH =
      MACHINE_KEYS.withDefault(
          "bandwidth",
          RATE.orUnlimited(),
          UNLIMITED,
          "How fast it fetches an image, as in `100MB/s` or `1Gbit/s`.");
  public static final Key<Long> IMAGE_CACHE =
      MACHINE_KEYS.withDefault(
          "image-cache",
          SIZE,
          "0",
          "The room that it has for images. The one used longest ago goes first.");
  public static final Key<Double> FETCH_FAILURE =
      MACHINE_KEYS.withDefault(
          "fetch-failure", SHARE, "0%", "The chance that fetching an image fails.");
  public static final Key<Double> BOOT_FAILURE =
      MACHINE_KEYS.withDefault("boot-failure", SHARE, "0%", "The chance that a boot fails.");
  public static final Key<Double> DEPLOY_FAILURE =
      MACHINE_KEYS.withDefault(
          "deploy-failure", SHARE, "0%", "The chance that deploying services fails.");
  public static final Key<Section> FAILURES =
      MACHINE_KEYS.optional(
          "failures",
          FAILURE_KEYS,
          "Outages at random, such as `{mean-time-between: 30d, mean-repair: 4h}`.");
  public static final Key<Boolean> ABSENT =
      MACHINE_KEYS.withDefault("absent", FLAG, "false", "It takes no part until a `join` step.");
  public static final Key<NamedPolicy> DRIVER =
      MACHINE_KEYS.policy(
          PolicyKind.DRIVER,
          "What starts its machines under `serve`, written like a policy. `run` ignores it.");

  public static final Key<Integer> COPIES =
      SITE_KEYS.optional(
          "count",
          POSITIVE_COUNT.upTo(ScenarioLimits.SITES),
          "Makes so many copies, numbered as grids are.");
  public static final Key<List<Section>> NODES =
      SITE_KEYS.inPlaceOf(
          SLOTS,
          "nodes",
          NodeKeys.NODE_KEYS.list().notEmpty("list at least one kind, or give 'slots' instead"),
          "Its kinds of [node](nodes.md). Every job and lease is then placed on particular ones.");
  public static final Key<NamedPolicy> SCHEDULER =
      SITE_KEYS.policy(PolicyKind.SCHEDULER, "The local scheduler.");
  public static final Key<Section> SLURM =
      SITE_KEYS.optional(
          "slurm",
          SlurmKeys.SLURM_KEYS,
          "The [settings](#slurm) of the `slurm` scheduler, which it makes the default.");
  public static final Key<NamedPolicy> QUEUE_ORDER =
      SITE_KEYS.policy(
          PolicyKind.QUEUE_ORDER,
          "The order of its waiting local jobs. It does not inherit its gateway's, and cannot be `reciprocity`.");
  public static final Key<NamedPolicy> PROVISIONING =
      SITE_KEYS.policy(
          PolicyKind.PROVISIONING,
          "Which slots are at the grid's disposal. `none` gives the grid nothing.");
  public static final Key<Section> WORKLOAD =
      SITE_KEYS.optional("workload", WorkloadKeys.WORKLOAD_KEYS, "Its own local jobs.");
  public static final Key<Optional<Long>> OVERFLOW_AFTER =
      SITE_KEYS.withDefault(
          "overflow-after",
          DURATION.orUnlimited(),
          UNLIMITED,
          "A local job that is still queued after this long is also offered to the grid, to run"
              + " elsewhere. The first start wins.");
  public static final Key<Optional<Long>> MAX_WAIT =
      SITE_KEYS.withDefault(
          "max-wait",
          DURATION.orUnlimited(),
          UNLIMITED,
          "A local job that is still queued after this long is rejected, unless it has run here before.");
  public static final Key<Boolean> PREEMPTION =
      SITE_KEYS.withDefault(
          "preemption",
          FLAG,
          "false",
          "Local jobs start exactly when they would with no guests, and evict those in their way.");
  public static final Key<NamedPolicy> VICTIM_SELECTION =
      SITE_KEYS.policy(PolicyKind.VICTIM_SELECTION, "Which guests are evicted under `preemption`.");

  public static final Key<ValueOrSection<Long>> PRICE =
      CLOUD_KEYS.share(PeeringKeys.PRICE, "For a slot-hour: one amount, or a range `{min, max}`.");
  public static final Key<Long> BILLING =
      CLOUD_KEYS.optional(
          "billing",
          POSITIVE_DURATION,
          "by the millisecond",
          "Each lease is paid in whole [periods](model.md#billing-periods) of this length.");
  public static final Key<Field> BORROWERS =
      CLOUD_KEYS.optional("borrowers", GRID_GROUP, "every grid", "The grids that may use it.");
  public static final Key<Optional<Portion>> MAX_SLOTS =
      CLOUD_KEYS.share(PeeringKeys.MAX_SLOTS, "The most that each of them may use at once.");
  public static final Key<Optional<Long>> MAX_DEBT =
      CLOUD_KEYS.share(
          PeeringKeys.MAX_DEBT, "The most slot-hours that each of them may use in all.");

  public static final Key<Long> MEAN_TIME_BETWEEN =
      FAILURE_KEYS.required(
          "mean-time-between",
          POSITIVE_DURATION,
          "The mean of the exponential gaps between outages.");
  public static final Key<Long> MEAN_REPAIR =
      FAILURE_KEYS.required(
          "mean-repair", POSITIVE_DURATION, "The mean of their exponential lengths.");
  public static final Key<Portion> FAILED_SLOTS =
      FAILURE_KEYS.optional("slots", COUNT_OR_PERCENTAGE, "all", "How many slots fail.");

  private SiteKeys() {}
}
