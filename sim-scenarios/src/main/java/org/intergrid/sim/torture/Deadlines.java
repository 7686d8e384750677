package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.DveEnding;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.HoldExtended;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.PermissionNoted;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.sim.results.Figures;

/**
 * Checks that bookings are rolled back, permissions lapse and jobs progress, each in good time. The
 * invariants alone would pass a federation that never rolls back or lapses anything, as long as its
 * leases run out in the end.
 */
final class Deadlines implements EventSink {
  private static final long LONGEST_RUN_MS = 90 * Times.DAY;
  private static final long LONGEST_IDLE_MS = 2 * Times.DAY;

  /** A request waits so long for its grid's debt to be paid off. */
  private static final long DEBT_PATIENCE_MS = 30 * Times.DAY;

  /** When the last partition, outage, drop or delay ends. Nothing is overdue before then. */
  private final long blackoutsEndMs;

  private final Map<String, Booked> bookings = new LinkedHashMap<>();
  private final Map<String, Long> windowEndsMs = new LinkedHashMap<>();

  /** The parts that each demand is moving to. */
  private final Map<String, List<String>> moves = new HashMap<>();

  private long graceMs;
  private long longestIdleMs = LONGEST_IDLE_MS;
  private long progressMs;
  private long running;
  private long unfinished;

  private static final class Booked {
    final Address gateway;
    final String job;
    long dueMs = Times.NEVER;
    String fate = "it was given up";

    Booked(Address gateway, String job) {
      this.gateway = gateway;
      this.job = job;
    }
  }

  Deadlines(NetworkFaults faults) {
    blackoutsEndMs = Disruption.of(faults).stream().mapToLong(Disruption::endMs).max().orElse(0);
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    followSlots(atMs, source, event);
    long runningBefore = running;
    long unfinishedBefore = unfinished;
    followWork(event);
    if (running != runningBefore || unfinished != unfinishedBefore) {
      progressMs = atMs;
    }
  }

  private void followSlots(long atMs, Address source, Message event) {
    if (event instanceof GatewayConfigured e) {
      // Enough for several hops each way, and for a link that has backed off to try again.
      graceMs = 5 * Times.MINUTE + 10 * e.getConfig().getTiming().getSlackMs();
    } else if (event instanceof ContractSigned e && e.getContract().hasMaxDebtSlotMs()) {
      longestIdleMs = LONGEST_IDLE_MS + DEBT_PATIENCE_MS;
    } else if (event instanceof SlotsBooked e) {
      String job = e.getBooking().getRequest().getDemand().getJobId();
      bookings.put(e.getBooking().getRequest().getId(), new Booked(source, job));
    } else if (event instanceof BookingDropped e) {
      bookings.remove(e.getId());
    } else if (event instanceof PermissionReleased e && e.getSlotsLeft() == 0) {
      bookings.remove(e.getId());
    } else if (event instanceof PermissionNoted e) {
      windowEndsMs.put(e.getPermission().getId(), Math.max(atMs, e.getPermission().getEndMs()));
    } else if (event instanceof HoldExtended e) {
      windowEndsMs.put(e.getId(), e.getEndMs());
    } else if (event instanceof HoldReleased e) {
      windowEndsMs.remove(e.getId());
    } else if (event instanceof MoveBegun e) {
      moves.put(e.getChosen().getDemandId(), e.getChosen().getPartIdsList());
    } else if (event instanceof MoveCompleted e) {
      moves.remove(e.getDemandId());
      left(e.getOldPartIdsList(), atMs);
    } else if (event instanceof MoveAbandoned e) {
      left(Objects.requireNonNullElse(moves.remove(e.getDemandId()), List.of()), atMs);
    } else if (event instanceof AttemptLost e) {
      givenUp(e.getId(), atMs);
    } else if (event instanceof DveEnding e) {
      givenUp(e.getId(), atMs);
    } else if (event instanceof DveWithdrawn e) {
      givenUp(e.getId(), atMs);
    } else if (event instanceof JobEnded e) {
      givenUp(e.getId(), atMs);
    }
  }

  /** Of the two places of a demand that moves, the one that it does not take must be freed. */
  private void left(List<String> ids, long atMs) {
    for (String id : ids) {
      Booked booking = bookings.get(id);
      if (booking != null) {
        expectRollback(booking, atMs);
        booking.fate = "a move left it";
      }
    }
  }

  private void givenUp(String job, long atMs) {
    for (Booked booking : bookings.values()) {
      if (booking.job.equals(job)) {
        expectRollback(booking, atMs);
      }
    }
  }

  private void expectRollback(Booked booking, long atMs) {
    booking.dueMs = Math.min(booking.dueMs, Math.max(atMs, blackoutsEndMs) + graceMs);
  }

  private void followWork(Message event) {
    if (event instanceof LocalJobQueued
        || (event instanceof DveSubmitted e && e.getDve().getHomeSite().isEmpty())) {
      unfinished++;
    } else if (event instanceof JobEnded e) {
      unfinished--;
      running -= e.getRanAtHome() ? 1 : 0;
    } else if (event instanceof LocalJobStarted || event instanceof LeaseStarted) {
      running++;
    } else if (event instanceof LocalJobInterrupted
        || (event instanceof HoldReleased e && e.hasTenure())) {
      running--;
    }
  }

  /** Throws {@link TrialFailure} if anything is overdue. */
  void check(long nowMs) {
    if (nowMs > LONGEST_RUN_MS) {
      throw new TrialFailure("the run has not ended after " + Figures.duration(LONGEST_RUN_MS));
    }
    if (unfinished > 0
        && running == 0
        && nowMs > Math.max(progressMs, blackoutsEndMs) + longestIdleMs) {
      throw new TrialFailure(
          "no progress: jobs wait, and nothing has run since " + Figures.duration(progressMs));
    }
    bookings.forEach(
        (id, booking) -> {
          if (nowMs > booking.dueMs) {
            throw new TrialFailure(
                "no rollback: "
                    + booking.gateway
                    + " still holds "
                    + id
                    + " at "
                    + Figures.duration(booking.dueMs)
                    + ", long after "
                    + booking.fate);
          }
        });
    windowEndsMs.forEach(
        (id, endMs) -> {
          if (nowMs > endMs) {
            throw new TrialFailure(
                "no lapse: the site still holds "
                    + id
                    + " after its window ended at "
                    + Figures.duration(endMs));
          }
        });
  }
}
