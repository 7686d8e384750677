package org.intergrid.protocol.nodes;

import java.util.PriorityQueue;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;

/**
 * Finds the first start at which some nodes suffice for a window.
 *
 * <p>What a node offers can rise only at certain starts, so the search goes from one of those to
 * the next. Between them an old offer is an upper bound, and is checked only once the bounds
 * suffice.
 */
final class StartSearch {
  private record Rise(long atMs, int node) {}

  private final NodeTimeline[] timelines;
  private final JobResources wanted;
  private final long spanMs;
  private final CoreOffers offers;
  private final int[] offered;
  private final long[] risesMs;
  private final PriorityQueue<Rise> rises =
      new PriorityQueue<>((a, b) -> Long.compare(a.atMs, b.atMs));

  /** Takes the timelines of the nodes that are eligible. */
  StartSearch(NodeTimeline[] timelines, CoreOffers offers, JobResources wanted, long spanMs) {
    this.timelines = timelines;
    this.offers = offers;
    this.wanted = wanted;
    this.spanMs = spanMs;
    offered = new int[timelines.length];
    risesMs = new long[timelines.length];
  }

  /** The first start from one time on and before another, or NEVER. */
  long first(long fromMs, long beforeMs) {
    for (int node = 0; node < timelines.length; node++) {
      update(node, fromMs);
      if (offers.suffice()) {
        return fromMs;
      }
    }
    for (int node = 0; node < timelines.length; node++) {
      awaitRise(node, fromMs, beforeMs);
    }
    for (Rise rise = rises.poll(); rise != null; rise = rises.poll()) {
      if (risesMs[rise.node] == rise.atMs) {
        update(rise.node, rise.atMs);
        awaitRise(rise.node, rise.atMs, beforeMs);
        if (sufficeAt(rise.atMs, beforeMs)) {
          return rise.atMs;
        }
      }
    }
    return Times.NEVER;
  }

  private boolean sufficeAt(long startMs, long beforeMs) {
    boolean suffice = offers.suffice();
    for (int node = 0; suffice && node < timelines.length; node++) {
      if (offered[node] > 0 && update(node, startMs)) {
        awaitRise(node, startMs, beforeMs);
        suffice = offers.suffice();
      }
    }
    return suffice;
  }

  /** Returns whether the node's offer has changed. */
  private boolean update(int node, long startMs) {
    int before = offered[node];
    offered[node] = timelines[node].offer(wanted, startMs, Times.plus(startMs, spanMs));
    offers.add(before, -1);
    offers.add(offered[node], 1);
    return offered[node] != before;
  }

  private void awaitRise(int node, long startMs, long beforeMs) {
    risesMs[node] =
        timelines[node].riseMs(wanted, startMs, Times.plus(startMs, spanMs), offered[node]);
    if (risesMs[node] < beforeMs) {
      rises.add(new Rise(risesMs[node], node));
    }
  }
}
