package org.intergrid.protocol.time;

import java.util.Arrays;

/** Steps in sorted arrays, which are quickest while there are few. Neighbours differ in count. */
final class FlatStretch extends Stretch {
  private static final int SPARE = 8;

  private long[] times;
  private int[] counts;
  private int size;

  /**
   * Whether {@link #lowest} and {@link #highest} are up to date. Only a parent in a tree uses them.
   */
  private boolean surveyed;

  private int lowest;
  private int highest;

  /** One step, with room for so many more. */
  FlatStretch(long startMs, int slots, int more) {
    times = new long[more + SPARE];
    counts = new int[more + SPARE];
    times[0] = startMs;
    counts[0] = slots;
    size = 1;
  }

  /** A copy of some steps of another. */
  FlatStretch(FlatStretch other, int first, int after) {
    size = after - first;
    times = Arrays.copyOfRange(other.times, first, after + SPARE);
    counts = Arrays.copyOfRange(other.counts, first, after + SPARE);
  }

  /** Sets the count from a time on that is later than every step. */
  void append(long atMs, int slots) {
    if (slots != counts[size - 1]) {
      makeRoom();
      times[size] = atMs;
      counts[size++] = slots;
      surveyed = false;
    }
  }

  @Override
  void appendTo(FlatStretch all, int shift) {
    for (int i = 0; i < size; i++) {
      all.append(times[i], counts[i] + shift);
    }
  }

  @Override
  long startMs() {
    return times[0];
  }

  @Override
  int size() {
    return size;
  }

  @Override
  int lowest() {
    survey();
    return lowest;
  }

  @Override
  int highest() {
    survey();
    return highest;
  }

  private void survey() {
    if (!surveyed) {
      int low = counts[0];
      int high = low;
      for (int i = 1; i < size; i++) {
        low = Math.min(low, counts[i]);
        high = Math.max(high, counts[i]);
      }
      lowest = low;
      highest = high;
      surveyed = true;
    }
  }

  @Override
  int at(long atMs) {
    return counts[indexAt(atMs)];
  }

  @Override
  int min(long startMs, long endMs) {
    int i = indexAt(startMs);
    int low = counts[i];
    for (i++; i < size && times[i] < endMs; i++) {
      low = Math.min(low, counts[i]);
    }
    return low;
  }

  /** Unlike {@link #min}, this stops at the first step that is short. */
  boolean fits(long startMs, long endMs, int slots) {
    int i = indexAt(startMs);
    do {
      if (counts[i++] < slots) {
        return false;
      }
    } while (i < size && times[i] < endMs);
    return true;
  }

  @Override
  long firstAtLeast(long fromMs, int slots) {
    for (int i = indexAt(fromMs); i < size; i++) {
      if (counts[i] >= slots) {
        return Math.max(fromMs, times[i]);
      }
    }
    return Times.NEVER;
  }

  @Override
  long firstBelow(long fromMs, int slots) {
    for (int i = indexAt(fromMs); i < size; i++) {
      if (counts[i] < slots) {
        return Math.max(fromMs, times[i]);
      }
    }
    return Times.NEVER;
  }

  @Override
  long nextChange(long afterMs) {
    int next = indexAt(afterMs) + 1;
    return next < size ? times[next] : Times.NEVER;
  }

  @Override
  long fit(long fromMs, long spanMs, long capMs, int slots, long endMs, boolean passing) {
    long startMs = fromMs;
    for (int i = indexAt(fromMs); i < size && startMs < capMs; i++) {
      long nextMs = i + 1 < size ? times[i + 1] : endMs;
      if (counts[i] < slots) {
        startMs = nextMs;
      } else if (nextMs >= Math.min(capMs, Times.plus(startMs, spanMs))) {
        break;
      }
    }
    return startMs;
  }

  @Override
  Gaps gaps(int slots, long endMs) {
    long headEndMs = Times.NEVER;
    long tailStartMs = Times.NEVER;
    long longestMs = -1;
    for (int i = 0; i < size; i++) {
      if (counts[i] < slots) {
        if (headEndMs == Times.NEVER) {
          headEndMs = times[i];
        } else if (times[i] > tailStartMs) {
          longestMs = Math.max(longestMs, times[i] - tailStartMs);
        }
        tailStartMs = i + 1 < size ? times[i + 1] : endMs;
      }
    }
    return new Gaps(slots, headEndMs, tailStartMs, longestMs);
  }

  @Override
  FlatStretch add(long startMs, long endMs, int delta) {
    int first = startMs <= times[0] ? 0 : split(startMs);
    int after = endMs == Times.NEVER ? size : split(endMs);
    for (int i = first; i < after; i++) {
      counts[i] += delta;
    }
    merge(after);
    merge(first);
    surveyed = false;
    return this;
  }

  @Override
  FlatStretch forget(long beforeMs) {
    if (size > 1 && times[1] <= beforeMs) {
      int keep = indexAt(beforeMs);
      size -= keep;
      surveyed = false;
      System.arraycopy(times, keep, times, 0, size);
      System.arraycopy(counts, keep, counts, 0, size);
    }
    times[0] = beforeMs;
    return this;
  }

  @Override
  FlatStretch copy() {
    return new FlatStretch(this, 0, size);
  }

  private int indexAt(long atMs) {
    if (size == 1 || atMs < times[1]) {
      return 0;
    }
    // This binary search has no branch on the comparison, since a processor could not predict one.
    int found = 1;
    for (int left = size - 1; left > 1; left -= left / 2) {
      found = times[found + left / 2] <= atMs ? found + left / 2 : found;
    }
    return found;
  }

  private int split(long atMs) {
    int i = indexAt(atMs);
    if (times[i] == atMs) {
      return i;
    }
    makeRoom();
    System.arraycopy(times, i + 1, times, i + 2, size - i - 1);
    System.arraycopy(counts, i, counts, i + 1, size - i);
    times[i + 1] = atMs;
    size++;
    return i + 1;
  }

  private void makeRoom() {
    if (size == times.length) {
      times = Arrays.copyOf(times, size * 2);
      counts = Arrays.copyOf(counts, size * 2);
    }
  }

  private void merge(int i) {
    if (i > 0 && i < size && counts[i] == counts[i - 1]) {
      size--;
      System.arraycopy(times, i + 1, times, i, size - i);
      System.arraycopy(counts, i + 1, counts, i, size - i);
    }
  }
}
