package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.FlagKind.FLAG;
import static org.intergrid.sim.scenario.values.FractionKind.RATIO;
import static org.intergrid.sim.scenario.values.FractionKind.SHARE;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.FILE_PATH;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;
import static org.intergrid.sim.scenario.values.TextKind.VERBATIM;

import java.util.List;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.OpenMappingKind;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;
import org.intergrid.sim.workload.log.DateOrder;
import org.intergrid.sim.workload.models.RunTimes;

/** The keys of a site's or a grid's {@code workload}. */
public final class WorkloadKeys {
  public static final KeySet TRACE_KEYS = new KeySet("trace");
  public static final KeySet LUBLIN_KEYS = new KeySet("lublin");
  public static final KeySet POISSON_KEYS = new KeySet("poisson", LUBLIN_KEYS);
  public static final KeySet BAG_OF_TASKS_KEYS = new KeySet("bag-of-tasks", POISSON_KEYS);

  /** What applies to the jobs of any log or model, a site's or a grid's. */
  public static final KeySet ANY_SOURCE_KEYS = new KeySet("any-source");

  public static final KeySet WORKLOAD_KEYS =
      new KeySet("workload", TRACE_KEYS, BAG_OF_TASKS_KEYS, ANY_SOURCE_KEYS);
  public static final KeySet GRID_WORKLOAD_KEYS =
      new KeySet("grid-workload", WORKLOAD_KEYS, RequestKeys.TERM_KEYS);

  /** The values of {@code model}. */
  public enum ModelName {
    LUBLIN,
    POISSON,
    BAG_OF_TASKS;

    /** The keys that apply to this model. */
    public KeySet keys() {
      return switch (this) {
        case LUBLIN -> LUBLIN_KEYS;
        case POISSON -> POISSON_KEYS;
        case BAG_OF_TASKS -> BAG_OF_TASKS_KEYS;
      };
    }
  }

  public static final Key<Field> TRACE =
      TRACE_KEYS.optional(
          "trace",
          FILE_PATH,
          "A [log](workloads.md#formats) in SWF, GWF or CSV, or from `sacct` or Batsim, plain or compressed. Its path is relative to the scenario.");
  public static final Key<List<String>> PARTITIONS =
      TRACE_KEYS.optional(
          "partitions",
          TEXT.list().notEmpty("name at least one, or leave the key out to keep all"),
          "all",
          "Keeps only these, by number or name. `-1` stands for jobs that name none. With several clusters, also `alpha/batch` or `alpha/*`.");
  public static final Key<List<String>> QUEUES =
      TRACE_KEYS.optional(
          "queues",
          TEXT.list().notEmpty("name at least one, or leave the key out to keep all"),
          "all",
          "Keeps only these queues of an SWF, GWF or CSV log, by number or name. `-1` stands for jobs that name none.");
  public static final Key<Integer> LIMIT =
      TRACE_KEYS.optional(
          "limit",
          COUNT,
          "all",
          "Keeps the first so many usable jobs, of those that `partitions`, `queues`, `from` and `to` leave.");
  public static final Key<String> ORIGIN =
      TRACE_KEYS.optional(
          "origin",
          TEXT,
          "the first submission",
          "For a log of dates or Unix times: the date, date and time, or Unix time that becomes"
              + " time 0. Earlier jobs are skipped.");
  public static final Key<Long> FROM =
      TRACE_KEYS.withDefault(
          "from", DURATION, "0s", "Keeps jobs submitted from this time on, and makes it time 0.");
  public static final Key<Long> TO =
      TRACE_KEYS.optional("to", DURATION, "Keeps jobs submitted before this time.");
  public static final Key<Double> TRACE_LOAD =
      TRACE_KEYS.optional(
          "load",
          RATIO,
          "Sets the pace of arrivals so that the jobs reach this load. Not with `load-scale`.");
  public static final Key<Double> LOAD_SCALE =
      TRACE_KEYS.withDefault(
          "load-scale",
          RATIO,
          "1",
          "Jobs arrive so many times as fast. Sizes and run times stay as they are.");
  public static final Key<Boolean> LENIENT =
      TRACE_KEYS.withDefault(
          "lenient",
          FLAG,
          "false",
          "A line that cannot be read is skipped and counted, where it would be an error.");
  public static final Key<String> DELIMITER =
      TRACE_KEYS.optional(
          "delimiter",
          VERBATIM,
          "found from the log",
          "For `sacct` and CSV: what separates fields.");
  public static final Key<List<String>> COLUMNS =
      TRACE_KEYS.optional(
          "columns",
          TEXT.list(),
          "found from the log",
          "For `sacct` and CSV: the column names, if there is no header.");
  public static final Key<Section> MAPPING =
      TRACE_KEYS.optional(
          "mapping",
          OpenMappingKind.MAPPING_OF_TEXTS,
          "Reads the log as [CSV](workloads.md#any-csv), and names its columns, like `{submit: queued, run: seconds, slots: cores}`.");
  public static final Key<DateOrder> DATE_ORDER =
      TRACE_KEYS.withDefault(
          "date-order",
          ChoiceKind.among(List.of(DateOrder.values())),
          "auto",
          "How to read a date like 03/04/2024. With `auto`, some date in the log must show it.");
  public static final Key<String> TIME_ZONE =
      TRACE_KEYS.optional(
          "time-zone",
          TEXT,
          "`UTC`",
          "The zone of dates that have no offset, in a log or in `origin`, like"
              + " `Europe/Paris`.");

