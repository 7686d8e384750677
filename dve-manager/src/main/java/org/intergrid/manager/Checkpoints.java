package org.intergrid.manager;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.RunningTask;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.TaskCheckpoint;
import org.intergrid.protocol.wire.TasksProgressed;
import org.intergrid.protocol.wire.WorkKept;

/**
 * Decides what a lost attempt had saved. Its work stopped when the first of its parts did, so this
 * goes by the sites' times, however late their reports come.
 */
final class Checkpoints {
  private static final String EVERY_VARIABLE = "INTERGRID_CHECKPOINT_EVERY";
  private static final String SAVED_VARIABLE = "INTERGRID_SAVED_WORK";

  private Checkpoints() {}

  /** Records what the lost attempt kept, once no report that is still to come could change it. */
  static void settle(ManagedDve dve, Context context) {
    SavedWork saved = dve.saved;
    if (saved == null || !saved.isUnsettled()) {
      return;
    }
    if (dve.tasks == null) {
      settleWhole(dve, saved, context);
    } else if (!saved.awaitsReports()) {
      settleTasks(dve, dve.tasks, saved, context);
    }
  }

  private static void settleWhole(ManagedDve dve, SavedWork saved, Context context) {
    long count =
        dve.plan.takenAfter(dve.workLeftMs(), saved.stoppedMs() - saved.startMs(), saved.speed());
    if (count > 0 && saved.awaitsReports()) {
      return;
    }
    long runMs = dve.plan.timeForMs(count, saved.speed());
    context.record(
        WorkKept.newBuilder()
            .setId(dve.id)
            .setWorkMs(count * dve.plan.everyMs())
            .setRunMs(runMs)
            .setSlotMs(saved.slotMsUntil(saved.startMs() + runMs))
            .build());
  }

  /** The kept run of a bag lasts until the latest that any task was done or saved. */
  private static void settleTasks(ManagedDve dve, TaskBag tasks, SavedWork saved, Context context) {
    TasksProgressed.Builder progress =
        TasksProgressed.newBuilder().setId(dve.id).setReviewMs(tasks.reviewMs());
    tasks.running().forEach(task -> interrupt(dve, tasks, task, saved.stoppedMs(), progress));
    if (progress.getInterruptedCount() > 0) {
      context.record(progress.build());
    }
    long untilMs = Math.min(saved.stoppedMs(), tasks.keptUntilMs());
    context.record(
        WorkKept.newBuilder()
            .setId(dve.id)
            .setRunMs(Math.max(0, untilMs - saved.startMs()))
            .setSlotMs(Math.min(tasks.keptSlotMs(), saved.slotMsUntil(untilMs)))
            .build());
  }

  /** Adds a task that lost its slot at a time, with what it had saved by then. */
  static void interrupt(
      ManagedDve dve,
      TaskBag tasks,
      RunningTask task,
      long atMs,
      TasksProgressed.Builder progress) {
    int index = task.getIndex();
    progress.addInterrupted(index);
    if (!dve.plan.saves()) {
      return;
    }
    long leftMs = dve.spec.getTaskMs(index) - tasks.savedMs(index);
    long count = dve.plan.takenAfter(leftMs, atMs - task.getStartMs(), task.getSpeed());
    if (count > 0) {
      progress.addSaved(
          TaskCheckpoint.newBuilder()
              .setIndex(index)
              .setWorkMs(count * dve.plan.everyMs())
              .setRunMs(dve.plan.timeForMs(count, task.getSpeed())));
    }
  }

  /** A task as it begins, or goes on from its last checkpoint. */
  static RunningTask begin(ManagedDve dve, TaskBag tasks, int index, long atMs, double speed) {
    long lengthMs = dve.plan.lengthMs(dve.spec.getTaskMs(index) - tasks.savedMs(index));
    RunningTask.Builder task =
        RunningTask.newBuilder()
            .setIndex(index)
            .setEndMs(atMs + Math.max(1, Times.atSpeed(lengthMs, speed)));
    return (dve.plan.saves() ? task.setStartMs(atMs).setSpeed(speed) : task).build();
  }

  /** A real program saves itself, so it is told how often, and how much is taken as done. */
  static List<Service> inform(List<Service> services, ManagedDve dve) {
    if (dve.saved == null) {
      return services;
    }
    Map<String, String> variables = new TreeMap<>();
    variables.put(EVERY_VARIABLE, seconds(dve.plan.everyMs()));
    variables.put(SAVED_VARIABLE, seconds(dve.saved.workMs()));
    return services.stream()
        .map(service -> service.toBuilder().putAllEnvironment(variables).build())
        .toList();
  }

  private static String seconds(long ms) {
    return BigDecimal.valueOf(ms, 3).stripTrailingZeros().toPlainString();
  }
}
