package org.intergrid.sim.audit.waste;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.ChangeSettled;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DveEnding;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/** The work that waits for slots, by grid and oldest first, as the DVE Managers tell of it. */
final class Waiters {
  private final WatchedFederation federation;
  private final StringTable<WatchedGateway> gatewaysByGrid = new StringTable<>();

  private final StringTable<Waiter> byJob = new StringTable<>();

  private final StringTable<WaitingLine> linesByGrid = new StringTable<>();
  private final List<WaitingLine> lines = new ArrayList<>();

  /** The latest demand of each overflowed job that has not ended, or null before its first. */
  private final Map<String, @Nullable Demand> overflowed = new HashMap<>();

  private long nextNumber;

  Waiters(WatchedFederation federation) {
    this.federation = federation;
  }

  boolean isEmpty() {
    return byJob.isEmpty();
  }

  /** Each grid's waiters. The grids are in no fixed order. */
  List<WaitingLine> lines() {
    return lines;
  }

  /** Takes a DVE Manager's event, and returns the waiter whose wait it ends, if any. */
  @Nullable Waiter accept(long atMs, String grid, Message event) {
    if (event instanceof SlotsSought e) {
      if (!e.getGrowth()) {
        seeks(atMs, grid, e.getDemand());
        overflowed.replace(e.getDemand().getJobId(), e.getDemand());
      }
    } else if (event instanceof ChangeSettled e) {
      Waiter waiter = byJob.get(e.getDemand().getJobId());
      if (waiter != null) {
        waiter.demand = e.getDemand();
      }
    } else if (event instanceof DveSubmitted e && !e.getDve().getHomeSite().isEmpty()) {
      overflowed.putIfAbsent(e.getDve().getId(), null);

    } else if (event instanceof JobEnded e) {
      return ended(e.getId());
    } else if (event instanceof DveWithdrawn e) {

      return remove(e.getId());
    } else if (event instanceof DveStarted e) {
      return remove(e.getId());
    } else if (event instanceof DveEnding e) {
      return remove(e.getId());
    } else if (event instanceof AttemptLost e) {
      return remove(e.getId());
    } else if (event instanceof SearchEnded e) {
      return remove(e.getId());
    } else if (event instanceof ManagerConfigured e && !e.getConfig().getGateway().isEmpty()) {
      gatewaysByGrid.put(grid, federation.gateway(e.getConfig().getGateway()));
    }
    return null;
  }

  /** An overflowed job that is back in its site's queue still waits for any slots in reach. */
  void cameBack(long atMs, String jobId) {
    Demand demand = overflowed.get(jobId);
    if (demand != null) {
      seeks(atMs, demand.getHolder(), demand);
    }
  }

  /** Returns the waiter of a job that has ended, if it had one. */
  @Nullable Waiter ended(String jobId) {
    if (!overflowed.isEmpty()) {
      overflowed.remove(jobId);
    }
    return remove(jobId);
  }

  private void seeks(long atMs, String grid, Demand demand) {
    Waiter waiter = byJob.get(demand.getJobId());
    if (waiter != null) {
      waiter.demand = demand;
      return;
    }
    WatchedGateway origin = gatewaysByGrid.computeIfAbsent(grid, federation::gateway);
    waiter = new Waiter(nextNumber++, atMs, demand, origin, lineOf(demand.getHolder()));
    byJob.put(waiter.jobId, waiter);
    waiter.line.add(waiter);
  }

  private WaitingLine lineOf(String grid) {
    WaitingLine line = linesByGrid.get(grid);
    if (line == null) {
      line = new WaitingLine();
      linesByGrid.put(grid, line);
      lines.add(line);
    }
    return line;
  }

  void booked(WatchedBooking booking) {
    Waiter waiter = byJob.get(booking.jobId);
    if (waiter != null) {
      waiter.bookings.removeIf(earlier -> earlier.slots == 0);
      waiter.bookings.add(booking);
    }
  }

  /** Returns the waiter whose wait ends as this booking's lease begins, if any. */
  @Nullable Waiter leased(WatchedBooking booking) {
    Waiter waiter = byJob.get(booking.jobId);
    // On a slow network, the lease may be that of an attempt that was given up long ago.
    return waiter != null && waiter.bookings.contains(booking) ? remove(booking.jobId) : null;
  }

  @Nullable Waiter remove(String jobId) {
    Waiter waiter = byJob.remove(jobId);
    if (waiter != null) {
      waiter.line.remove(waiter);
    }
    return waiter;
  }
}
