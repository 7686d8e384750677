package org.intergrid.protocol.time;

import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.Steps;

/** A count of slots over time, to read. Intervals are half-open. */
@PublicApi
public interface Availability {
  int at(long atMs);

  /** The lowest count in a window that is not empty. */
  int min(long startMs, long endMs);

  /** The first time from {@code fromMs} on with this many slots for the whole span, or NEVER. */
  long earliestFit(long fromMs, long spanMs, int slots);

  /** The first time from {@code fromMs} on with at least this many slots, or NEVER. */
  long firstAtLeast(long fromMs, int slots);

  /** The first time from {@code fromMs} on with fewer than this many slots, or NEVER. */
  long firstBelow(long fromMs, int slots);

  /** The first time after {@code afterMs} at which the count changes, or NEVER. */
  long nextChange(long afterMs);

  /** Whether this many slots are there throughout a window that is not empty. */
  default boolean fits(long startMs, long endMs, int slots) {
    return min(startMs, endMs) >= slots;
  }

  /** The counts within a window, with negative ones as zero. */
  default Steps steps(long startMs, long endMs) {
    Steps.Builder steps = Steps.newBuilder();
    int last = 0;
    for (long atMs = startMs; atMs < endMs; atMs = nextChange(atMs)) {
      int slots = Math.max(0, at(atMs));
      if (slots != last) {
        steps.addAtMs(atMs).addSlots(slots);
        last = slots;
      }
    }
    if (last != 0) {
      steps.addAtMs(endMs).addSlots(0);
    }
    return steps.build();
  }

  /** A copy to plan on. Changing it changes nothing at the site. */
  SlotProfile copy();
}
