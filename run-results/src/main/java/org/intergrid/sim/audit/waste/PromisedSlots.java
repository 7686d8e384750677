package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bookings at one site or under one contract. Bookings change far more often than anyone looks
 * at them, so what they leave free is worked out on demand, and kept only until the next change.
 */
final class PromisedSlots {
  private SlotPromise[] promises = new SlotPromise[4];
  private int count;
  @Nullable SlotCurve free;

  void add(SlotPromise promise) {
    if (count == promises.length) {
      promises = Arrays.copyOf(promises, 2 * count);
    }
    promise.place = count;
    promises[count++] = promise;
    changed();
  }

  /** The last promise takes the place of the one that goes. */
  void remove(SlotPromise promise) {
    SlotPromise last = promises[--count];
    last.place = promise.place;
    promises[promise.place] = last;
    promises[count] = null;
    changed();
  }

  void changed() {
    free = null;
  }

  /** Each booking as slots taken away, in no fixed order, in a list that the caller may add to. */
  List<SlotCurve.SlotSpan> taken() {
    List<SlotCurve.SlotSpan> spans = new ArrayList<>(count + 4);
    for (int i = 0; i < count; i++) {
      spans.add(new SlotCurve.SlotSpan(promises[i].startMs, promises[i].endMs, -promises[i].slots));
    }
    return spans;
  }
}
