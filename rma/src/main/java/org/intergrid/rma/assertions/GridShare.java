package org.intergrid.rma.assertions;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SlotsSetAside;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Decides which of a site's slots and nodes are set aside for its grid. */
public final class GridShare {
  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final HoldBook holds;

  public GridShare(
      SiteSettings settings, SitePolicies policies, CapacityBook capacity, HoldBook holds) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.holds = holds;
  }

  /**
   * The gateway may have booked what was asserted before, so an assertion only adds to the share.
   */
  void growTo(SlotProfile slots, Context context) {
    set(
        SlotProfile.combine(slots, capacity.gridShare(), context.nowMs(), Math::max),
        capacity.setAside().getStanding(),
        context);
  }

  /** Under a new policy, the grid keeps what it has permissions for, and no more of the old. */
  public void keepOnlyPermitted(Context context) {
    SlotProfile permitted = holds.firmlyPermitted();
    int standing = standing();
    set(
        SlotProfile.combine(permitted, new SlotProfile(standing), context.nowMs(), Math::max),
        standing,
        context);
  }

  /** The grid's slots at all times. A site that is out of order keeps them for its leases. */
  public int standing() {
    if (settings.isOutOfOrder()) {
      return Math.min(capacity.setAside().getStanding(), capacity.usable());
    }
    ProvisioningPolicy policy = policies.provisioning();
    return policy == null ? 0 : policy.standingShare(capacity.usable());
  }

  /** At a site with nodes, gives the grid those that its policy now sets aside. */
  public void setNodesAside(Context context) {
    NodeBook nodes = capacity.nodes();
    if (nodes != null
        && !settings.isOutOfOrder()
        && !nodes.division().recorded().equals(policies.nodesToSetAside())) {
      context.record(policies.nodesToSetAside());
    }
  }

  /** Makes this the grid's share. */
  public void set(Availability wanted, int standing, Context context) {
    long nowMs = context.nowMs();
    if (standing == capacity.setAside().getStanding()
        && isSame(wanted, capacity.gridShare(), nowMs)) {
      return;
    }
    Steps.Builder windows = Steps.newBuilder();
    for (long atMs = nowMs; atMs != Times.NEVER; atMs = wanted.nextChange(atMs)) {
      windows.addAtMs(atMs).addSlots(wanted.at(atMs) - standing);
    }
    if (windows.getSlots(windows.getSlotsCount() - 1) != 0) {
      // A local job whose estimate has no end has taken some of the standing share for good.
      windows.addAtMs(Times.NEVER).addSlots(0);
    }
    context.record(SlotsSetAside.newBuilder().setStanding(standing).setWindows(windows).build());
  }

  static boolean isSame(Availability a, Availability b, long nowMs) {
    return SlotProfile.combine(a, b, nowMs, (x, y) -> x == y ? 1 : 0).firstBelow(nowMs, 1)
        == Times.NEVER;
  }

  /** Under preemption: gives up what the local plan has taken. */
  void yieldTo(SlotProfile idle, Context context) {
    set(
        SlotProfile.combine(
            capacity.gridShare(),
            idle,
            context.nowMs(),
            (share, left) -> Math.min(share, Math.max(0, left))),
        capacity.setAside().getStanding(),
        context);
  }

  /** Whether the site sets slots aside for its grid. */
  public boolean mayExist() {
    ProvisioningPolicy policy = capacity.health().getAbsent() ? null : policies.provisioning();
    return policy != null && policy.firm();
  }
}
