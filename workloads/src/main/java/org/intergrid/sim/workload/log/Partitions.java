package org.intergrid.sim.workload.log;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The partitions, or the queues, of one log, in order of first mention. */
public final class Partitions {
  private static final int NAMES_SHOWN = 12;

  private final String kind;
  private final Map<String, Map<String, Partition>> byClusterAndKey = new HashMap<>();
  private final List<Partition> all = new ArrayList<>();
  private String firstCluster = "";
  private boolean severalClusters;

  /** The kind is what errors call one of them. */
  Partitions(String kind) {
    this.kind = kind;
  }

  public List<Partition> all() {
    return all;
  }

  /** A partition's key or name, after its cluster's if the log has several. */
  public String qualified(Partition partition, String name) {
    return severalClusters && !partition.cluster.isEmpty() ? partition.cluster + "/" + name : name;
  }

  Partition of(String cluster, String key) {
    Partition partition = find(cluster, key);
    if (partition == null) {
      if (all.size() == TraceLimits.PARTITIONS) {
        throw new UnreadableRecord("the log has over " + TraceLimits.PARTITIONS + " " + kind + "s");
      }
      partition = new Partition(all.size(), bounded(cluster), bounded(key));
      byClusterAndKey.computeIfAbsent(cluster, unused -> new HashMap<>()).put(key, partition);
      all.add(partition);
      firstCluster = firstCluster.isEmpty() ? cluster : firstCluster;
      severalClusters |= !cluster.isEmpty() && !cluster.equals(firstCluster);
    }
    return partition;
  }

  private @Nullable Partition find(String cluster, String key) {
    Map<String, Partition> byKey = byClusterAndKey.get(cluster);
    return byKey == null ? null : byKey.get(key);
  }

  void name(String key, String name) {
    of("", key).name = bounded(name);
  }

  private String bounded(String name) {
    if (name.length() > TraceLimits.PARTITION_NAME_CHARS) {
      throw new UnreadableRecord(
          "the " + kind, name, "is over " + TraceLimits.PARTITION_NAME_CHARS + " characters");
    }
    return name;
  }

  /**
   * The indexes of the partitions that a scenario lists, or of all if it lists none.
   *
   * @param declared how many the header says there are; those without jobs may still be listed
   */
  public BitSet select(List<String> wanted, long declared) {
    BitSet chosen = new BitSet();
    if (wanted.isEmpty()) {
      chosen.set(0, all.size());
    }
    for (String each : wanted) {
      String name = Normalizer.normalize(each.strip(), Normalizer.Form.NFC);
      Partition keyed = firstCluster.isEmpty() ? find("", name) : null;
      List<Partition> found =
          keyed != null ? List.of(keyed) : all.stream().filter(p -> answersTo(p, name)).toList();
      if (found.isEmpty()) {
        found = all.stream().filter(p -> p.name.equals(name)).toList();
      }
      if (found.isEmpty() && !(name.matches("[1-9]\\d{0,8}") && Long.parseLong(name) <= declared)) {
        throw new IllegalArgumentException(
            "the log has no " + kind + " " + UnreadableRecord.quote(name) + "; " + offer());
      }
      found.forEach(partition -> chosen.set(partition.index));
    }
    return chosen;
  }

  private static boolean answersTo(Partition partition, String name) {
    return partition.key.equals(name)
        || (!partition.cluster.isEmpty()
            && (name.equals(partition.cluster + "/" + partition.key)
                || name.equals(partition.cluster + "/*")));
  }

  private String offer() {
    if (all.stream().allMatch(partition -> partition.key.equals(Partition.UNKNOWN))) {
      return "it records none, so leave '" + kind + "s' out";
    }
    return all.stream()
        .limit(NAMES_SHOWN)
        .map(partition -> UnreadableRecord.quote(qualified(partition, partition.name)))
        .collect(
            Collectors.joining(
                ", ",
                "it has ",
                all.size() > NAMES_SHOWN ? " and more, which 'intergrid trace' lists" : ""));
  }
}
