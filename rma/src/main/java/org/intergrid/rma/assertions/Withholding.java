package org.intergrid.rma.assertions;

import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.rma.leases.DriverLeases;
import org.intergrid.rma.site.AgentBook;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.SiteSettings;
import org.jspecify.annotations.Nullable;

/**
 * Keeps slots from the grid while a site cannot lend them as its policy says.
 *
 * <ul>
 *   <li>Out of order, it asserts no capacity, and gives the fault with which requests then fail.
 *   <li>Draining, it asserts no slots.
 *   <li>Without its agent, it asserts only what its leases have, so that open-ended ones are still
 *       renewed.
 * </ul>
 *
 * <p>In the last two cases it keeps its capacity, as in an outage. A request that no other site can
 * serve then waits, and is not rejected.
 */
public final class Withholding {
  private final SiteSettings settings;
  private final CapacityBook capacity;
  private final AgentBook agent;
  private final DriverLeases leases;

  public Withholding(
      SiteSettings settings, CapacityBook capacity, AgentBook agent, DriverLeases leases) {
    this.settings = settings;
    this.capacity = capacity;
    this.agent = agent;
    this.leases = leases;
  }

  /** Whether the site would lend, if it were not out of order. */
  boolean isForFault() {
    return settings.isOutOfOrder()
        && settings.config().hasProvisioning()
        && !capacity.health().getAbsent();
  }

  boolean isDraining() {
    return capacity.health().getDraining();
  }

  /** These slots, cut down to {@link #reach}. */
  SlotProfile withinReach(SlotProfile slots, long nowMs) {
    SlotProfile reach = reach();
    return reach == null ? slots : SlotProfile.combine(slots, reach, nowMs, Math::min);
  }

  /** The most that a site without its agent may assert, or null while it is in contact. */
  @Nullable SlotProfile reach() {
    return agent.isOutOfContact() ? leases.slots() : null;
  }

  /** Says in an assertion what is withheld, and why. */
  void mark(Assertion.Builder assertion, boolean lends) {
    if (isForFault()) {
      assertion.setFault(settings.fault()).setSlotsOutOfOrder(settings.config().getSlots());
    }
    if (lends && (isDraining() || agent.isOutOfContact())) {
      assertion.setDegraded(true);
    }
    if (lends && isDraining()) {
      Steps none = Steps.getDefaultInstance();
      assertion
          .setDraining(true)
          .setSlots(none)
          .getKindsBuilderList()
          .forEach(kind -> kind.setSlots(none));
    }
  }
}
