package org.intergrid.cli.slurm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;

/** The partitions of a slurm.conf, as entries of a scenario. */
final class PartitionEntries {
  /** A job's log has its own time limit, whatever the default was. */
  private static final String HARMLESS =
      "hidden|cpubind|defaulttime|disablerootjobs|suspendtimeout";

  private final SlurmConf conf;
  private final ConfiguredNodes nodes;
  private final QosEntries qos;
  private final Omissions omissions;
  private final Map<SlurmRecord, Set<String>> members = new LinkedHashMap<>();

  PartitionEntries(SlurmConf conf, ConfiguredNodes nodes, QosEntries qos, Omissions omissions) {
    this.conf = conf;
    this.nodes = nodes;
    this.qos = qos;
    this.omissions = omissions;
    Set<String> names = new HashSet<>();
    for (SlurmRecord line : conf.partitions) {
      if (!names.add(line.head().value())) {
        throw line.head().bad("an earlier line has the same name");
      }
      Set<String> own = nodes.claim(line);
      if (own.isEmpty()) {
        omissions.note("The partition " + line.head().value() + " has no nodes in service.");
      } else {
        members.put(line, own);
      }
    }
    if (members.isEmpty()) {
      SlurmSetting first = conf.partitions.get(0).head();
      throw new BadInput(first.file(), first.line(), "no partition has a node in service");
    }
  }

  Set<String> names() {
    return members.keySet().stream().map(line -> line.head().value()).collect(Collectors.toSet());
  }

  List<YamlMapping> entries(boolean wholeNodes, boolean countMemory) {
    // Of several that claim to be the default, Slurm takes the last.
    Optional<SlurmRecord> chosen =
        members.keySet().stream()
            .filter(line -> line.take("Default").filter(SlurmSetting::yes).isPresent())
            .reduce((earlier, later) -> later);
    List<YamlMapping> entries = new ArrayList<>();
    members.forEach(
        (line, own) -> {
          YamlMapping entry = new YamlMapping().put("name", line.head().value());
          if (own.size() < nodes.claimed()) {
            entry.put("nodes", nodeList(line, own));
          }
          entry.putUnless("default", chosen.equals(Optional.of(line)), false);
          long priority = rank(line, "Priority", 1);
          entry.putUnless("tier", rank(line, "PriorityTier", priority), 1L);
          entry.putUnless("job-factor", rank(line, "PriorityJobFactor", priority), 1L);
          limits(line, entry);
          entry.putUnless("exclusive", exclusive(line) || wholeNodes, false);
          defaultMemory(line, countMemory ? entry : new YamlMapping());
          line.take("TRESBillingWeights")
              .ifPresent(list -> entry.put("billing", TresLists.billingWeights(list, omissions)));
          omissions.addRest(line, HARMLESS);
          entries.add(entry);
        });
    return entries;
  }

  private static long rank(SlurmRecord line, String key, long otherwise) {
    return line.take(key).map(TresLists::count).orElse(otherwise);
  }

  /** The list as its author wrote it, unless it names sets or nodes that are left out. */
  private static String nodeList(SlurmRecord line, Set<String> own) {
    return line.peek("Nodes")
        .filter(list -> list.hosts().size() == own.size() && Set.copyOf(list.hosts()).equals(own))
        .map(SlurmSetting::value)
        .orElseGet(() -> NodeNames.compress(own));
  }

  private void limits(SlurmRecord line, YamlMapping entry) {
    line.take("MaxTime")
        .flatMap(omissions::timeLimitMs)
        .ifPresent(ms -> entry.put("max-time", wholeMinutes(ms)));
    line.take("MaxNodes")
        .filter(most -> !most.unlimited() && omissions.allowsSome(most, most.whole()))
        .ifPresent(most -> entry.put("max-nodes", TresLists.count(most)));
    line.take("QOS").flatMap(qos::named).ifPresent(name -> entry.put("qos", name));
  }

  /** Slurm rounds a limit up to a minute. */
  private static String wholeMinutes(long ms) {
    return Figures.duration((ms + Times.MINUTE - 1) / Times.MINUTE * Times.MINUTE);
  }

  private static boolean exclusive(SlurmRecord line) {
    boolean exclusive = line.peek("OverSubscribe").filter(how -> how.is("EXCLUSIVE")).isPresent();
    if (exclusive) {
      line.take("OverSubscribe");
    }
    return exclusive;
  }

  /** A partition's default of either kind replaces the cluster's. */
  private void defaultMemory(SlurmRecord line, YamlMapping entry) {
    boolean settled = false;
    for (SlurmRecord level : List.of(line, conf.general)) {
      long perNode =
          level
              .take("DefMemPerNode")
              .filter(size -> !size.unlimited())
              .map(SlurmSetting::mebibytes)
              .orElse(0L);
      long perCore =
          level
              .take("DefMemPerCPU")
              .filter(size -> !size.unlimited())
              .map(SlurmSetting::mebibytes)
              .orElse(0L);
      if (!settled && perNode + perCore > 0) {
        entry.put(
            perNode > 0 ? "memory-per-node" : "memory-per-core",
            YamlMapping.size(perNode > 0 ? perNode : perCore));
        settled = true;
      }
    }
  }
}
