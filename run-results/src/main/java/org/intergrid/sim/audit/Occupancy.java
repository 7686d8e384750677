package org.intergrid.sim.audit;

import java.util.Map;
import java.util.TreeMap;

/** The slots that open permissions take, from now on. */
final class Occupancy {
  private final TreeMap<Long, Long> changes = new TreeMap<>();
  private long nowMs = Long.MIN_VALUE;
  private long present;

  // The sum of all increases still to come. A search stops once even they could not pass its limit.
  private long rises;

  /** Adds slots over a window, or takes them away if negative. */
  void add(long startMs, long endMs, long slots) {
    if (startMs < endMs) {
      change(startMs, slots);
      change(endMs, -slots);
    }
  }

  private void change(long atMs, long slots) {
    if (atMs <= nowMs) {
      present += slots;
      return;
    }
    long before = changes.getOrDefault(atMs, 0L);
    long after = before + slots;
    rises += Math.max(after, 0) - Math.max(before, 0);
    if (after == 0) {
      changes.remove(atMs);
    } else {
      changes.put(atMs, after);
    }
  }

  /** Forgets what lies before a time. */
  void advance(long toMs) {
    nowMs = toMs;
    while (!changes.isEmpty() && changes.firstKey() <= toMs) {
      long slots = changes.pollFirstEntry().getValue();
      present += slots;
      rises -= Math.max(slots, 0);
    }
  }

  /** The first count above the limit in what is left of a window, or zero if there is none. */
  long firstAbove(long limit, long startMs, long endMs) {
    long fromMs = Math.max(startMs, nowMs);
    if (fromMs >= endMs) {
      return 0;
    }
    long used = present;
    long risesLeft = rises;
    for (Map.Entry<Long, Long> change : changes.entrySet()) {
      boolean inWindow = change.getKey() > fromMs;
      if (used + risesLeft <= limit || change.getKey() >= endMs || (inWindow && used > limit)) {
        break;
      }
      used += change.getValue();
      risesLeft -= Math.max(change.getValue(), 0);
    }
    return used > limit ? used : 0;
  }
}
