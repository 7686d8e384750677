package org.intergrid.gateway.inventory;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.AssertionRejected;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingConfirmed;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.EarlierStartOffered;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PlacementRefused;
import org.intergrid.protocol.wire.SlotsBooked;
import org.jspecify.annotations.Nullable;

/** What a gateway's sites have asserted, and its plan for those slots. Only events change it. */
public final class SlotInventory {
  /** Beyond so many sites, a gateway that rebooks no longer tries every site for every move. */
  private static final int MOST_SITES = 32;

  /** When the permission of each PLANNED booking must be issued. */
  private final Timers issues = new Timers();

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotCharges charges;
  private final BookingCharges bookingCharges;
  private final Map<String, SiteSlots> byName = new HashMap<>();
  private final List<SiteSlots> sites = new ArrayList<>();
  private final Map<String, PlannedBooking> bookings = new HashMap<>();
  private final SortedQueue<PlannedBooking> waiting =
      new SortedQueue<>(PlannedBooking.OLDEST_FIRST);

  private long nextNumber;

  public SlotInventory(GatewaySettings settings, ContractBook contracts, SlotCharges charges) {
    this.settings = settings;
    this.contracts = contracts;
    this.charges = charges;
    bookingCharges = new BookingCharges(contracts, charges);
  }

  SlotCharges charges() {
    return charges;
  }

  /** Brings the plan up to date with settings that have changed. */
  public void onSettingsChanged() {
    bookingCharges.setSlackMs(settings.delays().slackMs());
    waiting.forEach(this::scheduleIssue);
    waiting.forEach(bookingCharges::claim);
  }

  /** The sites, sorted by name. */
  public List<SiteSlots> sites() {
    return sites;
  }

  public boolean hasManySites() {
    return settings.rebooks() && sites.size() > MOST_SITES;
  }

  public @Nullable SiteSlots site(String name) {
    return byName.get(name);
  }

  public @Nullable PlannedBooking find(String id) {
    return bookings.get(id);
  }

  PlannedBooking get(String id) {
    return Objects.requireNonNull(bookings.get(id), id);
  }

  /** Every booking, in no fixed order. */
  public Collection<PlannedBooking> bookings() {
    return bookings.values();
  }

  /** Bookings that have no permission yet, oldest first. */
  public List<PlannedBooking> waiting() {
    return waiting;
  }

  public boolean isEmpty() {
    return bookings.isEmpty();
  }

  /** Whether a booking waits for its time, and not just for its first confirmation. */
  public boolean hasPlannedBooking() {
    return waiting.stream().anyMatch(each -> !each.isConfirming() || each.previous() != null);
  }

  /** Whether more bookings wait than one pass of {@link Compaction} is sure to reach. */
  public boolean hasLongBacklog() {
    return waiting.size() > Compaction.DEPTH;
  }

  /** The slots that are booked for the demands that pass a test. */
  public long slotsBooked(Predicate<Demand> counted) {
    long slots = 0;
    for (PlannedBooking booking : bookings.values()) {
      slots += counted.test(booking.request().getDemand()) ? booking.slots() : 0;
    }
    return slots;
  }

  /** When the next permission must be issued, or NEVER. */
  public long nextIssueMs() {
    return issues.nextMs();
  }

  /** The first booking whose permission is due by this time. */
  @Nullable PlannedBooking dueForIssue(long nowMs) {
    String id = issues.due(nowMs);
    return id == null ? null : get(id);
  }

  /** The id of a booking whose permission is due by this time, if there is one. */
  public @Nullable String dueId(long nowMs) {
    return issues.due(nowMs);
  }

  /** The number for a demand's new booking. One that moves keeps its turn. */
  long numberFor(Demand demand) {
    long number = nextNumber;
    for (PlannedBooking old : otherPlaces(demand)) {
      number = Math.min(number, old.number());
    }
    return number;
  }

  /** The room at those of these sites that have any now, or will have by a time. */
  public List<SiteGap> gaps(List<SiteSlots> at, long nowMs, long soonMs) {
    List<SiteGap> gaps = new ArrayList<>();
    for (SiteSlots site : at) {
      if (site.free().firstAtLeast(nowMs, 1) <= soonMs) {
        gaps.add(new SiteGap(site, charges, nowMs, soonMs));
      }
    }
    return gaps;
  }

