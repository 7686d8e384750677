package org.intergrid.sim.results.metrics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** Watches the requests that a scenario expects something of. */
final class Expectations implements RowSink {
  private final List<Expectation> expectations;
  private final Map<String, Seen> seen = new HashMap<>();

  private static final class Seen {
    final Set<String> sites = new TreeSet<>();
    @Nullable JobEnded end;
  }

  Expectations(List<Expectation> expectations) {
    this.expectations = expectations;
    for (Expectation expectation : expectations) {
      seen.put(expectation.request(), new Seen());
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
  List<String> unmet() {
    List<String> lines = new ArrayList<>();
    for (Expectation expected : expectations) {
      Seen request = seen.get(expected.request());
      List<String> misses =
          request == null || request.end == null
              ? List.of("to end, but no such request did")
              : misses(expected, request.end, request.sites);
      if (!misses.isEmpty()) {
        String place = expected.place().isEmpty() ? "" : expected.place() + ": ";
        lines.add(place + "expected " + expected.request() + " " + String.join("; and ", misses));
      }
    }
    return lines;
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
