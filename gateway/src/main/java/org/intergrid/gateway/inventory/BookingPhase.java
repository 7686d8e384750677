package org.intergrid.gateway.inventory;

import java.util.Set;
import org.intergrid.protocol.lifecycle.Transitions;
import org.intergrid.protocol.wire.Booking;

/** The life of a booking, from the choice of its window to the release of its slots. */
enum BookingPhase {
  /** It rests on an estimate, which the site has yet to confirm. */
  CONFIRMING,
  /** It has its window, and waits until its permission is due. Only in this phase can it move. */
  PLANNED,
  /** A site has yet to confirm its new window. If the site refuses, it goes back to the old one. */
  MOVING,
  /** Its permission is out, so only the site's word frees its slots. */
  ISSUED,
  /** A later end is reserved for it here, and the site has yet to agree. */
  EXTENDING,
  /** It ended without a permission. */
  DROPPED,
  /** The last of its slots were released. */
  RELEASED;

  /**
   * A release is legal before the permission too. If a DVE's id is used again, a loan of the
   * earlier DVE can have this booking's id, and journals hold that loan's release as the booking's.
   */
  static final Transitions<BookingPhase> TRANSITIONS =
      Transitions.of("booking", BookingPhase.class)
          .allow(CONFIRMING, Set.of(PLANNED, DROPPED, RELEASED))
          .allow(PLANNED, Set.of(PLANNED, MOVING, ISSUED, DROPPED, RELEASED))
          .allow(MOVING, Set.of(PLANNED, DROPPED, RELEASED))
          .allow(ISSUED, Set.of(EXTENDING, RELEASED))
          .allow(EXTENDING, Set.of(ISSUED, RELEASED));

  /** The phase of a booking in an event or a snapshot. */
  static BookingPhase of(Booking booking) {
    if (booking.hasPermission()) {
      return booking.hasEndBeforeMs() ? EXTENDING : ISSUED;
    }
    if (booking.getConfirming()) {
      return booking.hasBefore() ? MOVING : CONFIRMING;
    }
    return PLANNED;
  }
}
