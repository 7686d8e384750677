package org.intergrid.sim.results.metrics;

import org.intergrid.protocol.wire.SiteConfig;

/** The running sums of one site: its local jobs, and the slots that it provided to anyone. */
final class SiteTally {
  final Tally jobs = new Tally();
  final SlotUse provided = new SlotUse();
  final WorkingSlots working = new WorkingSlots();
  int slots;
  long mostSlots;
  boolean cloud;
  double lentSlotMs;
  long violatedPermissions;

  void configured(SiteConfig config) {
    slots = config.getSlots();
    mostSlots = Math.max(mostSlots, slots);
    cloud = config.getCloud();
  }
}
