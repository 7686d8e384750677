package org.intergrid.sim.audit;

/** A span in which a request had a number of booted slots at one site. */
final class BootedSpan {
  final String site;
  final int slots;
  final double speed;
  final long startMs;
  long endMs = Long.MAX_VALUE;

  BootedSpan(String site, int slots, double speed, long startMs) {
    this.site = site;
    this.slots = slots;
    this.speed = speed;
    this.startMs = startMs;
  }

  boolean covers(long fromMs, long toMs) {
    return startMs <= fromMs && endMs >= toMs;
  }
}
