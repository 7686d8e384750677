package org.intergrid.sim.workload.log;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** A growing array in an arena. Any number of threads may read it once writing has stopped. */
public final class LongArray {
  private static final int CHUNK_BITS = 14;
  private static final int CHUNK = 1 << CHUNK_BITS;

  private final Arena arena;
  private LongBuffer[] chunks;
  private long capacity = 16;
  private long size;

  public LongArray(Arena arena) {
    this.arena = arena;
    chunks = new LongBuffer[] {arena.allocate((int) capacity)};
  }

  static LongArray zeros(Arena arena, long size) {
    LongArray array = new LongArray(arena);
    while (array.capacity < size) {
      array.grow();
    }
    array.size = size;
    return array;
  }

  public long size() {
    return size;
  }

  public long get(long index) {
    return chunks[(int) (index >>> CHUNK_BITS)].get((int) index & (CHUNK - 1));
  }

  public void set(long index, long value) {
    chunks[(int) (index >>> CHUNK_BITS)].put((int) index & (CHUNK - 1), value);
  }

  public void add(long value) {
    if (size == capacity) {
      grow();
    }
    set(size++, value);
  }

  /** The first chunk starts small, so that ten thousand short logs stay cheap. */
  private void grow() {
    if (capacity < CHUNK) {
      capacity *= 4;
      chunks[0] = arena.allocate((int) capacity).put(0, chunks[0], 0, chunks[0].capacity());
      return;
    }
    int next = (int) (capacity >>> CHUNK_BITS);
    if (next == chunks.length) {
      chunks = Arrays.copyOf(chunks, 2 * next);
    }
    chunks[next] = arena.allocate(CHUNK);
    capacity += CHUNK;
  }

  /** A stable merge sort, which makes one pass over values that are in order already. */
  public void sortBy(LongUnaryOperator key) {
    long sorted = 1;
    while (sorted < size && key.applyAsLong(get(sorted - 1)) <= key.applyAsLong(get(sorted))) {
      sorted++;
    }
    if (sorted >= size) {
      return;
    }
    LongArray spare = zeros(Arena.scratch(), size);
    for (long width = 1; width < size; width *= 2) {
      for (long from = 0; from + width < size; from += 2 * width) {
        merge(from, from + width, Math.min(size, from + 2 * width), key, spare);
      }
    }
  }

  private void merge(long from, long middle, long to, LongUnaryOperator key, LongArray spare) {
    if (key.applyAsLong(get(middle - 1)) <= key.applyAsLong(get(middle))) {
      return;
    }
    for (long i = from; i < middle; i++) {
      spare.set(i, get(i));
    }
    long left = from;
    long right = middle;
    for (long out = from; left < middle; out++) {
      boolean takeRight =
          right < to && key.applyAsLong(get(right)) < key.applyAsLong(spare.get(left));
      set(out, takeRight ? get(right++) : spare.get(left++));
    }
  }
}
