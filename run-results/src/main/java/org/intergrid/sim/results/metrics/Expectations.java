package org.intergrid.sim.results.metrics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.MessageSent;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.MetricRange;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/**
 * Watches the requests that a scenario expects something of, and holds its metrics to their ranges.
 */
final class Expectations implements RowSink {
  private static final int MOST_GROUPS_SHOWN = 12;

  private final List<Expectation> expectations;
  private final Map<String, Seen> seen = new HashMap<>();

  private static final class Seen {
    final Set<String> sites = new TreeSet<>();
    final Map<List<String>, MessageOrder> orders = new HashMap<>();
    @Nullable JobEnded end;
  }

  Expectations(List<Expectation> expectations) {
    this.expectations = expectations;
    for (Expectation expectation : expectations) {
      seen.computeIfAbsent(expectation.request(), id -> new Seen())
          .orders
          .computeIfAbsent(expectation.messages(), MessageOrder::new);
    }
  }

  void sent(MessageSent message) {
    Seen request = seen.get(message.getJobId());
    if (request != null) {
      request.orders.values().forEach(order -> order.sent(message.getKind()));
    }
  }

  @Override
  public void job(JobEnded job) {
    Seen request = seen.get(job.getId());
    if (request != null) {
      request.end = job;
    }
  }

  @Override
  public void lease(LeaseRow lease) {
    Seen request = seen.get(lease.id());
    if (request != null) {
      request.sites.add(lease.site());
    }
  }

  /** A line for each expectation that is not met. */
  List<String> unmet(NamedFigures figures) {
    List<String> lines = new ArrayList<>();
    for (Expectation expected : expectations) {
      MetricRange range = expected.range();
      String miss =
          range != null && expected.request().isEmpty()
              ? missOfGroup(range, figures)
              : missOfRequest(expected);
      if (miss != null) {
        lines.add((expected.place().isEmpty() ? "" : expected.place() + ": ") + "expected " + miss);
      }
    }
    return lines;
  }

  private static @Nullable String missOfGroup(MetricRange range, NamedFigures figures) {
    double value = figures.of(range.group(), range.metric());
    if (range.holds(value)) {
      return null;
    }
    String wanted = range.metric() + " of " + range.group() + " to be " + range.bounds() + ", but ";
    if (figures.group(range.group()) != null) {
      return wanted + was(range, value);
    }
    String sort = range.group().substring(0, range.group().indexOf(':') + 1);
    List<String> alike =
        figures.groups().keySet().stream().filter(key -> key.startsWith(sort)).toList();
    List<String> shown =
        (alike.isEmpty() ? figures.groups().keySet() : alike)
            .stream().limit(MOST_GROUPS_SHOWN).toList();
    return wanted + "the run has no such group; among its groups are " + String.join(", ", shown);
  }

  private static String was(MetricRange range, double value) {
    return Double.isNaN(value) ? "it has no value" : "it was " + range.show(value);
  }

  private @Nullable String missOfRequest(Expectation expected) {
    Seen request = seen.get(expected.request());
    if (request == null || request.end == null) {
      return expected.request() + " to end, but no such request did";
    }
    List<String> misses = misses(expected, request.end, request.sites);
    MetricRange range = expected.range();
    if (range != null) {
      double value = NamedFigures.of(request.end, range.metric());
      if (!range.holds(value)) {
        misses.add(
            "to have " + range.metric() + " " + range.bounds() + ", but " + was(range, value));
      }
    }
    String disorder = Objects.requireNonNull(request.orders.get(expected.messages())).miss();
    if (disorder != null) {
      misses.add(disorder);
    }
    return misses.isEmpty() ? null : expected.request() + " " + String.join("; and ", misses);
  }

  private static List<String> misses(Expectation expected, JobEnded end, Set<String> sites) {
    List<String> misses = new ArrayList<>();
    if (expected.outcome() != null && expected.outcome() != end.getOutcome()) {
      String why = end.getReason().isEmpty() ? "" : " (" + end.getReason() + ")";
      misses.add(
          "to be "
              + Outcomes.word(expected.outcome())
              + ", but it was "
              + Outcomes.word(end.getOutcome())
              + why);
    }
    if (expected.slots() != null && expected.slots() != end.getSlots()) {
      misses.add("to start with " + expected.slots() + " slots, but it had " + end.getSlots());
    }
    if (expected.sites() != null && !sites.equals(new TreeSet<>(expected.sites()))) {
      misses.add("to hold " + expected.sites() + ", but it held " + sites);
    }
    String started =
        end.hasStartMs()
            ? " s, but it started at " + Figures.seconds(end.getStartMs()) + " s"
            : " s, but it never started";
    Long afterMs = expected.startsAfterMs();
    if (afterMs != null && (!end.hasStartMs() || end.getStartMs() < afterMs)) {
      misses.add("to start at or after " + Figures.seconds(afterMs) + started);
    }
    Long beforeMs = expected.startsBeforeMs();
    if (beforeMs != null && (!end.hasStartMs() || end.getStartMs() > beforeMs)) {
      misses.add("to start by " + Figures.seconds(beforeMs) + started);
    }
    return misses;
  }
}
