package org.intergrid.cli.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.cli.text.YamlQuoting;

/** A Slurm cluster as the keys of one site. A fault in its files is {@code BadInput}. */
public final class ImportedCluster {
  private final Omissions omissions = new Omissions();
  private final YamlMapping site = new YamlMapping();
  private final String name;
  private final Set<String> partitionNames;

  /**
   * Takes what gives, for a ClusterName, the partitions in the log. A job may name several, with
   * commas.
   */
  public ImportedCluster(SlurmExports files, Function<String, List<String>> loggedPartitions) {
    SlurmConf conf = new SlurmConf(files.conf());
    name = conf.general.text("ClusterName");
    SchedulingEntries scheduling = new SchedulingEntries(conf.general, omissions);
    ConfiguredNodes nodes = new ConfiguredNodes(conf, omissions);
    QosEntries qos = new QosEntries(files.qos(), omissions);
    List<String> logged = loggedPartitions.apply(name);
    PartitionEntries partitions =
        new PartitionEntries(
            conf,
            nodes,
            qos,
            logged.stream()
                .flatMap(names -> Stream.of(names.split(",")))
                .collect(Collectors.toSet()),
            omissions);
    partitionNames = partitions.names();
    ListedLimits limits = new ListedLimits(scheduling.enforceLimits, omissions);

    site.put("nodes", nodes.kinds(scheduling.countMemory)).put("scheduler", "slurm");
    YamlMapping slurm = new YamlMapping();
    slurm.put("partitions", partitions.entries(scheduling.wholeNodes, scheduling.countMemory));
    scheduling.addTo(slurm);
    noteMissingListings(files, conf.general, scheduling.enforceLimits);
    omissions.addRestOfCluster(conf.general);
    AccountEntries accounts = new AccountEntries(qos, limits, omissions);
    files
        .associations()
        .ifPresent(file -> slurm.put("accounts", accounts.entries(file, name, partitionNames)));
    site.put("slurm", slurm.put("qos", qos.entries(limits)));
    noteLacking(logged);
  }

  private void noteMissingListings(SlurmExports files, SlurmRecord general, boolean limits) {
    if (files.associations().isEmpty()
        && (limits || general.whole("PriorityWeightFairshare", 0) > 0)) {
      omissions.note("Without --associations, every account and user has one share and no limits.");
    }
    if (files.qos().isEmpty() && (limits || general.whole("PriorityWeightQOS", 0) > 0)) {
      omissions.note("Without --qos, no QOS has a priority or limits.");
    }
  }

  /** Its ClusterName, or empty. */
  public String name() {
    return name;
  }

  private void noteLacking(Collection<String> logged) {
    List<String> lacking =
        logged.stream()
            .filter(names -> Stream.of(names.split(",")).noneMatch(partitionNames::contains))
            .toList();
    if (!lacking.isEmpty()) {
      omissions.note(
          "The log has partitions that slurm.conf lacks. Add them, or their jobs will be rejected: "
              + String.join(", ", lacking));
    }
  }

  /** The site's keys, after comments on what they leave out. */
  public String yaml(String indent) {
    StringBuilder text = new StringBuilder();
    if (!omissions.settings().isEmpty()) {
      text.append(indent).append("# Not modelled, though they affect scheduling:\n");
    }
    omissions.settings().forEach(line -> text.append(YamlQuoting.comment(indent, "  " + line)));
    omissions.notes().forEach(line -> text.append(YamlQuoting.comment(indent, line)));
    return text + site.block(indent);
  }

  /** The same comments, in short, for the terminal. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!omissions.keys().isEmpty()) {
      warnings.add("not modelled: " + String.join(", ", omissions.keys()));
    }
    warnings.addAll(omissions.notes());
    return warnings;
  }
}
