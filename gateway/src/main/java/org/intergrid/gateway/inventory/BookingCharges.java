package org.intergrid.gateway.inventory;

import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.protocol.time.SlotProfile;
import org.jspecify.annotations.Nullable;

/** Counts each booking against its site's slots, its contract's limit and its borrower's debt. */
final class BookingCharges {
  private final ContractBook contracts;
  private final SlotCharges charges;
  private long slackMs;

  BookingCharges(ContractBook contracts, SlotCharges charges) {
    this.contracts = contracts;
    this.charges = charges;
  }

  void setSlackMs(long slackMs) {
    this.slackMs = slackMs;
  }

  void charge(PlannedBooking booking) {
    SiteWindow window = booking.window();
    charge(booking, window, window.site().free());
    charge(booking, window, contracts.left(booking.borrower()));
    claim(booking);
    // A booking on its way to another site keeps its old window until the new one is confirmed.
    SiteWindow previous = booking.previous();
    if (previous != null && previous.site() != window.site()) {
      charge(booking, previous, previous.site().free());
    }
  }

  private void charge(PlannedBooking booking, SiteWindow window, @Nullable SlotProfile account) {
    charges.take(
        booking.request(),
        account,
        window.startMs(),
        window.endMs(),
        window.slots(),
        booking.isIssued());
  }

  /**
   * Counts it against max-debt afresh. An open-ended one that waits needs this whenever the slack
   * or its site's term changes, because a snapshot is restored with the new ones.
   */
  void claim(PlannedBooking booking) {
    contracts
        .debts()
        .claim(
            booking.borrower(),
            booking.request(),
            booking.slots(),
            booking.countedMs(slackMs),
            booking.isIssued());
  }

  /** Takes note that a booking's permission is out. Its window is as it was. */
  void grant(PlannedBooking booking) {
    if (charges.hasTwoPlaces(booking.request().getDemand())) {
      recharge(booking);
    } else {
      charges.markGranted(booking.request());
      claim(booking);
    }
  }

  void recharge(PlannedBooking booking) {
    charges.giveBack(booking.request());
    charge(booking);
  }

  void discharge(PlannedBooking booking) {
    charges.giveBack(booking.request());
    contracts.debts().claim(booking.borrower(), booking.request(), 0, 0, false);
  }
}
