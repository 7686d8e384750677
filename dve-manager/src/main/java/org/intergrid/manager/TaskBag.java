package org.intergrid.manager;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.RunningTask;
import org.intergrid.protocol.wire.TaskBagState;
import org.intergrid.protocol.wire.TasksProgressed;

/** The progress of a DVE's one-slot tasks. Only events change it. */
final class TaskBag {
  private final int count;
  private final TreeSet<Integer> interrupted = new TreeSet<>();
  private final Map<Integer, RunningTask> byIndex = new HashMap<>();
  private final TreeSet<RunningTask> running =
      new TreeSet<>(
          Comparator.comparingLong(RunningTask::getEndMs).thenComparingInt(RunningTask::getIndex));
  private int next;
  private long reviewMs;

  TaskBag(int count, TaskBagState state) {
    this.count = count;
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

  void apply(TasksProgressed progress) {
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
    return TaskBagState.newBuilder()
        .setNext(next)
        .setReviewMs(reviewMs)
        .addAllInterrupted(interrupted)
        .addAllRunning(running)
        .build();
  }
}
