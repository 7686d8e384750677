package org.intergrid.sim.audit.waste;

import org.jspecify.annotations.Nullable;

/** One grid's waiters, the oldest first. Each waiter holds its own links. */
final class WaitingLine {
  private @Nullable Waiter oldest;
  private @Nullable Waiter youngest;

  @Nullable Waiter oldest() {
    return oldest;
  }

  void add(Waiter waiter) {
    waiter.older = youngest;
    if (youngest == null) {
      oldest = waiter;
    } else {
      youngest.younger = waiter;
    }
    youngest = waiter;
  }

  void remove(Waiter waiter) {
    if (waiter.older == null) {
      oldest = waiter.younger;
    } else {
      waiter.older.younger = waiter.younger;
    }
    if (waiter.younger == null) {
      youngest = waiter.older;
    } else {
      waiter.younger.older = waiter.older;
    }
    // A dead waiter in the old generation would otherwise keep all later ones from the collector.
    waiter.older = null;
    waiter.younger = null;
  }
}
