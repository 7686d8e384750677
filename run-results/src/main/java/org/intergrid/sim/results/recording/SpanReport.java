package org.intergrid.sim.results.recording;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HistoryEvent;
import org.intergrid.protocol.wire.HistoryHead;
import org.intergrid.protocol.wire.HistorySegment;
import org.intergrid.sim.history.HistoryFollower;
import org.intergrid.sim.history.PastEvent;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.Provenance;
import org.intergrid.sim.results.ReportedSpan;
import org.intergrid.sim.results.RunConditions;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;

/** Writes the result folder for a span of a live deployment's history. */
public final class SpanReport {
  private final HistoryHead head;
  private final Iterator<HistorySegment> segments;
  private final Deque<HistoryEvent> events = new ArrayDeque<>();
  private final long fromMs;
  private final long toMs;
  private long messages;

  /**
   * The span is cut to what the history holds.
   *
   * @param segments those that follow the head's opening, at least as far as {@code toMs}
   */
  public SpanReport(HistoryHead head, Iterator<HistorySegment> segments, long fromMs, long toMs) {
    this.head = head;
    this.segments = segments;
    long beginsMs = head.getOpening().getAtMs();
    this.fromMs = Math.max(fromMs, beginsMs);
    this.toMs = Math.min(toMs, head.getUntilMs());
    if (this.fromMs > this.toMs) {
      throw new BadInput(
          "the history has nothing in that span: it "
              + (fromMs > head.getUntilMs()
                  ? "ends at " + Instant.ofEpochMilli(head.getUntilMs())
                  : "begins at " + Instant.ofEpochMilli(beginsMs)));
    }
  }

  public Summary write(Path folder) {
    HistoryFollower earlier = new HistoryFollower(head.getOpening(), false, violation -> {});
    takeUntil(fromMs, event -> earlier.accept(PastEvent.of(event), settlement -> {}));
    long zeroMs = Math.min(fromMs, earlier.unfinished().getMin());
    ReportedSpan span =
        new ReportedSpan(Instant.ofEpochMilli(zeroMs), fromMs - zeroMs, toMs - zeroMs);
    try (HistoryRecorder recorder =
        new HistoryRecorder(info(span), earlier.opening(fromMs), folder)) {
      takeUntil(toMs, recorder::accept);
      return recorder.finishSpan(
          new HostReport(messages, Map.of(), List.of()), head.getSpeed(), fromMs, toMs);
    }
  }

  private void takeUntil(long untilMs, Consumer<HistoryEvent> reader) {
    while (!events.isEmpty() || segments.hasNext()) {
      if (events.isEmpty()) {
        HistorySegment segment = segments.next();
        events.addAll(segment.getEventsList());
        messages +=
            segment.getUntilMs() > fromMs && segment.getUntilMs() <= toMs
                ? segment.getMessages()
                : 0;
      } else if (events.element().getAtMs() <= untilMs) {
        reader.accept(events.remove());
      } else {
        return;
      }
    }
  }

  private RunInfo info(ReportedSpan span) {
    return new RunInfo(
        head.getScenario(),
        head.getSeed(),
        // A broker's job may be older than any work that an opening holds, and so than time zero.
        Long.MIN_VALUE,
        Times.NEVER,
        List.of(),
        new Provenance(head.getResolvedYaml(), Path.of(""), List.of(), List.of(), List.of()),
        List.of(),
        new RunConditions(null, List.of(), NetworkFaults.NONE, span));
  }
}
