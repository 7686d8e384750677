package org.intergrid.sim.workload.log;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The partitions of one log, in order of first mention. */
public final class Partitions {
  private static final int NAMES_SHOWN = 12;

  private final Map<String, Partition> byKey = new HashMap<>();
  private final List<Partition> all = new ArrayList<>();

  public List<Partition> all() {
    return all;
  }

  Partition of(String key) {
    Partition partition = byKey.get(key);
    if (partition == null) {
      if (all.size() == TraceLimits.PARTITIONS) {
        throw new UnreadableRecord("the log has over " + TraceLimits.PARTITIONS + " partitions");
      }
      partition = new Partition(all.size(), bounded(key));
      byKey.put(key, partition);
      all.add(partition);
    }
    return partition;
  }

  void name(String key, String name) {
    of(key).name = bounded(name);
  }

  private static String bounded(String name) {
    if (name.length() > TraceLimits.PARTITION_NAME_CHARS) {
      throw new UnreadableRecord(
          "the partition", name, "is over " + TraceLimits.PARTITION_NAME_CHARS + " characters");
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
      Partition keyed = byKey.get(name);
      List<Partition> found =
          keyed != null ? List.of(keyed) : all.stream().filter(p -> p.name.equals(name)).toList();
      if (found.isEmpty() && !(name.matches("[1-9]\\d{0,8}") && Long.parseLong(name) <= declared)) {
        throw new IllegalArgumentException(
            "the log has no partition " + UnreadableRecord.quote(name) + "; " + offer());
      }
      found.forEach(partition -> chosen.set(partition.index));
    }
    return chosen;
  }

  private String offer() {
    if (all.stream().allMatch(partition -> partition.key.equals(Partition.UNKNOWN))) {
      return "it records none, so leave 'partitions' out";
    }
    return all.stream()
        .limit(NAMES_SHOWN)
        .map(partition -> UnreadableRecord.quote(partition.name))
        .collect(
            Collectors.joining(
                ", ",
                "it has ",
                all.size() > NAMES_SHOWN ? " and more, which 'intergrid trace' lists" : ""));
  }
}
