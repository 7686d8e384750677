package org.intergrid.cli.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.intergrid.sim.results.Figures;

/** What a cluster's files say that its site does not, and what had to be assumed. */
final class Omissions {
  /** Settings of slurm.conf that bear on when or where jobs start. */
  private static final Pattern SCHEDULING =
      Pattern.compile(
          "preempt.*|priority.*|topology.*|licenses|burstbuffer.*|jobsubmit.*|clifilter.*|mcs.*"
              + "|def(cpu|mem)per.*|maxmemper.*|overtimelimit|completewait|resvoverrun"
              + "|suspend(time|exc.*)|power(plugin|parameters)|federation.*"
              + "|schedulertimeslice|nodefeaturesplugins|requeueexit.*");

  /** Settings of the daemons, and limits that any job in a log has already passed. */
  private static final Pattern DAEMON =
      Pattern.compile(
          "(slurm|accountingstor|acctgather|auth|backup|bcast|control|cpufreq|gpufreq|cred|crypto"
              + "|debug|defaultstorage|extsensors|groupupdate|healthcheck|jobacct|jobcomp|jobcont"
              + "|jobcred|jobcheckpoint|checkpoint|launch|mail|mpi|plug|prep|propagate|srun|switch"
              + "|task|unkillable|resv|resume|suspend|prolog|epilog|scron|tls|cert|hash|http|metrics"
              + "|namespace|url|x11|corespec|communication|dependency|interactive|dataparser).*"
              + "|.*timeout|allowspecresourcesusage|cachegroups|disablerootjobs|enforcepartlimits"
              + "|fastschedule|firstjobid|grestypes|inactivelimit|jobfileappend|jobrequeue"
              + "|keepalivetime|killonbadexit|killwait|logtimeformat|memlimitenforce|minjobage"
              + "|max(arraysize|batchrequeue|dbdmsgs|jobcount|jobid|nodecount|stepcount|taskspernode)"
              + "|msgaggregationparams|privatedata|proctracktype|rebootprogram|reconfigflags"
              + "|returntoservice|routeplugin|sallocdefaultcommand|scheduler(port|auth|rootfilter)"
              + "|statesavelocation|tmpfs|trackwckey|treewidth|usepam|vsizefactor|waittime");

  private final Map<String, Set<SlurmSetting>> byKey = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  void add(SlurmSetting setting) {
    byKey
        .computeIfAbsent(SlurmRecord.normal(setting.key()), key -> new LinkedHashSet<>())
        .add(setting);
  }

  void note(String text) {
    notes.add(Figures.printable(text));
  }

  /** A limit of zero closes something to all jobs, which is not modelled: the log's did run. */
  boolean allowsSome(SlurmSetting limit, long amount) {
    if (amount == 0) {
      add(limit);
    }
    return amount > 0;
  }

  Optional<Long> timeLimitMs(SlurmSetting limit) {
    return limit.timeMs().stream().boxed().findAny().filter(ms -> allowsSome(limit, ms));
  }

  /** Lists what is left of a record, but for keys that match and values that turn a thing off. */
  void addRest(SlurmRecord record, String harmlessKeys) {
    for (SlurmSetting setting : record.rest()) {
      if (!SlurmRecord.normal(setting.key()).matches(harmlessKeys) && !isOff(setting)) {
        add(setting);
      }
    }
  }

  /** A key that is not known may hold anything, so its value is never shown. */
  void addRestOfCluster(SlurmRecord general) {
    for (SlurmSetting setting : general.rest()) {
      String key = SlurmRecord.normal(setting.key());
      if (SCHEDULING.matcher(key).matches()) {
        if (!setting.value().isEmpty() && !isOff(setting)) {
          add(setting);
        }
      } else if (!DAEMON.matcher(key).matches() && !key.matches(".*(pass|secret|token).*")) {
        note(
            "%s (%s) is not a key that is known here."
                .formatted(setting.shownKey(), place(setting)));
      }
    }
  }

  private static boolean isOff(SlurmSetting setting) {
    String key = SlurmRecord.normal(setting.key());
    if (key.startsWith("allow") || key.equals("allocnodes")) {
      return setting.is("ALL");
    } else if (setting.unlimited()) {
      return !key.equals("overtimelimit");
    }
    return setting.is("NO", "OFF", "NONE", "UP", "cluster", "00:00:00")
        || setting.lowerCase().endsWith("/none")
        || (setting.is("0") && !key.matches("grp.*|.*submit.*"));
  }

  private static String place(SlurmSetting setting) {
    return Figures.printable(Path.of(setting.file()).getFileName() + ":" + setting.line());
  }

  List<String> keys() {
    return byKey.values().stream()
        .map(all -> all.iterator().next())
        .map(SlurmSetting::shownKey)
        .toList();
  }

  /** A line for each key, with its first use. */
  List<String> settings() {
    List<String> lines = new ArrayList<>();
    for (Set<SlurmSetting> all : byKey.values()) {
      SlurmSetting first = all.iterator().next();
      String more = all.size() > 1 ? ", and " + (all.size() - 1) + " more" : "";
      lines.add(first.shown() + "  (" + place(first) + more + ")");
    }
    return lines;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }
}
