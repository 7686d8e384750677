package org.intergrid.sim.results.listening;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.events.MetricReport;

/** Checks and keeps the metrics that listeners report. */
final class ReportedMetrics implements MetricReport {
  private static final int GROUPS_LISTED = 8;
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}(?<!_low|_high|_diff)");

  private final Map<String, Map<String, Double>> byGroup = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();

  ReportedMetrics(Set<String> groups) {
    byGroup.put(Summary.ALL, new TreeMap<>());
    groups.forEach(group -> byGroup.put(group, new TreeMap<>()));
  }

  @Override
  public List<String> groups() {
    return List.copyOf(byGroup.keySet());
  }

  @Override
  public void put(String group, String name, double value) {
    Map<String, Double> metrics = byGroup.get(group);
    if (!NAME.matcher(name).matches()) {
      throw bad(
          name,
          "needs a name of up to 64 of a-z, 0-9 and _, which begins with a letter and does not end in _low, _high or _diff");
    } else if (metrics == null) {
      throw bad(name, "is for the group '" + group + "', which is not among " + someGroups());
    } else if (Double.isInfinite(value)) {
      throw bad(name, "is infinite; give NaN for no value");
    } else if (metrics.containsKey(name)) {
      throw bad(name, "has already been given for " + group);
    } else if (names.size() == MAX_NAMES && !names.contains(name)) {
      throw bad(name, "is one too many; a run may have " + MAX_NAMES);
    }
    names.add(name);
    metrics.put(name, value);
  }

  private String someGroups() {
    return String.join(", ", byGroup.keySet().stream().limit(GROUPS_LISTED).toList())
        + (byGroup.size() > GROUPS_LISTED ? " and the rest of groups()" : "");
  }

  private static IllegalArgumentException bad(String name, String problem) {
    return new IllegalArgumentException("the metric '" + name + "' " + problem);
  }

  /** Only the groups that have any. */
  Map<String, Map<String, Double>> byGroup() {
    Map<String, Map<String, Double>> given = new LinkedHashMap<>();
    byGroup.forEach(
        (group, metrics) -> {
          if (!metrics.isEmpty()) {
            given.put(group, Collections.unmodifiableMap(new TreeMap<>(metrics)));
          }
        });
    return Collections.unmodifiableMap(given);
  }

  @Override
  public String toString() {
    return "the report of its metrics";
  }
}
