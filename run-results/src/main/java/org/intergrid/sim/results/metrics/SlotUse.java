package org.intergrid.sim.results.metrics;

/** Slot time that was leased within the span that utilisation covers. */
final class SlotUse {
  private double slotMs;
  private double ownedSlotMs;

  void add(double leasedSlotMs, boolean inCloud) {
    slotMs += leasedSlotMs;
    if (!inCloud) {
      ownedSlotMs += leasedSlotMs;
    }
  }

  void add(SlotUse other) {
    slotMs += other.slotMs;
    ownedSlotMs += other.ownedSlotMs;
  }

  double slotMs() {
    return slotMs;
  }

  /** The part that was not in clouds. */
  double ownedSlotMs() {
    return ownedSlotMs;
  }
}
