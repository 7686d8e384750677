package org.intergrid.sim.audit.waste;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingConfirmed;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.sim.audit.tables.ShortLists;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/** The gateways, sites, contracts and bookings, as their events tell of them. */
final class WatchedFederation {
  private final StringTable<WatchedGateway> gateways = new StringTable<>();
  private final StringTable<WatchedSite> sites = new StringTable<>();

  private final StringTable<WatchedBooking> bookings = new StringTable<>();
  private boolean reachChanged;
  private boolean anyBudget;

  WatchedGateway gateway(String name) {
    return gateways.computeIfAbsent(name, WatchedGateway::new);
  }

  @Nullable WatchedSite site(String name) {
    return sites.get(name);
  }

  @Nullable WatchedBooking booking(String id) {
    return bookings.get(id);
  }

  void configure(String name, SiteConfig config, SiteUse use) {
    WatchedSite site = sites.get(name);
    if (site == null) {
      String gateway = config.getGateway().isEmpty() ? Address.gridOf(name) : config.getGateway();
      site = new WatchedSite(name, gateway(gateway), use);
      sites.put(name, site);
      site.gateway.sites.add(site);
    }
    site.configure(config);
  }

  /** A mesh signs thousands of contracts at one instant, so reach is worked out again only here. */
  void beforeLook() {
    if (reachChanged) {
      reachChanged = false;
      gateways.values().forEach(WatchedGateway::forgetReach);
    }
  }

  /** Returns the new booking, or null if its site is unknown. */
  @Nullable WatchedBooking booked(Booking made) {
    WatchedSite site = sites.get(made.getSite());
    if (site == null) {
      return null;
    }
    PermissionRequest request = made.getRequest();
    List<WatchedContract> path = List.of();
    for (int i = 1; i < request.getPathCount(); i++) {
      path = ShortLists.plus(path, contract(request.getPath(i - 1), request.getPath(i)));
    }
    WatchedBooking booking =
        new WatchedBooking(
            request.getDemand().getJobId(),
            path,
            site,
            made.getStartMs(),
            made.getEndMs(),
            made.getSlots());
    bookings.put(request.getId(), booking);
    return booking;
  }

  /** Takes any event of a gateway but {@link SlotsBooked}. */
  void accept(String name, Message event) {
    if (event instanceof BookingMoved e) {
      moved(e);
    } else if (event instanceof BookingConfirmed e) {
      WatchedBooking booking = bookings.get(e.getId());
      if (booking != null) {
        booking.settleMove();
      }
    } else if (event instanceof AssertionRegistered e) {
      WatchedSite site = sites.get(e.getAssertion().getSite());
      if (site != null) {
        site.asserted(e.getAssertion());
      }
    } else if (event instanceof BookingDropped e) {
      resize(name, e.getId(), 0);
    } else if (event instanceof PermissionReleased e) {
      resize(name, e.getId(), e.getSlotsLeft());
      settle(name, e);
      spend(name, e);
    } else if (event instanceof LoanRequested || event instanceof LoanRefused) {
      spend(name, event);
    } else if (event instanceof ExtensionReserved e) {
      extend(name, e);
      spend(name, e);
    } else if (event instanceof ExtensionSettled e && !e.getGranted()) {
      WatchedBooking booking = madeBy(name, e.getId());
      if (booking != null && booking.endMs != Times.NEVER) {
        booking.change(booking.endBeforeMs, booking.slots);
      }
    } else if (event instanceof ContractSigned e && e.getContract().getLender().equals(name)) {
      contract(e.getContract().getBorrower(), name).sign(e.getContract());
      reachChanged = true;
    } else if (event instanceof ContractEnded e && e.getLender().equals(name)) {
      contract(e.getBorrower(), name).end();
      reachChanged = true;
    } else if (event instanceof GatewayConfigured e) {
      gateway(name).config = e.getConfig();
      anyBudget |= e.getConfig().hasBudget();
      reachChanged = true;
    }
  }

  private WatchedContract contract(String borrower, String lender) {
    return gateway(lender).contractWith(gateway(borrower));
  }

  private void settle(String name, PermissionReleased released) {
    if (!released.getBorrower().isEmpty()) {
      contract(released.getBorrower(), name).debtSlotMs += released.getUsedSlotMs();
    }
    if (!released.getLender().isEmpty()) {
      contract(released.getLender(), name).debtSlotMs -= released.getUsedSlotMs();
    }
  }

  private void spend(String name, Message event) {
    if (anyBudget && gateway(name).config.hasBudget()) {
      gateway(name).outlay.accept(event, name);
    }
  }

  /** Every gateway on a path records events under the booking's id, and only its own count. */
  private @Nullable WatchedBooking madeBy(String gateway, String id) {
    WatchedBooking booking = bookings.get(id);
    return booking != null && booking.site.gateway.name.equals(gateway) ? booking : null;
  }

  private void moved(BookingMoved move) {
    WatchedBooking booking = bookings.get(move.getId());
    WatchedSite site = sites.get(move.getSite());
    if (booking != null && site != null) {
      booking.move(site, move);
    }
  }

  private void resize(String gateway, String id, int slots) {
    WatchedBooking booking = madeBy(gateway, id);
    if (booking != null && slots == 0) {
      booking.end();
      bookings.remove(id);
    } else if (booking != null) {
      booking.change(booking.endMs, slots);
    }
  }

  private void extend(String gateway, ExtensionReserved extension) {
    WatchedBooking booking = madeBy(gateway, extension.getId());
    // The renewal of an open-ended lease changes its permission, and not its window.
    if (booking != null && booking.endMs != Times.NEVER) {
      booking.endBeforeMs = booking.endMs;
      booking.change(extension.getEndMs(), booking.slots);
    }
  }
}
