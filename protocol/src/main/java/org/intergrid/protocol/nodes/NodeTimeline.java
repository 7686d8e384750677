package org.intergrid.protocol.nodes;

import java.util.Arrays;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;

/**
 * What is free of one node over time. It never changes, so copies of a plan share it. Amounts are
 * negative where the node is overbooked.
 */
final class NodeTimeline {
  // A step is its start and three amounts, side by side. The first step starts before all time.
  private static final int CORES = 1;
  private static final int MEMORY = 2;
  private static final int GPUS = 3;
  private static final int STEP = 4;

  private final NodeKind kind;
  private final long[] steps;

  NodeTimeline(NodeKind kind) {
    this(kind, new long[] {Long.MIN_VALUE, kind.getCores(), kind.getMemoryBytes(), kind.getGpus()});
  }

  private NodeTimeline(NodeKind kind, long[] steps) {
    this.kind = kind;
    this.steps = steps;
  }

  /** This with a share added over a window, or taken with a sign of -1, and without its past. */
  NodeTimeline plus(NodeShare share, int sign, long startMs, long endMs, long keptFromMs) {
    long[] next = new long[steps.length + 2 * STEP];
    int size = 0;
    int at = stepAt(keptFromMs);
    for (long fromMs = keptFromMs; fromMs != Times.NEVER; ) {
      int change = fromMs >= startMs && fromMs < endMs ? sign : 0;
      next[size] = size == 0 ? Long.MIN_VALUE : fromMs;
      next[size + CORES] = steps[at + CORES] + (long) change * share.getCores();
      next[size + MEMORY] = steps[at + MEMORY] + change * countedBytes(share);
      next[size + GPUS] = steps[at + GPUS] + (long) change * share.getGpus();
      if (size == 0
          || next[size + CORES] != next[size - STEP + CORES]
          || next[size + MEMORY] != next[size - STEP + MEMORY]
          || next[size + GPUS] != next[size - STEP + GPUS]) {
        size += STEP;
      }
      long edgeMs = fromMs < startMs ? startMs : fromMs < endMs ? endMs : Times.NEVER;
      fromMs = Math.min(edgeMs, endOf(at));
      at += fromMs == endOf(at) ? STEP : 0;
    }
    return new NodeTimeline(kind, size == next.length ? next : Arrays.copyOf(next, size));
  }

  private long countedBytes(NodeShare share) {
    return kind.getMemoryBytes() == 0 ? 0 : share.getMemoryBytes();
  }

  private int stepAt(long atMs) {
    int at = 0;
    while (at + STEP < steps.length && steps[at + STEP] <= atMs) {
      at += STEP;
    }
    return at;
  }

  private long endOf(int at) {
    return at + STEP < steps.length ? steps[at + STEP] : Times.NEVER;
  }

  int cores(long atMs) {
    return (int) steps[stepAt(atMs) + CORES];
  }

  long memoryBytes(long atMs) {
    return steps[stepAt(atMs) + MEMORY];
  }

  int gpus(long atMs) {
    return (int) steps[stepAt(atMs) + GPUS];
  }

  /**
   * Whether a share is free throughout a window. An empty one is, unless the node is overbooked.
   */
  boolean has(NodeShare share, long startMs, long endMs) {
    for (int at = stepAt(startMs); at < steps.length && steps[at] < endMs; at += STEP) {
      if (steps[at + CORES] < share.getCores()
          || steps[at + MEMORY] < countedBytes(share)
          || steps[at + GPUS] < share.getGpus()) {
        return false;
      }
    }
    return true;
  }

  /** The most cores that work could use throughout a window that is not empty. */
  int offer(JobResources wanted, long startMs, long endMs) {
    int least = Integer.MAX_VALUE;
    for (int at = stepAt(startMs);
        least > 0 && at < steps.length && steps[at] < endMs;
        at += STEP) {
      least = Math.min(least, offerAt(at, wanted));
    }
    return least;
  }

  /** Offers work what is free throughout a window that is not empty. */
  void offerTo(
      UnevenChoice choice, ComputeNode node, JobResources wanted, long startMs, long endMs) {
    long memoryBytes = Long.MAX_VALUE;
    long gpus = Integer.MAX_VALUE;
    for (int at = stepAt(startMs); at < steps.length && steps[at] < endMs; at += STEP) {
      memoryBytes = Math.min(memoryBytes, steps[at + MEMORY]);
      gpus = Math.min(gpus, steps[at + GPUS]);
    }
    choice.add(node, offer(wanted, startMs, endMs), memoryBytes, (int) gpus);
  }

  long nextChangeMs(long afterMs) {
    return endOf(stepAt(afterMs));
  }

  /** The first start at which a window could get more than this one's offer, or NEVER. */
  long riseMs(JobResources wanted, long startMs, long endMs, int offer) {
    long riseMs = Times.NEVER;
    long untilMs = endMs;
    for (int at = stepAt(startMs); at < steps.length && steps[at] < untilMs; at += STEP) {
      if (offerAt(at, wanted) <= offer) {
        riseMs = endOf(at);
        // The window that starts there must be clear of such steps too.
        untilMs = Times.plus(riseMs, Times.minus(endMs, startMs));
      }
    }
    return riseMs;
  }

  private int offerAt(int at, JobResources wanted) {
    return NodeFit.usableCores(
        kind, steps[at + CORES], steps[at + MEMORY], steps[at + GPUS], wanted);
  }
}
