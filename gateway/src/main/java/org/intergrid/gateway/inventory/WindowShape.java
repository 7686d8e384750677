package org.intergrid.gateway.inventory;

import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;

/**
 * How far a window reaches from its start: for a length, but not beyond a fixed time.
 *
 * @param lengthMs NEVER if the window is open-ended
 * @param capMs the fixed time, or NEVER if there is none
 */
public record WindowShape(long lengthMs, long capMs) {
  long endMs(long startMs) {
    return Math.min(Times.plus(startMs, lengthMs), capMs);
  }

  /**
   * The first start from a time on with this many slots throughout. If there is none by {@code
   * lastMs}, it may give up with any later time.
   */
  long earliestIn(SlotProfile free, long fromMs, long lastMs, int slots) {
    if (capMs == Times.NEVER) {
      return free.earliestFitBy(fromMs, lastMs, lengthMs, slots);
    }
    for (long startMs = free.firstAtLeast(fromMs, slots); startMs < capMs; ) {
      long shortMs = free.firstBelow(startMs, slots);
      if (shortMs >= endMs(startMs)) {
        return startMs;
      }
      startMs = free.firstAtLeast(shortMs, slots);
    }
    return Times.NEVER;
  }

  /**
   * For each start from one time to another, how many slots are free throughout the window.
   *
   * @param shiftMs added to every start, so that the result can be by the time that work begins
   */
  public SlotProfile startable(Availability free, long fromMs, long lastMs, long shiftMs) {
    SlotProfile startable = new SlotProfile(0);
    long stopMs = Math.min(Times.plus(lastMs, 1), capMs);
    for (long startMs = fromMs; startMs < stopMs; ) {
      long endMs = endMs(startMs);
      // The count changes only when a step leaves the window, or one enters it.
      long entersMs = endMs == capMs ? Times.NEVER : free.nextChange(endMs - 1);
      long nextMs =
          Math.min(
              stopMs,
              Math.min(
                  free.nextChange(startMs),
                  entersMs >= capMs ? Times.NEVER : entersMs - lengthMs + 1));
      startable.add(
          startMs + shiftMs, Times.plus(nextMs, shiftMs), Math.max(0, free.min(startMs, endMs)));
      startMs = nextMs;
    }
    return startable;
  }
}