  /**
   * When the work of a demand that may move is to begin here, or NEVER if it has no booking here.
   */
  public long bookedRunMs(Demand demand) {
    long runAtMs = Times.NEVER;
    for (PlannedBooking booking : otherPlaces(demand)) {
      runAtMs = Math.min(runAtMs, booking.runAtMs());
    }
    return runAtMs;
  }

  /** If a demand is moving, the bookings here that it may leave. */
  List<PlannedBooking> otherPlaces(Demand demand) {
    if (demand.getMove() == 0 || !charges.hasTwoPlaces(demand)) {
      return List.of();
    }
    List<PlannedBooking> places = new ArrayList<>(2);
    for (String id : charges.otherPlaces(demand)) {
      PlannedBooking booking = bookings.get(id);
      if (booking != null) {
        places.add(booking);
      }
    }
    return places;
  }

  /** The share of the sites' slots that cannot be had now. */
  public double load(long nowMs) {
    long capacity = 0;
    long free = 0;
    for (SiteSlots site : sites) {
      capacity += site.capacity();
      free += Math.max(0, site.free().at(nowMs));
    }
    return capacity == 0 ? 1 : Math.max(0, 1 - (double) free / capacity);
  }

  /** Returns whether the event was about an assertion or a booking. */
  public boolean apply(Message event, long atMs) {
    if (event instanceof SlotsBooked booked) {
      PlannedBooking booking = add(booked.getBooking());
      nextNumber = Math.max(nextNumber, booking.number() + 1);
      booking.site().free().forget(atMs);
      contracts.forget(booking.borrower(), atMs);
    } else if (event instanceof PermissionIssued issued) {
      PlannedBooking booking = get(issued.getPermission().getId());
      booking.issue(issued.getPermission());
      bookingCharges.grant(booking);
      stopWaiting(booking);
    } else if (event instanceof BookingConfirmed confirmed) {
      PlannedBooking booking = get(confirmed.getId());
      SiteWindow left = booking.previous();
      booking.confirm();
      if (left != null) {
        left.site().forgetRefusals();
        bookingCharges.recharge(booking);
      }
      scheduleIssue(booking);
    } else if (event instanceof BookingMoved moved) {
      PlannedBooking booking = get(moved.getId());
      SiteSlots from = booking.site();
      booking.moveTo(window(moved), moved.getConfirming());
      bookingCharges.recharge(booking);
      if (booking.site() != from) {
        from.waiting().leave(booking);
        booking.site().waiting().enter(booking);
      }
      scheduleIssue(booking);
    } else if (event instanceof BookingDropped dropped) {
      PlannedBooking booking = get(dropped.getId());
      // A refused co-allocation drops its other parts. That must not erase the refusal itself.
      if (booking.phase() != BookingPhase.CONFIRMING && booking.request().getSite().isEmpty()) {
        booking.site().forgetRefusals();
      }
      remove(booking, BookingPhase.DROPPED);
    } else if (event instanceof PlacementRefused refusal) {
      registered(refusal.getSite()).noteRefusal(refusal);
    } else if (event instanceof EarlierStartOffered offered) {
      get(offered.getId()).offer(offered.hasRunAtMs() ? offered.getRunAtMs() : Times.NEVER);
    } else if (event instanceof AssertionRegistered registered) {
      register(registered, atMs);
    } else {
      return event instanceof AssertionRejected || applyToPermission(event);
    }
    return true;
  }

  /** These events are recorded for loans too, so one whose id is no booking's is not taken. */
  private boolean applyToPermission(Message event) {
    if (event instanceof PermissionReleased released && bookings.containsKey(released.getId())) {
      release(get(released.getId()), released.getSlotsLeft());
    } else if (event instanceof ExtensionReserved reserved
        && bookings.containsKey(reserved.getId())) {
      PlannedBooking booking = get(reserved.getId());
      booking.reserveExtension(reserved.getEndMs());
      bookingCharges.recharge(booking);
    } else if (event instanceof ExtensionSettled settled && bookings.containsKey(settled.getId())) {
      PlannedBooking booking = get(settled.getId());
      booking.settleExtension(settled.getGranted());
      bookingCharges.recharge(booking);
    } else {
      return false;
    }
    return true;
  }

