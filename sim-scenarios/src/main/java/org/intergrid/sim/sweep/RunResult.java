package org.intergrid.sim.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.events.MetricReport;
import org.intergrid.sim.scenario.values.ChoiceKind;

/**
 * What a sweep keeps of one run.
 *
 * @param problem the first, or empty
 * @param warnings those that only running it could give
 * @param groups each group's measures, in the order of the columns, with NaN for none
 * @param custom its listeners' metrics, by group and then by name
 * @param leftOut for each sort of group that has been left out, how many the run had
 */
public record RunResult(
    Status status,
    String problem,
    List<String> warnings,
    Map<String, double[]> groups,
    Map<String, Map<String, Double>> custom,
    Map<String, Integer> leftOut) {
  static final String ALL = Summary.ALL;

  /** How a run ended. */
  public enum Status {
    OK,
    UNMET_EXPECTATION,
    AUDIT_FAILED,
    ERROR;

    String word() {
      return ChoiceKind.word(this);
    }

    /**
     * Whether its figures count. A missed expectation leaves them valid, but a failed audit does
     * not.
     */
    boolean counts() {
      return this == OK || this == UNMET_EXPECTATION;
    }
  }

  static RunResult of(Summary summary) {
    Map<String, double[]> groups = new LinkedHashMap<>();
    groups.put(ALL, measure(summary, summary.all()));
    for (String sort : GroupChoice.SORTS) {
      summary
          .groupsOf(sort)
          .forEach((name, group) -> groups.put(sort + ":" + name, measure(summary, group)));
    }
    Map<String, Map<String, Double>> custom = new LinkedHashMap<>(summary.customMetrics());

    custom.replaceAll((group, metrics) -> asWritten(metrics));
    List<String> warnings = summary.host().warnings();
    if (summary.passed()) {
      return new RunResult(Status.OK, "", warnings, groups, custom, Map.of());
    }
    Status status = summary.violationCount() > 0 ? Status.AUDIT_FAILED : Status.UNMET_EXPECTATION;
    return new RunResult(status, summary.problems().get(0), warnings, groups, custom, Map.of());
  }

  /** A run that did not reach its end. */
  public static RunResult error(String cause) {
    return new RunResult(Status.ERROR, cause, List.of(), Map.of(), Map.of(), Map.of());
  }

  private static double[] measure(Summary summary, Group group) {
    return Measure.ALL.stream()
        .mapToDouble(measure -> measure.read().applyAsDouble(summary, group))
        .toArray();
  }

  private static Map<String, Double> asWritten(Map<String, Double> metrics) {
    Map<String, Double> rounded = new TreeMap<>(metrics);
    rounded.replaceAll((name, value) -> Figures.asWritten(value, MetricReport.DECIMALS));
    return rounded;
  }

  /** The word before the colon of a group's key, or {@code all}. */
  static String sortOf(String group) {
    int colon = group.indexOf(':');
    return colon < 0 ? group : group.substring(0, colon);
  }

  /** How many groups of a sort the run had, whether or not they have been left out. */
  int groupCount(String sort) {
    return leftOut.getOrDefault(sort, 0)
        + (int) groups.keySet().stream().filter(group -> sortOf(group).equals(sort)).count();
  }

  RunResult without(Set<String> sorts) {
    Map<String, Integer> counts = new TreeMap<>(leftOut);
    sorts.forEach(sort -> counts.put(sort, groupCount(sort)));
    counts.values().removeIf(count -> count == 0);
    return new RunResult(
        status, problem, warnings, without(groups, sorts), without(custom, sorts), counts);
  }

  private static <T> Map<String, T> without(Map<String, T> byGroup, Set<String> sorts) {
    Map<String, T> kept = new LinkedHashMap<>(byGroup);
    kept.keySet().removeIf(group -> sorts.contains(sortOf(group)));
    return kept;
  }

  /** Whether a group is one that only some runs have, because it needs a job. */
  static boolean needsJobs(String group) {
    return group.startsWith("width:") || group.startsWith("user:");
  }

  /** NaN if the run has no such metric. */
  double custom(String group, String name) {
    return custom.getOrDefault(group, Map.of()).getOrDefault(name, Double.NaN);
  }

  /** NaN if the run has no such figure, or none that can be trusted. */
  double value(String group, int measure) {
    if (!status.counts()) {
      return Double.NaN;
    }
    double[] values = groups.get(group);
    if (values != null) {
      return values[measure];
    }
    // A user with no job under this seed submitted none, and that belongs in the mean.
    return needsJobs(group) && Measure.ALL.get(measure).isSum() ? 0 : Double.NaN;
  }

  public byte[] toBytes() {
    return SweepJson.MAPPER.writeValueAsBytes(this);
  }

  public static RunResult fromBytes(byte[] bytes) {
    return SweepJson.MAPPER.readValue(bytes, RunResult.class);
  }
}
