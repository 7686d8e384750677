package org.intergrid.cli.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;

/** The cluster-wide settings of a slurm.conf: selection, priority, and the two schedulers. */
final class SchedulingEntries {
  /** A simulated pass takes no time, so whatever bounds a pass's cost has no effect. */
  private static final String HARMLESS_PARAMETERS =
      "bf_continue|bf_max_time|bf_yield_.*|max_rpc_cnt|max_sched_time|sched_min_interval"
          + "|build_queue_timeout|max_script_size|max_submit_line_size|no_env_cache|enable_user_top"
          + "|.*_wait_nodes|.*_hetjob_steps|nohold_on_prolog_fail|no_backup_scheduling|ignore_numa"
          + "|kill_invalid_depend|max_depend_depth|requeue_setup_env_fail|disable_job_shrink";

  private static final String HARMLESS_SELECTION =
      "cr_(cpu|core)(_memory)?|cr_memory|cr_core_default_dist_block|other_cons_t?res";

  private final SlurmRecord general;
  private final SlurmRecord parameters;
  private final Omissions omissions;
  final boolean wholeNodes;
  final boolean countMemory;
  final boolean enforceLimits;

  SchedulingEntries(SlurmRecord general, Omissions omissions) {
    this.general = general;
    this.omissions = omissions;
    parameters = partsOf("SchedulerParameters");
    Optional<String> select = plugin("SelectType", "linear", "cons_res", "cons_tres");
    if (general.peek("SelectType").isEmpty()) {
      omissions.note(
          "With no SelectType, jobs share nodes, as from Slurm 23.11. For an older one, make each partition exclusive.");
    }
    wholeNodes = select.equals(Optional.of("linear"));
    countMemory =
        general
            .peek("SelectTypeParameters")
            .map(how -> how.lowerCase().contains("memory"))
            .orElse(!wholeNodes);
    omissions.addRest(partsOf("SelectTypeParameters"), HARMLESS_SELECTION);
    SlurmRecord enforced = partsOf("AccountingStorageEnforce");
    // Slurm also takes "limit", and once took 2.
    enforceLimits = Stream.of("limits", "limit", "2", "safe", "all").anyMatch(enforced::flag);
  }

  private SlurmRecord partsOf(String key) {
    return general
        .take(key)
        .map(SlurmSetting::parts)
        .orElseGet(() -> new SlurmRecord(general.head()));
  }

  /** The name after the slash, if it is one that is modelled. */
  private Optional<String> plugin(String key, String... modelled) {
    Optional<SlurmSetting> setting = general.take(key);
    Optional<String> name =
        setting
            .map(one -> one.lowerCase().replaceFirst(".*/", ""))
            .filter(List.of(modelled)::contains);
    if (name.isEmpty()) {
      setting.ifPresent(omissions::add);
    }
    return name;
  }

  void addTo(YamlMapping slurm) {
    Optional<String> type = plugin("PriorityType", "basic", "multifactor");
    YamlMapping priority = weights();
    boolean weighted = priority.size() > 0;
    boolean multifactor = type.map("multifactor"::equals).orElse(weighted);
    if (type.isEmpty() && weighted) {
      omissions.note(
          "The priority weights are taken to apply, as they do by default from Slurm 23.11.");
    }
    timing(priority);
    flags(priority, multifactor ? omissions : new Omissions());
    if (multifactor) {
      slurm.keep("priority", priority);
    }
    slurm.put("main", mainScheduler());
    boolean off = parameters.peek("bf_interval").filter(SlurmSetting::unlimited).isPresent();
    boolean builtin = plugin("SchedulerType", "backfill", "builtin").equals(Optional.of("builtin"));
    YamlMapping backfill = backfill();
    slurm.put("backfill", off || builtin ? (Object) false : backfill);
    omissions.addRest(parameters, HARMLESS_PARAMETERS);
  }

  private YamlMapping weights() {
    YamlMapping priority =
        new YamlMapping()
            .putUnless("age", general.whole("PriorityWeightAge", 0), 0L)
            .putUnless("fair-share", general.whole("PriorityWeightFairshare", 0), 0L)
            .putUnless("job-size", general.whole("PriorityWeightJobSize", 0), 0L)
            .putUnless("partition", general.whole("PriorityWeightPartition", 0), 0L)
            .putUnless("qos", general.whole("PriorityWeightQOS", 0), 0L)
            .putUnless("association", general.whole("PriorityWeightAssoc", 0), 0L);
    general
        .take("PriorityWeightTRES")
        .ifPresent(list -> priority.put("resources", TresLists.priorityWeights(list, omissions)));
    return priority;
  }

