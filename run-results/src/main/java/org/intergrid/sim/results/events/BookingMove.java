package org.intergrid.sim.results.events;

import java.util.List;
import org.intergrid.protocol.InternalApi;

/**
 * A waiting job's booking has changed its time or its place.
 *
 * @param gateway the one that made the move
 * @param rebooked whether the job's own gateway has given up one booking for another. If not, the
 *     gateway that holds the booking has moved it among its sites, or back after a site's refusal.
 * @param fromSites empty if the old booking was lost
 * @param fromStartMs when the work was to begin, or NEVER if the old booking was lost
 * @param toStartMs when it is now to begin, or NEVER if the new booking has been lost already
 */
public record BookingMove(
    long atMs,
    JobSubmission job,
    String gateway,
    boolean rebooked,
    List<String> fromSites,
    long fromStartMs,
    List<String> toSites,
    long toStartMs) {
  @InternalApi
  public BookingMove {
    fromSites = List.copyOf(fromSites);
    toSites = List.copyOf(toSites);
  }
}