  public static final Key<ModelName> MODEL =
      LUBLIN_KEYS.optional(
          "model", ChoiceKind.among(List.of(ModelName.values())), "The model to draw jobs from.");
  public static final Key<Integer> JOBS =
      LUBLIN_KEYS.optional(
          "jobs", COUNT, "as many as come before `until`", "How many jobs to draw.");
  public static final Key<Double> MODEL_LOAD =
      LUBLIN_KEYS.share(
          TRACE_LOAD,
          "Sets the pace of arrivals so as to reach this load: slot time submitted over slot time"
              + " on hand, the site's or all the grid's.");
  public static final Key<Long> MEAN_GAP =
      LUBLIN_KEYS.optional(
          "mean-gap",
          POSITIVE_DURATION,
          "In place of `load`: the mean time between jobs, or between bags. Only `lublin` can do"
              + " without both.");
  public static final Key<Double> OVERESTIMATE =
      LUBLIN_KEYS.withDefault("overestimate", RATIO, "1", "A job's estimate over its run time.");

  public static final Key<Integer> USERS =
      LUBLIN_KEYS.optional(
          "users",
          POSITIVE_COUNT.upTo(100_000),
          "none",
          "Gives the jobs to so many users, `user-1` and on, and changes nothing else. A bag's tasks have one user.");
  public static final Key<Double> USER_SKEW =
      LUBLIN_KEYS.withDefault(
          "user-skew",
          RATIO,
          "1",
          "With `users`: the *n*-th user's part of the jobs goes as 1 / *n* to this power. 0 makes them equal.");
  public static final Key<List<Section>> RESOURCES =
      LUBLIN_KEYS.optional(
          "resources",
          NodeKeys.MIX_KEYS.list(),
          "only slots",
          "What the jobs [ask of nodes](nodes.md#what-work-asks-for). Each job draws one entry, and is otherwise the same.");
  public static final Key<List<String>> SUBMIT_TO =
      LUBLIN_KEYS.optional(
          "submit-to",
          TextKind.TEXT.list(),
          "the default one",
          "For local jobs: the [Slurm partitions](slurm-scheduler.md#partitions) that each job is submitted to. It runs in any that takes it.");
  public static final Key<Double> HETEROGENEOUS =
      LUBLIN_KEYS.optional(
          "heterogeneous",
          SHARE,
          "none",
          "For local jobs: so many of those with several slots are [two or three parts](workloads.md#heterogeneous-jobs) that start together.");
  public static final Key<Long> MEAN_RUN =
      POISSON_KEYS.withDefault(
          "mean-run",
          POSITIVE_DURATION,
          "1h",
          "For `poisson` and `bag-of-tasks`: the mean run time.");
  public static final Key<RunTimes> RUN_TIMES =
      POISSON_KEYS.withDefault(
          "run-times",
          ChoiceKind.among(List.of(RunTimes.values())),
          "exponential",
          "For `poisson` and `bag-of-tasks`: how run times vary.");
  public static final Key<Integer> SLOTS =
      POISSON_KEYS.withDefault(
          "slots",
          POSITIVE_COUNT.upTo(ScenarioLimits.SLOTS),
          "1",
          "For `poisson` and `bag-of-tasks`: each job's slots.");

  public static final Key<Integer> TASKS =
      BAG_OF_TASKS_KEYS.withDefault(
          "tasks", POSITIVE_COUNT, "100", "For `bag-of-tasks`: the jobs in a bag.");

  public static final Key<Double> DEADLINE_FACTOR =
      ANY_SOURCE_KEYS.optional(
          "deadline-factor",
          RATIO,
          "no deadlines",
          "Gives each job a [deadline](model.md#deadlines): its submission, plus so many times its"
              + " estimate.");

  /** Where a workload's jobs come from. */
  public static final KeySet SOURCE_KEYS = WORKLOAD_KEYS.exactlyOne(TRACE, MODEL);

  private WorkloadKeys() {}
}
