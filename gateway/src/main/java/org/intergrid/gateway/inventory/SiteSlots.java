package org.intergrid.gateway.inventory;

import org.intergrid.gateway.policy.Credits;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.rules.Assertions;
import org.intergrid.protocol.rules.Needs;
import org.intergrid.protocol.rules.PartitionRules;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.PlacementRefused;
import org.intergrid.protocol.wire.Steps;

/** One site in a gateway's inventory. */
public final class SiteSlots {
  private final String name;
  private final String grid;
  private final Address address;
  private final SlotProfile free = new SlotProfile(0);
  private final SortedQueue<PlannedBooking> waiting =
      new SortedQueue<>(PlannedBooking.OLDEST_FIRST);
  private final NodeLimits nodes = new NodeLimits();
  private Assertion assertion = Assertion.getDefaultInstance();
  private String registrationId = "";

  // Every search reads these for every site, so they are copied here from the assertion's objects.
  private int capacity;
  private double speed = 1;
  private long bootMs;
  private long bandwidthBytesPerS;
  private long horizonMs;
  private boolean firm;
  private boolean hasNodes;

  // nextRiseMs gives riseMs for any time from riseAskedMs until then.
  private long riseAskedMs = Times.NEVER;
  private long riseMs;

  SiteSlots(String name, String grid) {
    this.name = name;
    this.grid = grid;
    address = Address.site(name);
  }

  void register(AssertionRegistered registered, long atMs) {
    if (hasNodes || registered.getAssertion().getKindsCount() > 0) {
      nodes.register(registered.getAssertion(), atMs);
    }
    free.forget(atMs);
    free.add(assertion.getSlots(), -1);
    assertion = registered.getAssertion();
    registrationId = registered.getRegistrationId();
    free.add(assertion.getSlots(), 1);
    capacity = assertion.getCapacity();
    speed = assertion.getSlotType().getSpeed() == 0 ? 1 : assertion.getSlotType().getSpeed();
    bootMs = assertion.getBootMs();
    bandwidthBytesPerS = assertion.getBandwidthBytesPerS();
    horizonMs = assertion.getEndMs() - Math.max(0, assertion.getStartMs());
    firm = assertion.getFirm();
    hasNodes = assertion.getKindsCount() > 0;
    riseAskedMs = Times.NEVER;
  }

  public String name() {
    return name;
  }

  String grid() {
    return grid;
  }

  Address address() {
    return address;
  }

  /** What is asserted, less what is booked. Beyond the horizon nothing is asserted. */
  SlotProfile free() {
    return free;
  }

  /** Whether so many slots are asserted and not booked throughout a window. */
  public boolean hasFree(long startMs, long endMs, int slots) {
    return free.fits(startMs, endMs, slots);
  }

  public boolean isDraining() {
    return assertion.getDraining();
  }

  /** The bookings here that have no permission yet, oldest first. */
  SortedQueue<PlannedBooking> waiting() {
    return waiting;
  }

  /** The first time after this one at which the site asserts more slots than just before. */
  long nextRiseMs(long afterMs) {
    if (afterMs < riseAskedMs || afterMs >= riseMs) {
      riseAskedMs = afterMs;
      riseMs = findRiseMs(afterMs);
    }
    return riseMs;
  }

  private long findRiseMs(long afterMs) {
    Steps steps = assertion.getSlots();
    for (int i = 0; i < steps.getAtMsCount(); i++) {
      if (steps.getAtMs(i) > afterMs && steps.getSlots(i) > (i == 0 ? 0 : steps.getSlots(i - 1))) {
        return steps.getAtMs(i);
      }
    }
    return Times.NEVER;
  }

  /** The latest assertion, which replaces all earlier ones. */
  Assertion assertion() {
    return assertion;
  }

  String registrationId() {
    return registrationId;
  }

  /** The most that it ever gives. */
  public int capacity() {
    return capacity;
  }

  double speed() {
    return speed;
  }

  /** Whether it sets aside what it asserts. If not, each booking needs its confirmation. */
  boolean isFirm() {
    return firm;
  }

  /** How long the gateway must wait for it to confirm a booking. */
  long confirmMs(GatewaySettings settings) {
    return firm ? 0 : 2 * settings.delays().betweenMs(settings.name(), grid);
  }

  /** Whether any demand would begin as soon here as at the other site, if both were idle. */
  boolean isAsQuickAs(SiteSlots other) {
    return firm == other.firm
        && bootMs == other.bootMs
        && bandwidthBytesPerS == other.bandwidthBytesPerS
        && grid.equals(other.grid);
  }

  /** How long its machines take to fetch an image of this size and to boot. */
  long setupMs(long imageBytes) {
    return bootMs + Assertions.fetchMs(imageBytes, bandwidthBytesPerS);
  }

  long horizonMs() {
    return horizonMs;
  }

  /** How long a permission for an open-ended DVE lasts. Its renewals stay within the horizon. */
  long termMs() {
    return Math.max(1, Math.min(Times.DAY, horizonMs() / 4));
  }

  /** Likewise, under max-debt. */
  long termOnCreditMs() {
    return Math.min(termMs(), Credits.TERM_MS);
  }

  boolean meets(Demand demand) {
    return !demand.hasNeeds() || Needs.met(demand.getNeeds(), demand.getMinSlots(), assertion);
  }

  /** The most that it ever gives of what a demand needs, if it {@link #meets} that. */
  int capacityFor(Demand demand) {
    return hasNodes() && (demand.hasNeeds() || assertion.getPartitionsCount() > 0)
        ? Math.min(capacity(), PartitionRules.mostSlots(demand, assertion))
        : capacity();
  }

  boolean hasNodes() {
    return hasNodes;
  }

  /** Nodes have come free, so the site may now take what it refused. */
  void forgetRefusals() {
    if (hasNodes) {
      nodes.forgetRefusals();
    }
  }

  /** A refusal that comes after the site has withdrawn its nodes limits nothing. */
  void noteRefusal(PlacementRefused refusal) {
    if (hasNodes) {
      nodes.add(refusal);
    }
  }

  void snapshotRefusals(GatewaySnapshot.Builder snapshot) {
    nodes.snapshot(snapshot);
  }

  /** Some free slots of this site, as far as its nodes could give them to a demand. */
  SlotProfile onNodesFor(Demand demand, SlotProfile slots) {
    return hasNodes()
        ? SlotProfile.combine(slots, nodes.limit(demand), Long.MIN_VALUE, Math::min)
        : slots;
  }
}
