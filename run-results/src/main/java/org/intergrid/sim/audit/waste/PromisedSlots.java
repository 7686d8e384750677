package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bookings at one site or under one contract. Bookings change far more often than anyone looks
 * at them, so what they leave free is worked out on demand, and kept only until the next change.
 */
final class PromisedSlots {
  private final Set<WatchedBooking> bookings = new HashSet<>();

  @Nullable SlotCurve free;

  void add(WatchedBooking booking) {
    bookings.add(booking);
    changed();
  }

  void remove(WatchedBooking booking) {
    bookings.remove(booking);
    changed();
  }

  void changed() {
    free = null;
  }

  /** Each booking as slots taken away, in no fixed order, in a list that the caller may add to. */
  List<SlotCurve.SlotSpan> taken() {
    List<SlotCurve.SlotSpan> spans = new ArrayList<>(bookings.size() + 4);
    for (WatchedBooking booking : bookings) {
      SlotCurve.SlotSpan span = booking.span;
      spans.add(new SlotCurve.SlotSpan(span.startMs(), span.endMs(), -span.slots()));
    }
    return spans;
  }
}
