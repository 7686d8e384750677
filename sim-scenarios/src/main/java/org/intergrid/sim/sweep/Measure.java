package org.intergrid.sim.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Summary;

/**
 * A count or a metric of a group in one run.
 *
 * @param isSum whether it adds up over jobs, and so is zero without any
 * @param read gives NaN where there is nothing to average
 */
record Measure(String key, boolean isSum, ToDoubleBiFunction<Summary, Group> read) {
  /** In the order of the columns. */
  static final List<Measure> ALL = all();

  static final List<String> KEYS = ALL.stream().map(Measure::key).toList();
  static final int SUBMITTED = KEYS.indexOf("submitted");
  static final int COMPLETED = KEYS.indexOf(Outcomes.key(Outcome.COMPLETED));
  static final int MEAN_WAIT = KEYS.indexOf(Metric.MEAN_WAIT.key());
  static final int UTILISATION = KEYS.indexOf(Metric.UTILISATION.key());
  static final int OWNED_UTILISATION = KEYS.indexOf(Metric.OWNED_UTILISATION.key());
  static final int P95_WAIT = KEYS.indexOf(Metric.P95_WAIT.key());
  static final int BORROWED_SHARE = KEYS.indexOf(Metric.BORROWED_SHARE.key());

  private static List<Measure> all() {
    List<Measure> all =
        new ArrayList<>(List.of(new Measure("submitted", true, (run, group) -> group.submitted())));
    for (Outcome outcome : Outcomes.ALL) {
      all.add(new Measure(Outcomes.key(outcome), true, (run, group) -> group.count(outcome)));
    }
    for (Metric metric : Metric.values()) {
      all.add(new Measure(metric.key(), isSum(metric), (run, group) -> asWritten(group, metric)));
    }
    // Messages are counted for the whole run only.
    all.add(
        new Measure(
            "messages",
            false,
            (run, group) -> group.equals(run.all()) ? run.host().messages() : Double.NaN));
    return List.copyOf(all);
  }

  private static boolean isSum(Metric metric) {
    return switch (metric) {
      case COST,
          RETRIES,
          WASTED_SLOT_SECONDS,
          MISSED_DEADLINES,
          BORROWED_SLOT_SECONDS,
          UTILISATION,
          OWNED_UTILISATION,
          WORKING_UTILISATION ->
          true;
      default -> false;
    };
  }

  /** Rounded first, so that anyone can work out points.csv again from runs.csv. */
  private static double asWritten(Group group, Metric metric) {
    return Figures.asWritten(group.metric(metric).orElse(Double.NaN), metric.decimals());
  }
}
