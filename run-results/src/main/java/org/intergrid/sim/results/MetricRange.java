package org.intergrid.sim.results;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * Where a metric must lie. Both bounds are inclusive, and in the units of summary.json.
 *
 * @param group a group's key, or empty for a request's metric
 */
public record MetricRange(
    String metric, String group, @Nullable Double atLeast, @Nullable Double atMost) {
  /** What a metric counts, which decides how its bounds are written. */
  public enum MetricUnit {
    SECONDS,
    SHARE,
    NUMBER;

    /** A metric's name says what it counts, and that holds for a listener's too. */
    public static MetricUnit of(String metric) {
      List<String> words = List.of(metric.split("_", -1));
      if (words.contains("share") || words.contains("utilisation")) {
        return SHARE;
      }
      return Stream.of("wait", "response", "awrt", "makespan", "seconds").anyMatch(words::contains)
          ? SECONDS
          : NUMBER;
    }
  }

  public boolean holds(double value) {
    return (atLeast == null || value >= atLeast) && (atMost == null || value <= atMost);
  }

  /** Such as "at most 10m". */
  public String bounds() {
    StringJoiner bounds = new StringJoiner(" and ");
    if (atLeast != null) {
      bounds.add("at least " + show(atLeast));
    }
    if (atMost != null) {
      bounds.add("at most " + show(atMost));
    }
    return bounds.toString();
  }

  /** A value as a scenario would write it, with every digit that could decide the comparison. */
  public String show(double value) {
    MetricUnit unit = MetricUnit.of(metric);
    if (unit == MetricUnit.SHARE) {
      return Figures.plain(100 * value, 7) + "%";
    }
    boolean time = unit == MetricUnit.SECONDS && !metric.endsWith("slot_seconds");
    return time ? Figures.duration(Math.round(value * Times.SECOND)) : Figures.plain(value, 9);
  }
}
