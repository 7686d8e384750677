package org.intergrid.gateway;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.rules.Needs;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.SlotNeeds;

/** One site in a gateway's inventory. */
final class SiteSlots {
  final String name;
  final String grid;
  final Address address;

  /** What is asserted, less what is booked. Beyond the horizon nothing is asserted. */
  final SlotProfile free = new SlotProfile(0);

  Assertion assertion = Assertion.getDefaultInstance();
  String registrationId = "";

  SiteSlots(String name) {
    this.name = name;
    grid = Address.gridOf(name);
    address = Address.site(name);
  }

  void register(AssertionRegistered registered) {
    free.add(assertion.getSlots(), -1);
    assertion = registered.getAssertion();
    registrationId = registered.getRegistrationId();
    free.add(assertion.getSlots(), 1);
  }

  double speed() {
    double speed = assertion.getSlotType().getSpeed();
    return speed == 0 ? 1 : speed;
  }

  long horizonMs() {
    return assertion.getEndMs() - Math.max(0, assertion.getStartMs());
  }

  /** How long a permission for an open-ended DVE lasts. Its renewals stay within the horizon. */
  long termMs() {
    return Math.max(1, Math.min(Times.DAY, horizonMs() / 4));
  }

  boolean meets(SlotNeeds needs) {
    return Needs.met(needs, name, assertion.getSlotType());
  }
}
