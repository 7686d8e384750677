package org.intergrid.sim.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.events.MetricReport;

/**
 * What a sweep keeps of one run.
 *
 * @param problem the first, or empty
 * @param groups each group's measures, in the order of the columns, with NaN for none
 * @param custom its listeners' metrics, by group and then by name
 */
public record RunResult(
    Status status,
    String problem,
    Map<String, double[]> groups,
    Map<String, Map<String, Double>> custom) {
  static final String ALL = "all";

  /** How a run ended. */
  public enum Status {
    OK,
    UNMET_EXPECTATION,
    AUDIT_FAILED,
    ERROR;

    String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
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
    for (String sort : List.of("grid", "kind")) {
      summary
          .groupsOf(sort)
          .forEach((name, group) -> groups.put(sort + ":" + name, measure(summary, group)));
    }
    Map<String, Map<String, Double>> custom = new LinkedHashMap<>(summary.customMetrics());
    custom.keySet().retainAll(groups.keySet());
    custom.replaceAll((group, metrics) -> asWritten(metrics));
    if (summary.passed()) {
      return new RunResult(Status.OK, "", groups, custom);
    }
    Status status = summary.violationCount() > 0 ? Status.AUDIT_FAILED : Status.UNMET_EXPECTATION;
    return new RunResult(status, summary.problems().get(0), groups, custom);
  }

  /** A run that did not reach its end. */
  public static RunResult error(String cause) {
    return new RunResult(Status.ERROR, cause, Map.of(), Map.of());
  }

  private static double[] measure(Summary summary, Group group) {
    return Measure.ALL.stream()
        .mapToDouble(measure -> measure.read().applyAsDouble(summary, group))
        .toArray();
  }

  private static Map<String, Double> asWritten(Map<String, Double> metrics) {
    Map<String, Double> rounded = new TreeMap<>(metrics);
    rounded.replaceAll((name, value) -> Measure.asWritten(value, MetricReport.DECIMALS));
    return rounded;
  }

  /** NaN if the run has no such metric. */
  double custom(String group, String name) {
    return custom.getOrDefault(group, Map.of()).getOrDefault(name, Double.NaN);
  }

  /** NaN if the run has no such figure, or none that can be trusted. */
  double value(String group, int measure) {
    double[] values = groups.get(group);
    return values == null || !status.counts() ? Double.NaN : values[measure];
  }

  public byte[] toBytes() {
    return SweepJson.MAPPER.writeValueAsBytes(this);
  }

  public static RunResult fromBytes(byte[] bytes) {
    return SweepJson.MAPPER.readValue(bytes, RunResult.class);
  }
}
