package org.intergrid.manager;

import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Checkpointing;
import org.intergrid.protocol.wire.RequestSpec;

/**
 * When work stops to save itself. It runs for {@code everyMs}, saves for {@code overheadMs}, and so
 * on. A checkpoint counts once it is whole, and none follows the last stretch. Spans are at speed
 * 1.
 */
record CheckpointPlan(long everyMs, long overheadMs) {
  /** The plan of a request that takes no checkpoints. */
  private static final CheckpointPlan NONE = new CheckpointPlan(Times.NEVER, 0);

  static CheckpointPlan of(RequestSpec spec) {
    Checkpointing wanted = spec.getCheckpoint();
    return wanted.getEveryMs() > 0
        ? new CheckpointPlan(wanted.getEveryMs(), wanted.getOverheadMs())
        : NONE;
  }

  boolean saves() {
    return everyMs != Times.NEVER;
  }

  /** How long work takes with its checkpoints. They never take it past {@link Times#LONGEST}. */
  long lengthMs(long workMs) {
    if (overheadMs == 0 || workMs >= Times.LONGEST) {
      return workMs;
    }
    long count = countIn(workMs);
    return count > (Times.LONGEST - workMs) / overheadMs
        ? Times.LONGEST
        : workMs + count * overheadMs;
  }

  /** How many of its checkpoints are whole once work has run for so long at a speed. */
  long takenAfter(long workMs, long ranMs, double speed) {
    long cycleMs = Times.plus(everyMs, overheadMs);
    // The division may round either way, so the count is settled by the time that it would take.
    long count = (long) (Math.max(0, ranMs) * (speed == 0 ? 1 : speed) / cycleMs) + 1;
    while (count > 0 && timeForMs(count, speed) > ranMs) {
      count--;
    }
    return Math.min(count, countIn(workMs));
  }

  /** How long it takes at a speed until so many checkpoints are whole. */
  long timeForMs(long count, double speed) {
    return Times.atSpeed(count * Times.plus(everyMs, overheadMs), speed);
  }

  private long countIn(long workMs) {
    return Math.max(0, workMs - 1) / everyMs;
  }
}
