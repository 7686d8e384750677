package org.intergrid.sim.audit;

import static org.intergrid.sim.audit.Violation.seconds;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.RunningTask;
import org.intergrid.protocol.wire.TasksProgressed;
import org.jspecify.annotations.Nullable;

/** Adds up the work that a request's checkpoints can have kept, over all its attempts. */
final class CheckpointAudit {
  /** Spans are whole milliseconds, and a speed is not exact. */
  private static final double ROUNDING_MS = 0.5;

  private final RequestSpec spec;
  private final double everyMs;
  private final double cycleMs;
  private double keptWorkMs;
  private long lostRunMs;

  private final Map<Integer, TaskRun> running = new HashMap<>();
  private final Map<Integer, Double> keptByTask = new HashMap<>();
  private int tasksDone;

  /** By when all the slots of the attempt were gone, from its loss until tasks begin again. */
  private long slotsGoneMs = Long.MAX_VALUE;

  private record TaskRun(long startMs, double speed) {}

  CheckpointAudit(RequestSpec spec) {
    this.spec = spec;
    everyMs = (double) spec.getCheckpoint().getEveryMs();
    cycleMs = everyMs + spec.getCheckpoint().getOverheadMs();
  }

  /** An attempt had its slots from one time to another, and was lost. */
  void lost(long startMs, long endMs, double speed) {
    keptWorkMs += saved(endMs - startMs, speed);
    lostRunMs += endMs - startMs;
    slotsGoneMs = endMs;
  }

  /** The work behind the last whole checkpoint of a run. */
  private double saved(long ranMs, double speed) {
    return Math.floor((Math.max(0, ranMs) + ROUNDING_MS) * speed / cycleMs) * everyMs;
  }

  /** That, and the work since. */
  private double done(long ranMs, double speed) {
    return saved(ranMs, speed) + Math.min(everyMs, (ranMs + ROUNDING_MS) * speed % cycleMs);
  }

  /** Why the kept work and the last attempt's are too little, or null if they are enough. */
  @Nullable String tooBrief(JobEnded end, long workMs, double speed) {
    double lastMs = done(end.getEndMs() - end.getStartMs(), speed);
    return keptWorkMs + lastMs >= workMs
        ? null
        : "after %s of its %s of work, with %s kept by checkpoints"
            .formatted(
                seconds((long) (keptWorkMs + lastMs)), seconds(workMs), seconds((long) keptWorkMs));
  }

  /** Why the end of a completed request claims more than happened, or null if it does not. */
  @Nullable String overclaimed(JobEnded end) {
    if (tasksDone != spec.getTaskMsCount()) {
      return "with " + tasksDone + " of its " + spec.getTaskMsCount() + " tasks done in full";
    }
    return end.getKeptRunMs() <= lostRunMs
        ? null
        : "with a kept run of "
            + seconds(end.getKeptRunMs())
            + ", though its lost attempts ran for "
            + seconds(lostRunMs);
  }

  /** Follows tasks, none of which runs faster than the fastest slots that the attempt has had. */
  void progressed(TasksProgressed progress, long atMs, double topSpeed) {
    for (int index : progress.getDoneList()) {
      TaskRun run = running.remove(index);
      double keptMs = Objects.requireNonNullElse(keptByTask.remove(index), 0.0);
      if (run != null && keptMs + done(atMs - run.startMs, run.speed) >= spec.getTaskMs(index)) {
        tasksDone++;
      }
    }
    for (int index : progress.getInterruptedList()) {
      TaskRun run = running.remove(index);
      if (run != null) {
        keptByTask.merge(
            index, saved(Math.min(atMs, slotsGoneMs) - run.startMs, run.speed), Double::sum);
      }
    }
    for (RunningTask task : progress.getBegunList()) {
      running.put(task.getIndex(), new TaskRun(atMs, topSpeed));
      slotsGoneMs = Long.MAX_VALUE;
    }
  }
}
