package org.intergrid.sim.audit.waste;

import java.util.Arrays;
import java.util.List;
import org.intergrid.protocol.time.Times;

/** A count of slots over time. Windows are half-open, and an end may be NEVER. */
final class SlotCurve {
  // levels[i] holds from timesMs[i] to the next time. The first time is the beginning of all time.
  private long[] timesMs;
  private long[] levels;
  private int size;

  /** So many slots from a start up to an end. */
  record SlotSpan(long startMs, long endMs, long slots) {}

  private SlotCurve(long[] timesMs, int size) {
    this.timesMs = timesMs;
    this.size = size;
    levels = new long[timesMs.length];
  }

  /** The sum of the spans. */
  static SlotCurve of(List<SlotSpan> spans) {
    long[] timesMs = new long[2 * spans.size() + 2];
    int count = 0;
    timesMs[count++] = Long.MIN_VALUE;
    timesMs[count++] = Times.NEVER;
    for (SlotSpan span : spans) {
      timesMs[count++] = span.startMs;
      timesMs[count++] = span.endMs;
    }
    Arrays.sort(timesMs);
    int distinct = 1;
    for (int i = 1; i < count; i++) {
      if (timesMs[i] != timesMs[distinct - 1]) {
        timesMs[distinct++] = timesMs[i];
      }
    }
    SlotCurve curve = new SlotCurve(timesMs, distinct);
    for (SlotSpan span : spans) {
      if (span.startMs < span.endMs) {
        curve.levels[curve.indexAt(span.startMs)] += span.slots;
        curve.levels[curve.indexAt(span.endMs)] -= span.slots;
      }
    }
    for (int i = 1; i < distinct; i++) {
      curve.levels[i] += curve.levels[i - 1];
    }
    return curve;
  }

  /** How many steps it has, which is what a pass over it costs. */
  int size() {
    return size;
  }

  /** Adds slots over a window, or takes them away if negative. */
  void add(long startMs, long endMs, long slots) {
    if (startMs < endMs) {
      int first = split(startMs);
      int last = split(endMs);
      for (int i = first; i < last; i++) {
        levels[i] += slots;
      }
    }
  }

  /** The fewest slots in a window, or any count below {@code least} if there is one. */
  long fewest(long startMs, long endMs, long least) {
    int i = indexAt(startMs);
    long fewest = levels[i];
    for (i++; i < size && timesMs[i] < endMs && fewest >= least; i++) {
      fewest = Math.min(fewest, levels[i]);
    }
    return fewest;
  }

  /** The first time after this one at which the count is another, or NEVER. */
  long nextChangeMs(long afterMs) {
    int from = indexAt(afterMs);
    for (int i = from + 1; i < size; i++) {
      if (levels[i] != levels[from]) {
        return timesMs[i];
      }
    }
    return Times.NEVER;
  }

  /** The first start, from a time on, with so many slots for so long, or NEVER. */
  long firstFitMs(long fromMs, long lengthMs, long slots) {
    long startMs = fromMs;
    // The last step begins at NEVER, so every other one has an end.
    for (int i = indexAt(fromMs); i < size - 1; i++) {
      if (levels[i] < slots) {
        startMs = timesMs[i + 1];
      } else if (timesMs[i + 1] >= Times.plus(startMs, lengthMs)) {
        return startMs;
      }
    }
    return Times.NEVER;
  }

  /** Lowers this curve to another, wherever that is lower. */
  void limitTo(SlotCurve other) {
    for (int i = 0; i < other.size; i++) {
      split(other.timesMs[i]);
    }
    for (int i = 0; i < size; i++) {
      levels[i] = Math.min(levels[i], other.levels[other.indexAt(timesMs[i])]);
    }
  }

  private int indexAt(long atMs) {
    int found = Arrays.binarySearch(timesMs, 0, size, atMs);
    return found >= 0 ? found : -found - 2;
  }

  /** Makes a step begin at this time, and returns its index. */
  private int split(long atMs) {
    int before = indexAt(atMs);
    if (timesMs[before] == atMs) {
      return before;
    }
    if (size == timesMs.length) {
      timesMs = Arrays.copyOf(timesMs, 2 * size);
      levels = Arrays.copyOf(levels, 2 * size);
    }
    System.arraycopy(timesMs, before, timesMs, before + 1, size - before);
    System.arraycopy(levels, before, levels, before + 1, size - before);
    timesMs[before + 1] = atMs;
    size++;
    return before + 1;
  }
}
