package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The changes that one look makes to what is free: slots given to waiters, and a waiter's own
 * bookings set aside. They are undone, since the curves are kept for the next look.
 */
final class LookLedger {
  private final List<Runnable> undoings = new ArrayList<>();
  private final LookCost cost;

  LookLedger(LookCost cost) {
    this.cost = cost;
  }

  void add(@Nullable SlotCurve curve, long startMs, long endMs, long slots) {
    if (curve != null) {
      cost.scanned(curve.size());
      curve.add(startMs, endMs, slots);
      undoings.add(() -> curve.add(startMs, endMs, -slots));
    }
  }

  void takeIdle(WatchedSite site, long slots) {
    site.idle -= slots;
    undoings.add(() -> site.idle += slots);
  }

  /** A point to go back to. */
  int mark() {
    return undoings.size();
  }

  void undoTo(int mark) {
    while (undoings.size() > mark) {
      undoings.remove(undoings.size() - 1).run();
    }
  }
}
