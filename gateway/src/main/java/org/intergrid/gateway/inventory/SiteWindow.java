package org.intergrid.gateway.inventory;

import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.PermissionRequest;

/**
 * Slots at one site, from one time to another.
 *
 * @param endMs NEVER for an open-ended booking
 * @param setupMs the part of the window that image fetch, boot and deployment take
 * @param leadMs how long a permission takes to reach the site by way of its holder
 */
record SiteWindow(
    SiteSlots site, int slots, long startMs, long endMs, long setupMs, double speed, long leadMs) {
  static SiteWindow of(Booking booking, SiteSlots site) {
    return new SiteWindow(
        site,
        booking.getSlots(),
        booking.getStartMs(),
        booking.getEndMs(),
        booking.getSetupMs(),
        booking.getSpeed(),
        booking.getLeadMs());
  }

  static SiteWindow of(BookingMoved moved, SiteSlots site) {
    return new SiteWindow(
        site,
        moved.getSlots(),
        moved.getStartMs(),
        moved.getEndMs(),
        moved.getSetupMs(),
        moved.getSpeed(),
        moved.getLeadMs());
  }

  /** When the work begins. */
  long runAtMs() {
    return startMs + setupMs;
  }

  /** How long it counts for against max-debt. An open-ended one counts for its first term. */
  long countedMs(long slackMs) {
    return endMs == Times.NEVER ? setupMs + slackMs + site.termOnCreditMs() : endMs - startMs;
  }

  SiteWindow over(long newStartMs, long newEndMs) {
    return new SiteWindow(site, slots, newStartMs, newEndMs, setupMs, speed, leadMs);
  }

  SiteWindow withSlots(int newSlots) {
    return new SiteWindow(site, newSlots, startMs, endMs, setupMs, speed, leadMs);
  }

  BookingMoved toMove(String id, boolean confirming) {
    return BookingMoved.newBuilder()
        .setId(id)
        .setSlots(slots)
        .setSite(site.name())
        .setStartMs(startMs)
        .setEndMs(endMs)
        .setSetupMs(setupMs)
        .setSpeed(speed)
        .setLeadMs(leadMs)
        .setConfirming(confirming)
        .build();
  }

  Booking.Builder toBooking(PermissionRequest request) {
    return Booking.newBuilder()
        .setRequest(request)
        .setSite(site.name())
        .setSlots(slots)
        .setStartMs(startMs)
        .setEndMs(endMs)
        .setSetupMs(setupMs)
        .setSpeed(speed)
        .setLeadMs(leadMs);
  }
}
