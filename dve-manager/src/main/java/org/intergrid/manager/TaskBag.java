package org.intergrid.manager;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.RunningTask;
import org.intergrid.protocol.wire.TaskBagState;
import org.intergrid.protocol.wire.TaskCheckpoint;
import org.intergrid.protocol.wire.TasksProgressed;

/** The progress of a DVE's one-slot tasks. Only events change it. */
final class TaskBag {
  private final int count;
  private final boolean saves;
  private final Map<Integer, Long> savedMs = new TreeMap<>();
  private final TreeSet<Integer> interrupted = new TreeSet<>();
  private final Map<Integer, RunningTask> byIndex = new HashMap<>();
  private final TreeSet<RunningTask> running =
      new TreeSet<>(
          Comparator.comparingLong(RunningTask::getEndMs).thenComparingInt(RunningTask::getIndex));
  private int next;
  private long reviewMs;
  private long keptSlotMs;
  private long keptUntilMs;

  TaskBag(int count, boolean saves, TaskBagState state) {
    this.count = count;
    this.saves = saves;
    keptSlotMs = state.getKeptSlotMs();
    keptUntilMs = state.getKeptUntilMs();
    state.getSavedList().forEach(saved -> savedMs.put(saved.getIndex(), saved.getWorkMs()));
    next = state.getNext();
    reviewMs = state.getReviewMs();
    interrupted.addAll(state.getInterruptedList());
    state.getRunningList().forEach(this::run);
  }

  /** The running tasks, the one that ends first at the head. */
  NavigableSet<RunningTask> running() {
    return running;
  }

  int waiting() {
    return count - next + interrupted.size();
  }

  /** The first of the waiting tasks, interrupted ones before fresh ones. */
  int[] firstWaiting(int most) {
    return IntStream.concat(
            interrupted.stream().mapToInt(index -> index), IntStream.range(next, count))
        .limit(most)
        .toArray();
  }

  /** When the scaling rule is next applied. */
  long reviewMs() {
    return reviewMs;
  }

  long nextMs() {
    return running.isEmpty() ? reviewMs : Math.min(reviewMs, running.first().getEndMs());
  }

  /** The work that a task's checkpoints have saved, at speed 1. */
  long savedMs(int index) {
    return saves ? savedMs.getOrDefault(index, 0L) : 0;
  }

  /** With checkpoints: the present attempt's slot time in tasks that are done or saved. */
  long keptSlotMs() {
    return keptSlotMs;
  }

  /** When the last of that slot time ended. */
  long keptUntilMs() {
    return keptUntilMs;
  }

  void apply(TasksProgressed progress) {
    if (saves) {
      keep(progress);
    }
    progress.getDoneList().forEach(this::stop);
    progress.getInterruptedList().forEach(this::stop);
    interrupted.addAll(progress.getInterruptedList());
    for (RunningTask task : progress.getBegunList()) {
      interrupted.remove(task.getIndex());
      next = Math.max(next, task.getIndex() + 1);
      run(task);
    }
    reviewMs = progress.getReviewMs();
  }

  private void keep(TasksProgressed progress) {
    for (int index : progress.getDoneList()) {
      RunningTask task = Objects.requireNonNull(byIndex.get(index));
      savedMs.remove(index);
      keep(task, task.getEndMs() - task.getStartMs());
    }
    for (TaskCheckpoint saved : progress.getSavedList()) {
      savedMs.merge(saved.getIndex(), saved.getWorkMs(), Long::sum);
      keep(Objects.requireNonNull(byIndex.get(saved.getIndex())), saved.getRunMs());
    }
  }

  private void keep(RunningTask task, long runMs) {
    keptSlotMs += runMs;
    keptUntilMs = Math.max(keptUntilMs, task.getStartMs() + runMs);
  }

  /** The lost attempt's kept slot time has been counted. */
  void forgetKept() {
    keptSlotMs = 0;
    keptUntilMs = 0;
  }

  void interruptAll() {
    interrupted.addAll(byIndex.keySet());
    byIndex.clear();
    running.clear();
  }

  private void run(RunningTask task) {
    byIndex.put(task.getIndex(), task);
    running.add(task);
  }

  private void stop(int index) {
    running.remove(Objects.requireNonNull(byIndex.remove(index)));
  }

  TaskBagState snapshot() {
    TaskBagState.Builder snapshot = TaskBagState.newBuilder();
    savedMs.forEach(
        (index, workMs) ->
            snapshot.addSaved(TaskCheckpoint.newBuilder().setIndex(index).setWorkMs(workMs)));
    return snapshot
        .setKeptSlotMs(keptSlotMs)
        .setKeptUntilMs(keptUntilMs)
        .setNext(next)
        .setReviewMs(reviewMs)
        .addAllInterrupted(interrupted)
        .addAllRunning(running)
        .build();
  }
}
