package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Placement;
import org.jspecify.annotations.Nullable;

/** A request, a broker's DVE or an overflowed job that seeks slots for an attempt. */
final class Waiter {
  final String jobId;

  /** Waiters are numbered as they begin to wait. */
  final long number;

  final long sinceMs;

  final WatchedGateway origin;
  final WaitingLine line;
  final List<WatchedBooking> bookings = new ArrayList<>(1);
  Demand demand;

  /** The look that found its wait needless, if the latest one did, or NEVER. */
  long needlessSinceMs = Times.NEVER;

  /** The one site that had room for it at the last look that found any. */
  @Nullable WatchedSite lastSite;

  // Its neighbours in its line.
  @Nullable Waiter older;
  @Nullable Waiter younger;

  Waiter(long number, long sinceMs, Demand demand, WatchedGateway origin, WaitingLine line) {
    jobId = demand.getJobId();
    this.number = number;
    this.sinceMs = sinceMs;
    this.demand = demand;

    this.origin = origin;
    this.line = line;
  }

  boolean maySpanSites() {
    return demand.getPlacement() != Placement.SINGLE_SITE && demand.getSlots() > 1;
  }

  int leastSlots() {
    return demand.getMinSlots() > 0 ? demand.getMinSlots() : demand.getSlots();
  }
}
