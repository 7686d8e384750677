package org.intergrid.sim.results.metrics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.intergrid.sim.results.events.MetricReport;
import org.jspecify.annotations.Nullable;

/**
 * A run's figures by the names that expectations use, rounded as the result files have them.
 *
 * @param groups without the group of all jobs
 * @param custom what listeners reported, by group and then by name
 */
public record NamedFigures(
    Group all,
    Map<String, Group> groups,
    List<Trade> trades,
    long messages,
    Map<String, Map<String, Double>> custom) {

  private static final String SUBMITTED = "submitted";
  private static final String PAID = "paid";
  private static final String EARNED = "earned";
  private static final String MESSAGES = "messages";
  private static final Map<String, ToDoubleFunction<JobEnded>> OF_REQUEST =
      new TreeMap<>(
          Map.of(
              "cost", job -> units(job.getCost()),
              "wait", job -> job.hasStartMs() ? seconds(WaitDistribution.waitMs(job)) : Double.NaN,
              "response", job -> seconds(job.getEndMs() - job.getSubmitMs()),
              "retries", JobEnded::getRetries,
              "wasted_slot_seconds", job -> seconds(job.getWastedSlotMs())));

  /** The names of the built-in figures of groups. */
  public static List<String> groupNames() {
    List<String> names = new ArrayList<>();
    Stream.of(Metric.values()).map(Metric::key).forEach(names::add);
    names.add(SUBMITTED);
    Outcomes.ALL.stream().map(Outcomes::key).forEach(names::add);
    Collections.addAll(names, PAID, EARNED, MESSAGES);
    return names;
  }

  /** The names of one request's figures. */
  public static List<String> requestNames() {
    return List.copyOf(OF_REQUEST.keySet());
  }

  /** NaN if it has no such figure. */
  static double of(JobEnded request, String name) {
    return OF_REQUEST.getOrDefault(name, unused -> Double.NaN).applyAsDouble(request);
  }

  @Nullable Group group(String key) {
    return key.equals(Summary.ALL) ? all : groups.get(key);
  }

  /** NaN if there is no such group, or it has no such figure. */
  double of(String key, String name) {
    Group group = group(key);
    if (group == null) {
      return Double.NaN;
    }
    for (Metric metric : Metric.values()) {
      if (metric.key().equals(name)) {
        return Figures.asWritten(group.metric(metric).orElse(Double.NaN), metric.decimals());
      }
    }
    for (Outcome outcome : Outcomes.ALL) {
      if (Outcomes.key(outcome).equals(name)) {
        return (double) group.count(outcome);
      }
    }
    return switch (name) {
      case SUBMITTED -> (double) group.submitted();
      case PAID -> traded(key, Trade::borrower, Trade::paid);
      case EARNED -> traded(key, Trade::lender, Trade::earned);
      case MESSAGES -> key.equals(Summary.ALL) ? (double) messages : Double.NaN;
      default ->
          Figures.asWritten(
              custom.getOrDefault(key, Map.of()).getOrDefault(name, Double.NaN),
              MetricReport.DECIMALS);
    };
  }

  private double traded(String key, Function<Trade, String> party, ToLongFunction<Trade> amount) {
    boolean everyGrid = key.equals(Summary.ALL);
    if (!everyGrid && !key.startsWith(GroupNames.GRID)) {
      return Double.NaN;
    }
    return units(
        trades.stream()
            .filter(trade -> everyGrid || key.equals(GroupNames.GRID + party.apply(trade)))
            .mapToLong(amount)
            .reduce(0, Times::plus));
  }

  private static double units(long money) {
    return (double) money / Money.UNIT;
  }

  private static double seconds(long ms) {
    return (double) ms / Times.SECOND;
  }
}
