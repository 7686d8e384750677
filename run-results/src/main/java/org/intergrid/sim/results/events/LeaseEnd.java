package org.intergrid.sim.results.events;

import org.intergrid.protocol.InternalApi;

/** One unbroken holding of slots is over. Each is a row of leases.csv. */
public record LeaseEnd(long atMs, LeaseStart lease) {
  @InternalApi
  public LeaseEnd {}

  public double slotMs() {
    return (double) lease.slots() * (atMs - lease.atMs());
  }
}
