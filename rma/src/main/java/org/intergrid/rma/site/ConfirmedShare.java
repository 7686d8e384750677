package org.intergrid.rma.site;

import java.util.OptionalInt;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Steps;

/**
 * A firm policy at a site with nodes. A gateway cannot tell from a count of slots whether work has
 * a place, so the site confirms each use, even of nodes that are set aside.
 */
final class ConfirmedShare implements ProvisioningPolicy {
  private final ProvisioningPolicy firm;

  /** The cores of the nodes that are set aside. Under preemption there are none. */
  private final OptionalInt asideCores;

  ConfirmedShare(ProvisioningPolicy firm, OptionalInt asideCores) {
    this.firm = firm;
    this.asideCores = asideCores;
  }

  @Override
  public String name() {
    return firm.name();
  }

  @Override
  public String summary() {
    return firm.summary();
  }

  @Override
  public boolean firm() {
    return false;
  }

  @Override
  public long horizonMs() {
    return firm.horizonMs();
  }

  /** A gateway asks again for what was refused when it hears that the plan has changed. */
  @Override
  public long periodMs() {
    return firm.periodMs() > 0 ? firm.periodMs() : Times.MINUTE;
  }

  @Override
  public int capacity(int slots) {
    return asideCores.isPresent() ? Math.min(slots, asideCores.getAsInt()) : firm.capacity(slots);
  }

  @Override
  public Steps offer(long startMs, long endMs, int slots, Availability idle) {
    return firm.offer(startMs, endMs, slots, idle);
  }
}
