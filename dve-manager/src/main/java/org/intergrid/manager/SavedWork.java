package org.intergrid.manager;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.CheckpointState;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.SizeChange;
import org.intergrid.protocol.wire.WorkKept;

/**
 * What a DVE's checkpoints have saved, and what the next loss will need to add to that. Only events
 * change it.
 */
final class SavedWork {
  private final CheckpointState.Builder state;

  SavedWork(CheckpointState saved) {
    state = saved.toBuilder();
  }

  /** The work that need not be done again, at speed 1. */
  long workMs() {
    return state.getWorkMs();
  }

  /** How long lost attempts ran up to their last checkpoints. */
  long runMs() {
    return state.getRunMs();
  }

  /** The slot time of those runs. */
  long slotMs() {
    return state.getSlotMs();
  }

  /** Whether an attempt has been lost, and what it saved is not settled yet. */
  boolean isUnsettled() {
    return state.hasStoppedMs();
  }

  /** Whether a site of the lost attempt may yet report an earlier end. */
  boolean awaitsReports() {
    return state.getAwaitedCount() > 0;
  }

  /** The earliest end of any of the lost attempt's parts, as far as is known. */
  long stoppedMs() {
    return state.getStoppedMs();
  }

  /** When the latest attempt to run began. */
  long startMs() {
    return state.getSizes(0).getAtMs();
  }

  double speed() {
    return state.getSpeed();
  }

  /** The slot time for which that attempt had run by a time. */
  long slotMsUntil(long atMs) {
    long slotMs = 0;
    for (SizeChange change : state.getSizesList()) {
      slotMs += change.getBySlots() * Math.max(0, atMs - change.getAtMs());
    }
    return slotMs;
  }

  void begin(long atMs, int slots, double speed) {
    state.clearSizes().setSpeed(speed);
    resize(atMs, slots);
  }

  void resize(long atMs, int bySlots) {
    state.addSizes(SizeChange.newBuilder().setAtMs(atMs).setBySlots(bySlots));
  }

  /** The running attempt is lost at this time, with these parts. */
  void stop(long atMs, List<AttemptPart> parts) {
    long stoppedMs = atMs;
    for (AttemptPart part : parts) {
      if (part.hasReport()) {
        stoppedMs = Math.min(stoppedMs, part.report().getAtMs());
      } else if (part.hasBeenReady()) {
        state.addAwaited(part.permission().getId());
      }
    }
    state.setStoppedMs(stoppedMs);
  }

  void onReport(LeaseReport report) {
    List<String> awaited = new ArrayList<>(state.getAwaitedList());
    if (awaited.remove(report.getId())) {
      state
          .clearAwaited()
          .addAllAwaited(awaited)
          .setStoppedMs(Math.min(state.getStoppedMs(), report.getAtMs()));
    }
  }

  void settle(WorkKept kept) {
    state
        .setWorkMs(state.getWorkMs() + kept.getWorkMs())
        .setRunMs(state.getRunMs() + kept.getRunMs())
        .setSlotMs(state.getSlotMs() + kept.getSlotMs())
        .clearSizes()
        .clearStoppedMs()
        .clearAwaited();
  }

  CheckpointState snapshot() {
    return state.build();
  }
}
