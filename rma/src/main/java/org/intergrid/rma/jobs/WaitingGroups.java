package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.rma.slurm.GroupArrival;

/**
 * The parts of heterogeneous jobs that are in the queue and have never started. It follows from the
 * queue.
 */
final class WaitingGroups {

  private final Map<GroupArrival, List<ActiveJob>> waiting = new HashMap<>();

  static boolean isPart(ActiveJob job) {
    return job.job.getBatch().getGroupSize() > 1;
  }

  private static GroupArrival arrivalOf(ActiveJob job) {
    return new GroupArrival(job.job.getBatch().getGroup(), job.submitMs);
  }

  static long slots(List<ActiveJob> parts) {
    return parts.stream().mapToLong(ActiveJob::slots).sum();
  }

  /**
   * Parts come at one instant. One that is missing after that was turned away, and is not waited
   * for.
   */
  static boolean isArriving(List<ActiveJob> parts, long nowMs) {
    return !parts.isEmpty()
        && parts.get(0).submitMs == nowMs
        && parts.size() < parts.get(0).job.getBatch().getGroupSize();
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  boolean anyArriving(long nowMs) {
    return !waiting.isEmpty()
        && waiting.values().stream().anyMatch(parts -> isArriving(parts, nowMs));
  }

  /** A job and the other parts of its group, in order of submission; none if it goes alone. */
  List<ActiveJob> waitingWith(ActiveJob job) {
    return isPart(job) && job.startMs == Times.NEVER
        ? List.copyOf(waiting.getOrDefault(arrivalOf(job), List.of()))
        : List.of();
  }

  /** A job and all that must start with it. */
  List<ActiveJob> withParts(ActiveJob job) {
    List<ActiveJob> parts = waitingWith(job);
    return parts.isEmpty() ? List.of(job) : parts;
  }

  /** The id under which the grid knows a waiting job: that of the part that runs longest. */
  String offerIdOf(ActiveJob job) {
    return longest(withParts(job)).id();
  }

  static ActiveJob longest(List<ActiveJob> parts) {
    return Collections.max(parts, Comparator.comparingLong(part -> part.job.getRunMs()));
  }

  /** The first part of each group. */
  List<ActiveJob> firstParts() {
    return waiting.values().stream()
        .map(parts -> parts.get(0))
        .sorted(Comparator.comparingLong(part -> part.submitOrder))
        .toList();
  }

  void enter(ActiveJob job) {
    if (isPart(job) && job.startMs == Times.NEVER) {
      List<ActiveJob> parts = waiting.computeIfAbsent(arrivalOf(job), arrival -> new ArrayList<>());
      parts.add(job);
      parts.sort(Comparator.comparingLong(part -> part.submitOrder));
    }
  }

  void leave(ActiveJob job) {
    if (!waiting.isEmpty() && isPart(job)) {
      waiting.computeIfPresent(
          arrivalOf(job), (arrival, parts) -> parts.remove(job) && parts.isEmpty() ? null : parts);
    }
  }
}
