package org.intergrid.sim.audit.waste;

/** A window of slots that is promised at one site, or under one contract. */
class SlotPromise {
  long startMs;
  long endMs;
  long slots;

  /** Where it is in the {@link PromisedSlots} that hold it. */
  int place;

  SlotPromise(long startMs, long endMs, long slots) {
    this.startMs = startMs;
    this.endMs = endMs;
    this.slots = slots;
  }
}
