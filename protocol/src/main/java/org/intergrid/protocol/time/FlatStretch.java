package org.intergrid.protocol.time;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import org.intergrid.protocol.wire.Steps;

/**
 * Steps in one sorted array, which is quickest while there are few. Neighbours differ in count.
 *
 * <p>Hundreds of components take turns, so the array is seldom in the processor's cache. Each time
 * therefore stands beside its count, and searches read forward, which the processor fetches ahead.
 */
final class FlatStretch extends Stretch {
  private static final int SPARE = 4;

  /** A search reads so many steps in turn before it begins to halve the rest. */
  private static final int SCANNED = 24;

  /** Step i has its time at 2i, and its count at 2i + 1. */
  private long[] steps;

  private int size;

  /**
   * Whether {@link #lowest} and {@link #highest} are up to date. Only a parent in a tree uses them.
   */
  private boolean surveyed;

  private int lowest;
  private int highest;

  /** One step, with room for so many more. */
  FlatStretch(long startMs, int slots, int more) {
    steps = new long[2 * (more + SPARE)];
    steps[0] = startMs;
    steps[1] = slots;
    size = 1;
  }

  /** A copy of some steps of another. */
  FlatStretch(FlatStretch other, int first, int after) {
    size = after - first;
    steps = Arrays.copyOfRange(other.steps, 2 * first, 2 * (after + SPARE));
  }

  /** The counts of a message, which are zero before its first time and from its last. */
  static FlatStretch of(Steps given) {
    int last = given.getAtMsCount() - 1;
    FlatStretch flat = new FlatStretch(Long.MIN_VALUE, 0, last + 1);
    for (int i = 0; i < last; i++) {
      long startMs = given.getAtMs(i);
      long endMs = given.getAtMs(i + 1);
      if (startMs < endMs) {
        flat.add(flat.indexAtTail(startMs), startMs, endMs, given.getSlots(i));
      }
    }
    return flat;
  }

  /**
   * Two counts joined instant by instant from {@code fromMs} on. The result starts at {@code
   * startMs}.
   */
  static FlatStretch joined(
      FlatStretch a, FlatStretch b, long startMs, long fromMs, IntBinaryOperator join) {
    int inA = a.indexAt(fromMs);
    int inB = b.indexAt(fromMs);
    FlatStretch joined =
        new FlatStretch(
            startMs,
            join.applyAsInt(a.count(inA), b.count(inB)),
            Math.max(a.size - inA, b.size - inB));
    for (long atMs = Math.min(a.endMs(inA), b.endMs(inB));
        atMs != Times.NEVER;
        atMs = Math.min(a.endMs(inA), b.endMs(inB))) {
      inA += a.endMs(inA) == atMs ? 1 : 0;
      inB += b.endMs(inB) == atMs ? 1 : 0;
      joined.append(atMs, join.applyAsInt(a.count(inA), b.count(inB)));
    }
    return joined;
  }

  /** Like {@link Availability#steps}, in one pass. */
  Steps steps(long startMs, long endMs) {
    Steps.Builder counts = Steps.newBuilder();
    int last = 0;
    long atMs = startMs;
    for (int i = indexAt(startMs); atMs < endMs; atMs = endMs(i++)) {
      int slots = Math.max(0, count(i));
      if (slots != last) {
        counts.addAtMs(atMs).addSlots(slots);
        last = slots;
      }
    }
    return (last == 0 ? counts : counts.addAtMs(endMs).addSlots(0)).build();
  }

  private long timeMs(int step) {
    return steps[2 * step];
  }

  private long endMs(int step) {
    return step + 1 < size ? timeMs(step + 1) : Times.NEVER;
  }

  private int count(int step) {
    return (int) steps[2 * step + 1];
  }

  /** Sets the count from a time on that is later than every step. */
  void append(long atMs, int slots) {
    if (slots != count(size - 1)) {
      insert(size, atMs, slots);
      surveyed = false;
    }
  }

  @Override
  void appendTo(FlatStretch all, int shift) {
    for (int i = 0; i < size; i++) {
      all.append(timeMs(i), count(i) + shift);
    }
  }

