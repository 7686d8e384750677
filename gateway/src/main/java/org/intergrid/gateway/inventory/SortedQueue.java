package org.intergrid.gateway.inventory;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A sorted set in an array. A gateway walks its queues far more often than it changes them, and
 * walks an array much faster than a tree. Most items come near the tail and leave near the head, so
 * a gap is closed from the nearer end.
 *
 * @param <T> the items, of which no two may be equal in the order
 */
public final class SortedQueue<T> extends AbstractList<T> implements RandomAccess {
  /** Among so few, an item is found sooner by its identity than by comparing. */
  private static final int SCANNED = 64;

  private final Comparator<? super T> order;
  private @Nullable Object[] items = new Object[4];
  private int head;
  private int tail;

  public SortedQueue(Comparator<? super T> order) {
    this.order = order;
  }

  @Override
  @SuppressWarnings("unchecked") // Only enter fills the array.
  public T get(int index) {
    return (T) Objects.requireNonNull(items[head + Objects.checkIndex(index, tail - head)]);
  }

  @Override
  public int size() {
    return tail - head;
  }

  /** Puts an item in its place, unless it is there. */
  public void enter(T item) {
    int index = firstAfter(item);
    if (index > 0 && items[head + index - 1] == item) {
      return;
    }
    if (tail == items.length) {
      int size = size();
      items = Arrays.copyOfRange(items, head, head + 2 * size + 8);
      head = 0;
      tail = size;
    }
    System.arraycopy(items, head + index, items, head + index + 1, size() - index);
    items[head + index] = item;
    tail++;
    modCount++;
  }

  /** Takes an item out, if it is here. */
  public void leave(T item) {
    int index = size() > SCANNED ? firstAfter(item) - 1 : scan(item);
    if (index < 0 || items[head + index] != item) {
      return;
    }
    if (index < size() - 1 - index) {
      System.arraycopy(items, head, items, head + 1, index);
      items[head++] = null;
    } else {
      System.arraycopy(items, head + index + 1, items, head + index, size() - index - 1);
      items[--tail] = null;
    }
    modCount++;
  }

  private int scan(T item) {
    int index = size() - 1;
    while (index >= 0 && items[head + index] != item) {
      index--;
    }
    return index;
  }

  /** The index of the first item that comes after this one, which need not be here. */
  public int firstAfter(T item) {
    int low = 0;
    int high = size();
    for (int middle = high - 1; low < high; middle = (low + high) >>> 1) {
      if (order.compare(get(middle), item) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
