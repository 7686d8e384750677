package org.intergrid.sim.audit.waste;

/** Counts the steps of work in one look. Unlike the time taken, that is the same on every host. */
final class LookCost {
  private static final int STEPS_TO_SORT_ONE = 4;

  /** A pass over an array is cheap beside a step that follows references. */
  private static final int SCANNED_IN_ONE_STEP = 16;

  long steps;

  void sorted(int items) {
    steps += (long) STEPS_TO_SORT_ONE * items;
  }

  void scanned(long items) {
    steps += 1 + items / SCANNED_IN_ONE_STEP;
  }
}