  private void timing(YamlMapping priority) {
    general
        .take("PriorityMaxAge")
        .ifPresent(
            age ->
                priority.put(
                    "max-age",
                    Figures.duration(Math.max(Times.SECOND, age.timeMs().orElse(Times.LONGEST)))));
    general
        .take("PriorityDecayHalfLife")
        .map(life -> life.timeMs().orElse(0))
        .ifPresent(ms -> priority.put("half-life", ms == 0 ? "unlimited" : Figures.duration(ms)));
    general
        .take("PriorityCalcPeriod")
        .ifPresent(
            period -> {
              long ms = period.timeMs().orElse(0);
              if (ms == 0) {
                throw period.bad("expected at least a minute");
              }
              priority.put("period", Figures.duration(ms));
            });
  }

  private void flags(YamlMapping priority, Omissions listed) {
    SlurmRecord flags = partsOf("PriorityFlags");
    priority.putUnless(
        "favor-small",
        general.take("PriorityFavorSmall").filter(SlurmSetting::yes).isPresent(),
        false);
    priority.putUnless("size-over-time", flags.flag("SMALL_RELATIVE_TO_TIME"), false);
    priority.putUnless("bill-largest", flags.flag("MAX_TRES"), false);
    long dampening =
        Math.max(1, general.take("FairShareDampeningFactor").map(TresLists::count).orElse(1L));
    boolean fairTree = flags.flag("FAIR_TREE");
    if (flags.flag("NO_FAIR_TREE") || flags.has("DEPTH_OBLIVIOUS")) {
      priority.put("algorithm", "classic");
    } else if (!fairTree && general.peek("FastSchedule", "CacheGroups").isPresent()) {
      listed.note(
          "Fair share is Fair Tree, as from Slurm 19.05. This file looks older; if so, add 'algorithm: classic' to priority.");
    }
    priority.putUnless("dampening", dampening, 1L);
    boolean all = flags.flag("NO_NORMAL_ALL");
    List<String> raw = new ArrayList<>();
    for (String pair :
        List.of("ASSOC:association", "PART:partition", "QOS:qos", "TRES:resources")) {
      int colon = pair.indexOf(':');
      if (flags.flag("NO_NORMAL_" + pair.substring(0, colon)) || all) {
        raw.add(pair.substring(colon + 1));
      }
    }
    priority.put("unnormalised", raw);
    listed.addRest(flags, "calculate_running");
  }

  private YamlMapping mainScheduler() {
    YamlMapping main = new YamlMapping();
    parameters.peek("sched_interval").filter(SlurmSetting::unlimited).ifPresent(omissions::add);
    time(main, "interval", "sched_interval", Times.SECOND);
    count(main, "depth", "default_queue_depth");
    count(main, "partition-depth", "partition_job_depth");
    parameters
        .take("batch_sched_delay")
        .ifPresent(
            delay -> main.put("batch-delay", Figures.duration(delay.whole() * Times.SECOND)));
    return main.putUnless("defer", parameters.flag("defer"), false);
  }

  private YamlMapping backfill() {
    YamlMapping backfill = new YamlMapping();
    time(backfill, "interval", "bf_interval", Times.SECOND);
    time(backfill, "resolution", "bf_resolution", Times.SECOND);
    time(backfill, "window", "bf_window", Times.MINUTE);
    time(backfill, "window-step", "bf_window_linear", Times.SECOND);
    count(backfill, "max-jobs", "bf_max_job_test", "max_job_bf");
    count(backfill, "max-jobs-per-user", "bf_max_job_user");
    count(backfill, "max-jobs-per-partition", "bf_max_job_part");
    count(backfill, "max-jobs-per-association", "bf_max_job_assoc");
    count(backfill, "max-jobs-per-user-partition", "bf_max_job_user_part");
    count(backfill, "max-starts", "bf_max_job_start");
    time(backfill, "reserve-after", "bf_min_age_reserve", Times.SECOND);
    return backfill.putUnless("reserve-priority", parameters.whole("bf_min_prio_reserve", 0), 0L);
  }

  private void time(YamlMapping mapping, String key, String parameter, long unitMs) {
    positive(parameter).ifPresent(units -> mapping.put(key, Figures.duration(units * unitMs)));
  }

  private void count(YamlMapping mapping, String key, String... spellings) {
    positive(spellings).ifPresent(count -> mapping.put(key, count));
  }

  /** Zero stands for the default. */
  private Optional<Long> positive(String... spellings) {
    return parameters
        .take(spellings)
        .filter(one -> !one.unlimited())
        .map(TresLists::count)
        .filter(number -> number > 0);
  }
}
