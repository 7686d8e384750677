package org.intergrid.cli.slurm;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The settings of one node, partition, association or QOS, or of the whole cluster. It remembers
 * which were taken, so that no other can be dropped in silence. Keys match in any case, and the
 * last value of a key holds.
 */
final class SlurmRecord {
  private final SlurmSetting head;
  private final Map<String, SlurmSetting> settings = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** The head names the record, and gives its place. */
  SlurmRecord(SlurmSetting head) {
    this.head = head;
  }

  static String normal(String key) {
    return key.replace(" ", "").toLowerCase(Locale.ROOT);
  }

  SlurmSetting head() {
    return head;
  }

  void put(SlurmSetting setting) {
    settings.put(normal(setting.key()), setting);
  }

  /** The value under the first of these spellings that has one. All of them count as taken. */
  Optional<SlurmSetting> take(String... spellings) {
    for (String key : spellings) {
      taken.add(normal(key));
    }
    return peek(spellings);
  }

  Optional<SlurmSetting> peek(String... spellings) {
    for (String key : spellings) {
      SlurmSetting setting = settings.get(normal(key));
      if (setting != null && !setting.value().isEmpty()) {
        return Optional.of(setting);
      }
    }
    return Optional.empty();
  }

  String text(String... spellings) {
    return take(spellings).map(SlurmSetting::value).orElse("");
  }

  long whole(String key, long otherwise) {
    return take(key).map(SlurmSetting::whole).orElse(otherwise);
  }

  /** Takes a word that needs no value. */
  boolean flag(String key) {
    taken.add(normal(key));
    return has(key);
  }

  boolean has(String key) {
    return settings.containsKey(normal(key));
  }

  /** What has not been taken, in the order written. */
  List<SlurmSetting> rest() {
    return settings.values().stream().filter(one -> !taken.contains(normal(one.key()))).toList();
  }
}
