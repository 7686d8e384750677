package org.intergrid.sim.results.listening;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.sim.results.events.BookingMove;
import org.intergrid.sim.results.events.JobSubmission;
import org.intergrid.sim.results.events.RunListener;

/** Follows the bookings of live jobs at every gateway, and tells listeners when they move. */
final class MoveFeed {
  private record BookedPlace(String jobId, String site, long runMs) {}

  private final Listeners listeners;
  private final Map<String, JobSubmission> jobs;
  private final Map<String, BookedPlace> bookings = new HashMap<>();
  private final Map<String, Set<String>> bookingsOfJob = new HashMap<>();

  /** By job: the parts that its gateway last set out to book in place of others. */
  private final Map<String, List<String>> movingTo = new HashMap<>();

  MoveFeed(Listeners listeners, Map<String, JobSubmission> jobs) {
    this.listeners = listeners;
    this.jobs = jobs;
  }

  void accept(long atMs, String gateway, Message event) {
    if (event instanceof SlotsBooked e) {
      booked(e.getBooking());
    } else if (event instanceof BookingMoved e) {
      moved(atMs, gateway, e);
    } else if (event instanceof BookingDropped e) {
      bookings.remove(e.getId());
    } else if (event instanceof MoveBegun e) {
      String jobId = new DemandId(e.getChosen().getDemandId()).dveId();
      if (e.getForChange()) {
        movingTo.remove(jobId);
      } else if (jobs.containsKey(jobId)) {
        movingTo.put(jobId, e.getChosen().getPartIdsList());
      }
    } else if (event instanceof MoveCompleted e) {
      String jobId = new DemandId(e.getDemandId()).dveId();
      List<String> newIds = movingTo.remove(jobId);
      if (newIds != null) {
        tell(atMs, jobId, gateway, true, places(e.getOldPartIdsList()), places(newIds));
      }
    }
  }

  private void booked(Booking booking) {
    String id = booking.getRequest().getId();
    String jobId = booking.getRequest().getDemand().getJobId();
    if (jobs.containsKey(jobId)) {
      long runMs = booking.getStartMs() + booking.getSetupMs();
      bookings.put(id, new BookedPlace(jobId, booking.getSite(), runMs));
      bookingsOfJob.computeIfAbsent(jobId, unused -> new HashSet<>()).add(id);
    }
  }

  private void moved(long atMs, String gateway, BookingMoved move) {
    BookedPlace from = bookings.get(move.getId());
    if (from != null) {
      BookedPlace to =
          new BookedPlace(from.jobId(), move.getSite(), move.getStartMs() + move.getSetupMs());
      bookings.put(move.getId(), to);
      if (!to.equals(from)) {
        tell(atMs, from.jobId(), gateway, false, List.of(from), List.of(to));
      }
    }
  }

  private List<BookedPlace> places(List<String> ids) {
    return ids.stream().map(bookings::get).filter(Objects::nonNull).toList();
  }

  private void tell(
      long atMs,
      String jobId,
      String gateway,
      boolean rebooked,
      List<BookedPlace> from,
      List<BookedPlace> to) {
    JobSubmission job = Objects.requireNonNull(jobs.get(jobId));
    listeners.tell(
        RunListener::onMove,
        new BookingMove(
            atMs, job, gateway, rebooked, sites(from), runMs(from), sites(to), runMs(to)));
  }

  private static List<String> sites(List<BookedPlace> places) {
    return places.stream().map(BookedPlace::site).toList();
  }

  private static long runMs(List<BookedPlace> places) {
    return places.stream().mapToLong(BookedPlace::runMs).max().orElse(Times.NEVER);
  }

  /** The job has ended. */
  void forget(String jobId) {
    movingTo.remove(jobId);
    Set<String> ids = bookingsOfJob.remove(jobId);
    if (ids != null) {
      ids.forEach(bookings::remove);
    }
  }
}
