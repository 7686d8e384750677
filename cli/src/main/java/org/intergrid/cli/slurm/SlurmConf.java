package org.intergrid.cli.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.BadInput;

/** A slurm.conf, with each node and partition given the defaults in force at its line. */
final class SlurmConf {
  /** A default under one spelling must give way to a line's own value under the other. */
  private static final Map<String, String> OLD_SPELLINGS =
      Map.of("procs", "CPUs", "feature", "Features", "shared", "OverSubscribe");

  final SlurmRecord general;
  final List<SlurmRecord> nodes = new ArrayList<>();
  final List<SlurmRecord> nodeSets = new ArrayList<>();
  final List<SlurmRecord> downNodes = new ArrayList<>();
  final List<SlurmRecord> partitions = new ArrayList<>();

  private final SlurmRecord nodeDefaults;
  private final SlurmRecord partitionDefaults;

  SlurmConf(Path file) {
    SlurmSetting whole = new SlurmSetting("slurm.conf", "", file.toString(), 0);
    general = new SlurmRecord(whole);
    nodeDefaults = new SlurmRecord(whole);
    partitionDefaults = new SlurmRecord(whole);
    ConfLines.read(file, this::line);
    if (nodes.isEmpty()) {
      throw new BadInput(
          file.toString(), 0, "has no NodeName line; give slurm.conf itself, with its nodes");
    } else if (partitions.isEmpty()) {
      throw new BadInput(file.toString(), 0, "has no PartitionName line, so no job could run");
    }
  }

  /** One of a few keys takes the rest of its line for itself. */
  private void line(List<SlurmSetting> line) {
    for (int i = 0; i < line.size(); i++) {
      SlurmSetting head = line.get(i);
      List<SlurmSetting> rest = line.subList(i + 1, line.size());
      switch (SlurmRecord.normal(head.key())) {
        case "nodename" -> add(head, rest, nodeDefaults, nodes);
        case "partitionname" -> add(head, rest, partitionDefaults, partitions);
        case "nodeset" -> add(head, rest, new SlurmRecord(head), nodeSets);
        case "downnodes" -> add(head, rest, new SlurmRecord(head), downNodes);
        case "frontendname" -> {}
        default -> {
          general.put(head);
          continue;
        }
      }
      return;
    }
  }

  private static void add(
      SlurmSetting head, List<SlurmSetting> own, SlurmRecord defaults, List<SlurmRecord> all) {
    if (head.value().isEmpty() || head.value().contains("=")) {
      throw head.bad("it needs a name");
    }
    SlurmRecord record = defaults;
    if (!head.is("DEFAULT")) {
      record = new SlurmRecord(head);
      defaults.rest().forEach(record::put);
      all.add(record);
    }
    for (SlurmSetting setting : own) {
      String key = OLD_SPELLINGS.getOrDefault(SlurmRecord.normal(setting.key()), setting.key());
      record.put(setting.part(key, setting.value()));
    }
  }
}
