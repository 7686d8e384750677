package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.intergrid.protocol.time.Times;

/** The whole nodes that one pass of backfill has reserved, over time. It ends with the pass. */
final class ReservationTable {
  /**
   * The nodes that a job may have from some time on.
   *
   * @param laterMs the next time at which it might have others, or NEVER
   */
  record OpenNodes(NodeSet nodes, long laterMs) {}

  /** Stretch {@code i} lasts from time {@code i} to the next. The last time ends the window. */
  private long[] timesMs = new long[16];

  private final List<NodeSet> reserved = new ArrayList<>();

  ReservationTable(int nodes, long nowMs, long windowEndMs) {
    timesMs[0] = nowMs;
    timesMs[1] = windowEndMs;
    reserved.add(new NodeSet(nodes));
  }

  /** Those of some nodes that nobody has reserved from one time to another, both included. */
  NodeSet unreserved(NodeSet among, long startMs, long endMs) {
    NodeSet open = among.copy();
    for (int at = stretchAt(startMs); at < reserved.size() && timesMs[at] <= endMs; at++) {
      open.removeAll(reserved.get(at));
    }
    return open;
  }

  OpenNodes open(NodeSet among, long startMs, long endMs) {
    NodeSet open = among.copy();
    long laterMs = Times.NEVER;
    for (int at = stretchAt(startMs); at < reserved.size(); at++) {
      open.removeAll(reserved.get(at));
      if (at + 1 == reserved.size()) {
        break;
      } else if (laterMs == Times.NEVER && among.hasAnyOutside(reserved.get(at + 1), open)) {
        laterMs = timesMs[at + 1];
      }
      if (timesMs[at + 1] > endMs) {
        break;
      }
    }
    return new OpenNodes(open, laterMs);
  }

  boolean overlaps(NodeSet nodes, long startMs, long endMs) {
    for (int at = stretchAt(startMs); at < reserved.size() && timesMs[at] < endMs; at++) {
      if (nodes.intersects(reserved.get(at))) {
        return true;
      }
    }
    return false;
  }

  void reserve(NodeSet nodes, long startMs, long endMs) {
    int first = splitAt(startMs);
    int end = splitAt(endMs);
    for (int at = first; at < end; at++) {
      reserved.get(at).addAll(nodes);
    }
  }

  /** The stretch that holds a time: the first for the past, and the count beyond the window. */
  private int stretchAt(long atMs) {
    int found = Arrays.binarySearch(timesMs, 0, reserved.size() + 1, atMs);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  /** Makes a stretch begin at a time, and returns its place. */
  private int splitAt(long atMs) {
    int at = stretchAt(atMs);
    if (at == reserved.size() || atMs <= timesMs[at]) {
      return at;
    }
    if (reserved.size() + 2 > timesMs.length) {
      timesMs = Arrays.copyOf(timesMs, 2 * timesMs.length);
    }
    System.arraycopy(timesMs, at + 1, timesMs, at + 2, reserved.size() - at);
    timesMs[at + 1] = atMs;
    reserved.add(at + 1, reserved.get(at).copy());
    return at + 1;
  }
}
