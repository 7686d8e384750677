package org.intergrid.benchmarks;

/** Words each target's verdict, and remembers whether any was missed. */
final class SpeedTargets {
  private boolean missed;

  String of(String target, boolean met) {
    missed |= !met;
    return target + (met ? ": met" : ": **missed**");
  }

  boolean anyMissed() {
    return missed;
  }
}
