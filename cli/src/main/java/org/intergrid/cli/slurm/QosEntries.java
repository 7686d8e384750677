package org.intergrid.cli.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code sacctmgr show qos} printed, as entries of a scenario. */
final class QosEntries {
  private static final String HARMLESS = "name|id|descr.*";
  private static final Map<String, String> FLAGS =
      Map.of(
          "noreserve", "no-reserve",
          "overpartqos", "over-partition-qos",
          "partitiontimelimit", "partition-time-limit",
          "partitionmaxnodes", "partition-max-nodes");

  private final Map<String, SlurmRecord> byName = new LinkedHashMap<>();
  private final Omissions omissions;

  QosEntries(Optional<Path> file, Omissions omissions) {
    this.omissions = omissions;
    for (SlurmRecord row :
        file.map(path -> SacctmgrListing.read(path, "sacctmgr -P show qos", "Name"))
            .orElse(List.of())) {
      if (byName.put(row.head().lowerCase(), row) != null) {
        throw row.head().bad("an earlier line has the same name");
      }
    }
  }

  /** The QOS that a setting names, if it is listed. If not, the setting is not modelled. */
  Optional<String> named(SlurmSetting setting) {
    SlurmRecord row = byName.get(setting.lowerCase());
    if (row == null && !setting.is("normal")) {
      omissions.add(setting);
      omissions.note(
          "Some QOS that is named is not listed; give --qos what 'sacctmgr -P show qos' prints.");
    }
    return Optional.ofNullable(row).map(found -> found.head().value());
  }

  List<YamlMapping> entries(ListedLimits limits) {
    List<YamlMapping> entries = new ArrayList<>();
    for (SlurmRecord row : byName.values()) {
      entries.add(
          new YamlMapping()
              .put("name", row.head().value())
              .putUnless("priority", row.whole("Priority", 0), 0L)
              .putUnless(
                  "usage-factor",
                  row.take("UsageFactor").map(SlurmSetting::decimal).orElse(1.0),
                  1.0)
              .put("total", limits.total(row))
              .put("per-user", limits.each(row, "PU", "PerUser"))
              .put("per-account", limits.each(row, "PA", "PerAccount"))
              .put("per-job", limits.perJob(row))
              .put("flags", row.take("Flags").map(this::flags).orElse(List.of())));
      omissions.addRest(row, HARMLESS);
    }
    return entries;
  }

  private List<String> flags(SlurmSetting list) {
    List<String> flags = new ArrayList<>();
    for (String item : list.items()) {
      String flag = FLAGS.get(SlurmRecord.normal(item));
      if (flag != null) {
        flags.add(flag);
      } else {
        omissions.add(list.part(item, ""));
      }
    }
    return flags;
  }
}
