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
  private final Set<String> closed = new HashSet<>();

  /** Takes the partitions that the cluster's log has jobs in. */
  PartitionEntries(
      SlurmConf conf,
      ConfiguredNodes nodes,
      QosEntries qos,
      Set<String> logged,
      Omissions omissions) {
    this.conf = conf;
    this.nodes = nodes;
    this.qos = qos;
    this.omissions = omissions;
    Set<String> names = new HashSet<>();
    for (SlurmRecord line : conf.partitions) {
      if (!names.add(line.head().value())) {
        throw line.head().bad("an earlier line has the same name");
      }
      String name = line.head().value();
      Optional<SlurmSetting> state = line.take("State").filter(PartitionEntries::isClosed);
      if (state.isPresent() && !logged.contains(name)) {
        omissions.note(
            "The partition %s is %s, and is left out.".formatted(name, state.get().value()));
        continue;
      } else if (state.isPresent()) {
        closed.add(name);
        omissions.note(
            "The partition %s is %s, but the log has jobs in it. It runs those, and takes no guests."
                .formatted(name, state.get().value()));
      }
      Set<String> own = nodes.claim(line);
      if (own.isEmpty()) {
        omissions.note("The partition " + name + " has no nodes in service.");
      } else {
        members.put(line, own);
      }
    }
    if (members.isEmpty()) {
      SlurmSetting first = conf.partitions.get(0).head();
      throw new BadInput(
          first.file(),
          first.line(),
          "no partition has a node in service"
              + (conf.partitions.stream()
                      .anyMatch(
                          line -> line.peek("State").filter(PartitionEntries::isClosed).isPresent())
                  ? " and is UP"
                  : ""));
    }
    closeRestricted(logged);
  }

  /** Else a guest could have a group's own nodes, or escape all limits in a partition for staff. */
  private void closeRestricted(Set<String> logged) {
    List<String> restricted =
        members.keySet().stream()
            .filter(line -> !closed.contains(line.head().value()))
            .filter(line -> isRestricted(line, logged.contains(line.head().value())))
            .map(line -> line.head().value())
            .toList();
    // A restriction that every partition has only says who may use the cluster.
    boolean anyOpen =
        names().stream().anyMatch(name -> !closed.contains(name) && !restricted.contains(name));
    if (anyOpen && !restricted.isEmpty()) {
      closed.addAll(restricted);
      omissions.note(
          "Partitions that only some may use take no guests; to lend them, remove 'guests: false': "
              + String.join(", ", restricted));
    }
  }

  /** Many centres list the QOS of every partition, so that counts only where no job has run. */
  private static boolean isRestricted(SlurmRecord line, boolean used) {
    if (line.peek("Default").filter(SlurmSetting::yes).isPresent()) {
      return false;
    }
    return allowsOnlySome(line, "AllowAccounts")
        || allowsOnlySome(line, "AllowGroups")
        || (!used && allowsOnlySome(line, "AllowQos"))
        || line.peek("RootOnly").filter(SlurmSetting::yes).isPresent()
        || line.peek("ReqResv").filter(SlurmSetting::yes).isPresent();
  }

  private static boolean allowsOnlySome(SlurmRecord line, String key) {
    return line.peek(key).filter(allowed -> !allowed.is("ALL")).isPresent();
  }

  /** In each of these states Slurm starts no job that is submitted from now on. */
  private static boolean isClosed(SlurmSetting state) {
    if (!state.is("UP", "DOWN", "DRAIN", "INACTIVE")) {
      throw state.bad("expected UP, DOWN, DRAIN or INACTIVE");
    }
    return !state.is("UP");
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
          entry.putUnless("guests", !closed.contains(line.head().value()), true);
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
      long perNode = takeMebibytes(level, "DefMemPerNode");
      long perCore = takeMebibytes(level, "DefMemPerCPU");
      if (!settled && perNode + perCore > 0) {
        entry.put(
            perNode > 0 ? "memory-per-node" : "memory-per-core",
            YamlMapping.size(perNode > 0 ? perNode : perCore));
        settled = true;
      }
    }
  }

  /** Zero if it is unset or unlimited. */
  private static long takeMebibytes(SlurmRecord level, String key) {
    return level
        .take(key)
        .filter(size -> !size.unlimited())
        .map(SlurmSetting::mebibytes)
        .orElse(0L);
  }
}
