package org.intergrid.sim.results.recording;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.protocol.wire.HistoryEvent;
import org.intergrid.protocol.wire.HistoryOpening;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.Settlement;
import org.intergrid.sim.history.ContractUse;
import org.intergrid.sim.history.HistoryFollower;
import org.intergrid.sim.history.PastEvent;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.LiveFigures;
import org.intergrid.sim.results.ReportedSpan;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.listening.ListenerFeed;
import org.intergrid.sim.results.metrics.Projection;
import org.intergrid.sim.results.rows.LeaseRow;
import org.jspecify.annotations.Nullable;

/**
 * Does for a live deployment's history what {@link RunRecorder} does for a run's events, through
 * the same auditor and projection. Closing it before it is finished discards everything.
 */
public final class HistoryRecorder implements AutoCloseable {
  private final HistoryFollower follower;
  private final TimeShift shift;
  private final @Nullable ListenerFeed listeners;
  private final FolderDraft folder;
  private final Projection projection;
  private final LiveTally tally = new LiveTally();
  private final ContractUse.SettlementSink peers =
      new ContractUse.SettlementSink() {
        @Override
        public void settled(Settlement settlement) {
          // The projection finds payments in the gateways' events, as it does for a run.
        }

        @Override
        public void lentAbroad(Settlement settlement) {
          projection.peerPaid(settlement);
        }

        @Override
        public void leasedAbroad(Settlement settlement, LeaseRow lease) {
          projection.peerEarned(settlement);
          projection.foreignLease(shift.of(lease));
        }
      };

  private long lastEndMs;

  /** Begins at an opening. If the info has no span, the results' times are the history's own. */
  public HistoryRecorder(RunInfo info, HistoryOpening opening, Path path) {
    ReportedSpan span = info.conditions().span();
    shift = new TimeShift(span == null ? 0 : span.zero().toEpochMilli());
    follower = new HistoryFollower(opening, true, violation -> {});
    listeners = info.listeners().isEmpty() ? null : new ListenerFeed(info);
    folder = FolderDraft.open(info, path);
    folder.readInputs();
    projection = new Projection(info, folder.sinks(), follower.auditor().verdicts());
    opening.getEventsList().stream().map(PastEvent::of).forEach(this::recall);
  }

  private void recall(PastEvent past) {
    if (isCounted(past.event())) {
      projection.countedEarlier(past.source(), past.event());
    } else {
      project(past);
    }
  }

  /** Whether the results of the span in which the event fell have a row or a payment for it. */
  private static boolean isCounted(Message event) {
    return event instanceof JobEnded
        || event instanceof PermissionReleased
        || event instanceof HoldReleased
        || event instanceof LeaseShrunk
        || event instanceof LocalJobInterrupted;
  }

  public void accept(HistoryEvent stored) {
    PastEvent past = PastEvent.of(stored);
    follower.accept(past, peers);
    tally.accept(past, shift.of(past.atMs()));
    project(past);
    if (past.event() instanceof JobEnded) {
      lastEndMs = past.atMs();
    }
  }

  private void project(PastEvent past) {
    long atMs = shift.of(past.atMs());
    Message event = shift.of(past.event());
    projection.accept(atMs, past.source(), event);
    if (listeners != null) {
      listeners.accept(atMs, past.source(), event);
    }
  }

  /** How many jobs and requests have ended so far. Any thread may ask. */
  public long ended() {
    return projection.ended.get();
  }

  /**
   * Ends the results of a history that began at time zero, and whose work should all have ended.
   */
  public Summary finishWhole(HostReport host, double speed, List<LiveFigures.NodeDeath> deaths) {
    follower.auditor().finish();
    return commit(host, tally.figures(speed, lastEndMs, follower.unfinished().getCount(), deaths));
  }

  /** Ends the results of a span, beyond which work may go on. */
  Summary finishSpan(HostReport host, double speed, long fromMs, long toMs) {
    follower.auditor().endInstant();
    UnfinishedLeases.at(follower.opening(toMs))
        .forEach((hold, lease) -> projection.unfinishedLease(hold, shift.of(lease)));
    for (LeaseRow lease : follower.unpaidAbroad(toMs)) {
      if (lease.endMs() > fromMs) {
        projection.foreignLease(shift.of(lease));
      }
    }
    return commit(
        host, tally.figures(speed, toMs - fromMs, follower.unfinished().getCount(), List.of()));
  }

  private Summary commit(HostReport host, LiveFigures live) {
    Summary summary =
        projection.finish(
            new HostReport(
                host.messages(), host.skipped(), host.nodes(), host.steps(), host.warnings(), live),
            listeners);
    folder.commit(summary);
    return summary;
  }

  @Override
  public void close() {
    folder.discard();
  }
}
