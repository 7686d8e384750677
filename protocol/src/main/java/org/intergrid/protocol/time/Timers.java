package org.intergrid.protocol.time;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** At most one due time for each key. Equal times come out in the order of their keys. */
public final class Timers {
  private static final class Due {
    final String key;
    int index;

    Due(String key, int index) {
      this.key = key;
      this.index = index;
    }
  }

  private final Map<String, Due> byKey = new HashMap<>();

  /** A heap in which an entry can be moved. */
  private @Nullable Due[] heap = new Due[2];

  /** The time of each entry of the heap, apart from it so that comparing reads no other object. */
  private long[] timesMs = new long[2];

  private int size;
  private long nextMs = Times.NEVER;

  /** Replaces the key's time. NEVER clears it. */
  public void set(String key, long atMs) {
    if (atMs == Times.NEVER) {
      clear(key);
      return;
    }
    Due due = byKey.get(key);
    if (due == null) {
      if (size == heap.length) {
        heap = Arrays.copyOf(heap, 2 * size);
        timesMs = Arrays.copyOf(timesMs, 2 * size);
      }
      due = new Due(key, size++);
      byKey.put(key, due);
    }
    settle(due, atMs, due.index);
  }

  public void clear(String key) {
    Due gone = size == 0 ? null : byKey.remove(key);
    if (gone == null) {
      return;
    }
    Due last = at(--size);
    heap[size] = null;
    if (last != gone) {
      settle(last, timesMs[size], gone.index);
    } else if (size == 0) {
      nextMs = Times.NEVER;
    }
  }

  /** Puts an entry where it belongs, starting from a place that is free for it. */
  private void settle(Due due, long atMs, int from) {
    int i = from;
    while (i > 0 && !isBefore((i - 1) / 2, due, atMs)) {
      put(at((i - 1) / 2), timesMs[(i - 1) / 2], i);
      i = (i - 1) / 2;
    }
    for (int child = 2 * i + 1; i >= from && child < size; child = 2 * i + 1) {
      if (child + 1 < size && isBefore(child + 1, at(child), timesMs[child])) {
        child++;
      }
      if (!isBefore(child, due, atMs)) {
        break;
      }
      put(at(child), timesMs[child], i);
      i = child;
    }
    put(due, atMs, i);
    nextMs = timesMs[0];
  }

  private boolean isBefore(int index, Due other, long otherMs) {
    return timesMs[index] != otherMs
        ? timesMs[index] < otherMs
        : at(index).key.compareTo(other.key) < 0;
  }

  private void put(Due due, long atMs, int index) {
    heap[index] = due;
    timesMs[index] = atMs;
    due.index = index;
  }

  private Due at(int index) {
    return Objects.requireNonNull(heap[index]);
  }

  public long nextMs() {
    return nextMs;
  }

  /** The key's time, or NEVER if it has none. */
  public long atMs(String key) {
    Due due = byKey.get(key);
    return due == null ? Times.NEVER : timesMs[due.index];
  }

  /** A copy of every key's time. */
  public SortedMap<String, Long> all() {
    SortedMap<String, Long> all = new TreeMap<>();
    byKey.forEach((key, due) -> all.put(key, timesMs[due.index]));
    return all;
  }

  /** The first key that is due by this time. It stays due until it is set again or cleared. */
  public @Nullable String due(long nowMs) {
    return nextMs <= nowMs ? at(0).key : null;
  }
}