  @Override
  long startMs() {
    return timeMs(0);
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
      int low = count(0);
      int high = low;
      for (int i = 1; i < size; i++) {
        low = Math.min(low, count(i));
        high = Math.max(high, count(i));
      }
      lowest = low;
      highest = high;
      surveyed = true;
    }
  }

  @Override
  int at(long atMs) {
    return count(indexAt(atMs));
  }

  @Override
  int min(long startMs, long endMs) {
    int i = indexAt(startMs);
    int low = count(i);
    for (i++; i < size && timeMs(i) < endMs; i++) {
      low = Math.min(low, count(i));
    }
    return low;
  }

  /** Unlike {@link #min}, this stops at the first step that is short. */
  boolean fits(long startMs, long endMs, int slots) {
    int i = indexAt(startMs);
    do {
      if (count(i++) < slots) {
        return false;
      }
    } while (i < size && timeMs(i) < endMs);
    return true;
  }

  @Override
  long firstAtLeast(long fromMs, int slots) {
    for (int i = indexAt(fromMs); i < size; i++) {
      if (count(i) >= slots) {
        return Math.max(fromMs, timeMs(i));
      }
    }
    return Times.NEVER;
  }

  @Override
  long firstBelow(long fromMs, int slots) {
    for (int i = indexAt(fromMs); i < size; i++) {
      if (count(i) < slots) {
        return Math.max(fromMs, timeMs(i));
      }
    }
    return Times.NEVER;
  }

  @Override
  long nextChange(long afterMs) {
    return endMs(indexAt(afterMs));
  }

  @Override
  long fit(long fromMs, long spanMs, long capMs, int slots, long endMs, boolean passing) {
    long startMs = fromMs;
    for (int i = indexAt(fromMs); i < size && startMs < capMs; i++) {
      long nextMs = i + 1 < size ? timeMs(i + 1) : endMs;
      if (count(i) < slots) {
        startMs = nextMs;
      } else if (nextMs >= Math.min(capMs, Times.plus(startMs, spanMs))) {
        break;
      }
    }
    return startMs;
  }

  /**
   * The earliest start of a window with so many slots. It may give up with any time after {@code
   * lastMs}.
   */
  long fitBy(long fromMs, long lastMs, long spanMs, int slots) {
    long startMs = fromMs;
    for (int i = indexAt(fromMs); i < size && startMs <= lastMs; i++) {
      if (count(i) < slots) {
        startMs = endMs(i);
      } else if (endMs(i) >= Times.plus(startMs, spanMs)) {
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
      if (count(i) < slots) {
        if (headEndMs == Times.NEVER) {
          headEndMs = timeMs(i);
        } else if (timeMs(i) > tailStartMs) {
          longestMs = Math.max(longestMs, timeMs(i) - tailStartMs);
        }
        tailStartMs = i + 1 < size ? timeMs(i + 1) : endMs;
      }
    }
    return new Gaps(slots, headEndMs, tailStartMs, longestMs);
  }

  @Override
  FlatStretch add(long startMs, long endMs, int delta) {
    add(indexAt(startMs), startMs, endMs, delta);
    return this;
  }

  /** Changes the counts in a window that starts within the given step. */
  private void add(int step, long startMs, long endMs, int delta) {
    int first = step;
    if (timeMs(step) < startMs) {
      insert(++first, startMs, count(step));
    }
    int after = first;
    for (; after < size && timeMs(after) < endMs; after++) {
      steps[2 * after + 1] += delta;
    }
    if (after > first && endMs(after - 1) != endMs) {
      insert(after, endMs, count(after - 1) - delta);
    }
    merge(after);
    merge(first);
    surveyed = false;
  }

  @Override
  FlatStretch forget(long beforeMs) {
    if (endMs(0) <= beforeMs) {
      int keep = indexAt(beforeMs);
      size -= keep;
      surveyed = false;
      System.arraycopy(steps, 2 * keep, steps, 0, 2 * size);
    }
    steps[0] = beforeMs;
    return this;
  }

  @Override
  FlatStretch copy() {
    return new FlatStretch(this, 0, size);
  }

  /** Like {@link #indexAt}, but quick for steps that are added in order. */
  private int indexAtTail(long atMs) {
    return timeMs(size - 1) <= atMs ? size - 1 : indexAt(atMs);
  }

  private int indexAt(long atMs) {
    int found = 0;
    while (found + 1 < size && timeMs(found + 1) <= atMs) {
      if (++found == SCANNED) {
        return halveFrom(found, atMs);
      }
    }
    return found;
  }

  /**
   * This binary search has no branch on the comparison, since a processor could not predict one.
   */
  private int halveFrom(int step, long atMs) {
    int found = step;
    for (int left = size - step; left > 1; left -= left / 2) {
      found = timeMs(found + left / 2) <= atMs ? found + left / 2 : found;
    }
    return found;
  }

  private void insert(int step, long atMs, int slots) {
    if (2 * size == steps.length) {
      steps = Arrays.copyOf(steps, 4 * size);
    }
    if (step < size) {
      System.arraycopy(steps, 2 * step, steps, 2 * step + 2, 2 * (size - step));
    }
    steps[2 * step] = atMs;
    steps[2 * step + 1] = slots;
    size++;
  }

  private void merge(int step) {
    if (step > 0 && step < size && count(step) == count(step - 1)) {
      size--;
      System.arraycopy(steps, 2 * step + 2, steps, 2 * step, 2 * (size - step));
    }
  }
}
