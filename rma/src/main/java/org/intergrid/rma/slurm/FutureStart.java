package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.time.Times;

/**
 * Finds when running work will have left room for a job, as Slurm's {@code _will_run_test} does. It
 * frees that work in the order of its limits, in batches that grow, and tries the job after each.
 * So the start that it finds is often later than the earliest.
 */
final class FutureStart {
  private static final long FIRST_BATCH_MS = 30 * Times.SECOND;

  private final PassNodes nodes;
  private final List<Footprint> running;
  private final long stepMs;

  /** What is free once the first {@link #freed} of {@link #endings} have ended. */
  private final FreeResources future;

  private List<Footprint> endings = List.of();
  private int freed;

  /** The count of starts when {@link #future} was made, or -1 if it is of no further use. */
  private int knownStarts = -1;

  FutureStart(SlurmBook book, PassNodes nodes, FreeResources scratch) {
    this.nodes = nodes;
    future = scratch;
    running = book.endings;
    stepMs = book.config.getBackfill().getWindowStepMs();
  }

  /**
   * When a request fits on some of these nodes, or NEVER if not by {@code latestMs}. The selection
   * then holds its place.
   *
   * @param fromMs it will not start before this
   */
  long find(PartitionRequest request, NodeSet among, long fromMs, long latestMs) {
    if (nodes.fitsNow(request, among)) {
      return nodes.nowMs;
    }
    prepare(request.endMs(fromMs));
    // Most tries fail for want of cores, and this bound tells so without a look at each node.
    long mostCores = nodes.free.coresAmong(among);
    long windowMs = FIRST_BATCH_MS;
    long baseMs = Times.NEVER;
    long lastEndMs = Times.NEVER;
    for (int at = 0; at < endings.size(); at++) {
      Footprint work = endings.get(at);
      boolean last = at + 1 == endings.size();
      long cores = work.mostCoresAmong(among);
      if (cores > 0) {
        mostCores += cores;
        lastEndMs = work.endMs;
        if (baseMs == Times.NEVER) {
          baseMs = Times.roundUp(Times.plus(lastEndMs, 1), FIRST_BATCH_MS);
        }
      } else if (!last) {
        continue;
      }
      if (lastEndMs > latestMs || lastEndMs == Times.NEVER) {
        return Times.NEVER;
      }
      long nextMs = last ? Times.NEVER : endings.get(at + 1).endMs;
      if (nextMs == Times.NEVER || nextMs > Times.plus(baseMs, windowMs)) {
        if (mostCores >= request.job.slots() && fitsAfter(at + 1, request, among)) {
          return Math.max(lastEndMs, nodes.nowMs + 1);
        }
        windowMs = widened(windowMs, Times.minus(nextMs, Math.min(baseMs, nextMs)));
      }
    }
    return Times.NEVER;
  }

  private boolean fitsAfter(int ended, PartitionRequest request, NodeSet among) {
    while (freed < ended) {
      future.giveBack(endings.get(freed++));
    }
    while (freed > ended) {
      future.take(endings.get(--freed));
    }
    return nodes.selection.choose(request, among, future);
  }

  /** The next window that reaches so far. */
  private long widened(long windowMs, long reachMs) {
    if (stepMs > 0) {
      return Times.plus(windowMs, Times.roundUp(Math.max(1, reachMs - windowMs), stepMs));
    }
    long widerMs = windowMs;
    do {
      widerMs = Times.plus(widerMs, widerMs);
    } while (widerMs < reachMs);
    return widerMs;
  }

  /** Lists all that is to end. A hold that begins before a time counts as running from now on. */
  private void prepare(long beforeMs) {
    if (knownStarts == nodes.starts()) {
      return;
    }
    future.reset(nodes.free);
    freed = 0;
    if (nodes.holds.isEmpty()) {
      knownStarts = nodes.starts();
      endings = running;
      return;
    }
    endings = new ArrayList<>(running);
    for (Footprint hold : nodes.holds) {
      if (hold.startMs < beforeMs) {
        future.take(hold);
        endings.add(hold);
      }
    }
    endings.sort(Comparator.comparingLong(work -> work.endMs));
  }
}
