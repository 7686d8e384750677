package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.AssertionIssued;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.sim.results.Figures;

/**
 * Ends a trial that costs far more than its size explains. It counts events and not time, so a seed
 * fails alike on every machine.
 */
final class EventBudget implements EventSink {
  private static final long EVENTS_EACH = 1500;

  /** Sites go on publishing for as long as a run lasts, however few jobs it has. */
  private static final long EVENTS_AN_ASSERTION = 20;

  /** A trial keeps its events, to compare them with those of the second run. */
  private static final long MOST_EVENTS = 1_000_000;

  /** The cause is named from so many of the last events. */
  private static final long EVENTS_SAMPLED = 2000;

  private final int components;
  private final Map<String, Integer> lastKinds = new TreeMap<>();
  private long jobs;
  private long assertions;
  private long events;

  EventBudget(int components) {
    this.components = components;
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    if (event instanceof LocalJobQueued
        || (event instanceof DveSubmitted e && e.getDve().getHomeSite().isEmpty())) {
      jobs++;
    } else if (event instanceof AssertionIssued) {
      assertions++;
    }
    long allowed =
        Math.min(MOST_EVENTS, EVENTS_EACH * (components + jobs) + EVENTS_AN_ASSERTION * assertions);
    if (++events > allowed - EVENTS_SAMPLED) {
      lastKinds.merge(event.getClass().getSimpleName() + " at " + source, 1, Integer::sum);
    } else if (!lastKinds.isEmpty()) {
      lastKinds.clear();
    }
    if (events > allowed) {
      throw new TrialFailure(
          String.format(
              "too costly: over %s events by %s, for %s jobs and %s components. The last were mostly %s",
              Figures.grouped(allowed), Figures.duration(atMs), jobs, components, commonest()));
    }
  }

  private String commonest() {
    return lastKinds.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(3)
        .map(Map.Entry::getKey)
        .collect(Collectors.joining(", "));
  }
}