  private void release(PlannedBooking booking, int slotsLeft) {
    booking.site().forgetRefusals();
    if (slotsLeft > 0) {
      booking.shrinkTo(slotsLeft);
      bookingCharges.recharge(booking);
    } else {
      remove(booking, BookingPhase.RELEASED);
    }
  }

  private void remove(PlannedBooking booking, BookingPhase last) {
    boolean wasWaiting = !booking.isIssued();
    booking.enter(last);
    bookingCharges.discharge(booking);
    bookings.remove(booking.id());
    if (wasWaiting) {
      stopWaiting(booking);
    }
  }

  /** Charges a new contract with what its borrower holds already. */
  public void chargeContract(String borrower) {
    for (PlannedBooking booking : bookings.values()) {
      if (booking.borrower().equals(borrower)) {
        bookingCharges.recharge(booking);
      }
    }
  }

  private void register(AssertionRegistered registered, long atMs) {
    String name = registered.getAssertion().getSite();
    SiteSlots site = byName.get(name);
    if (site == null) {
      // Each search compares the site's grid with the gateway's name. One shared string makes that
      // quick.
      String grid = Address.gridOf(name);
      site = new SiteSlots(name, grid.equals(settings.name()) ? settings.name() : grid);
      byName.put(name, site);
      sites.add(
          -Collections.binarySearch(sites, site, Comparator.comparing(SiteSlots::name)) - 1, site);
    }
    long termMs = site.termOnCreditMs();
    site.register(registered, atMs);
    if (site.termOnCreditMs() != termMs) {
      site.waiting().forEach(bookingCharges::claim);
    }
  }

  private PlannedBooking add(Booking saved) {
    PlannedBooking booking =
        new PlannedBooking(
            saved,
            SiteWindow.of(saved, registered(saved.getSite())),
            saved.hasBefore() ? window(saved.getBefore()) : null);
    bookings.put(booking.id(), booking);
    bookingCharges.charge(booking);
    if (!booking.isIssued()) {
      waiting.enter(booking);
      booking.site().waiting().enter(booking);
      scheduleIssue(booking);
    }
    return booking;
  }

  private SiteWindow window(BookingMoved moved) {
    return SiteWindow.of(moved, registered(moved.getSite()));
  }

  SiteSlots registered(String site) {
    return Objects.requireNonNull(byName.get(site), site);
  }

  long issueAtMs(PlannedBooking booking) {
    return PermissionTimes.issueAtMs(booking, settings);
  }

  private void scheduleIssue(PlannedBooking booking) {
    issues.set(booking.id(), booking.isConfirming() ? Times.NEVER : issueAtMs(booking));
  }

  private void stopWaiting(PlannedBooking booking) {
    waiting.leave(booking);
    booking.site().waiting().leave(booking);
    issues.clear(booking.id());
  }

  public void snapshot(GatewaySnapshot.Builder snapshot) {
    for (SiteSlots site : sites) {
      snapshot.addAssertions(
          AssertionRegistered.newBuilder()
              .setAssertion(site.assertion())
              .setRegistrationId(site.registrationId()));
      site.snapshotRefusals(snapshot);
    }
    bookings.values().stream()
        .sorted(PlannedBooking.OLDEST_FIRST)
        .forEach(booking -> snapshot.addBookings(booking.snapshot()));
    snapshot.setNextBooking(nextNumber);
  }

  public void restore(GatewaySnapshot snapshot) {
    snapshot.getAssertionsList().forEach(registered -> register(registered, Long.MIN_VALUE));
    snapshot
        .getRefusalsList()
        .forEach(refusal -> registered(refusal.getSite()).noteRefusal(refusal));
    snapshot.getBookingsList().forEach(this::add);

    nextNumber = snapshot.getNextBooking();
  }
}
