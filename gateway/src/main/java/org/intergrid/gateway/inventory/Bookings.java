package org.intergrid.gateway.inventory;

import java.util.List;
import java.util.function.Predicate;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingConfirmed;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PlacementRefused;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.jspecify.annotations.Nullable;

/** Puts bookings in the plan, has estimates confirmed, and issues permissions when they are due. */
public final class Bookings {
  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final BorrowerReplies replies;
  private final PinnedBookings pinned;
  private final FreedSlots freed;
  private final Precedence precedence;

  public Bookings(
      GatewaySettings settings,
      ContractBook contracts,
      SlotInventory inventory,
      BorrowerReplies replies,
      PinnedBookings pinned,
      FreedSlots freed,
      Precedence precedence) {
    this.precedence = precedence;
    this.pinned = pinned;
    this.settings = settings;
    this.contracts = contracts;
    this.inventory = inventory;
    this.replies = replies;
    this.freed = freed;
  }

  public void book(PermissionRequest request, SiteFit fit, Context context) {
    if (!precedence.isFirstCome() && !makeWay(request, fit.window(), null, context)) {
      replies.refuse(
          PlannedBooking.borrowerOf(request),
          request.getId(),
          ShortfallReason.TAKEN.shortfall(),
          context);
      return;
    }
    boolean confirming = !fit.window().site().isFirm();
    Booking.Builder booked =
        fit.window()
            .toBooking(request)
            .setConfirming(confirming)
            .setAhead(precedence.ahead(request))
            .setNumber(inventory.numberFor(request.getDemand()));
    if (request.hasGrantByMs()) {
      // The holder gets no part before it has them all, so the slowest sets the pace.
      long issueByMs = request.getGrantByMs() - settings.delays().alongMs(request.getPathList());
      booked.setLeadMs(
          Math.max(booked.getLeadMs(), booked.getStartMs() - Math.max(issueByMs, context.nowMs())));
    }
    context.record(SlotsBooked.newBuilder().setBooking(booked).build());
    PlannedBooking booking = inventory.get(request.getId());
    if (confirming) {
      confirm(booking, context);
    } else {
      issueOrPromise(booking, context);
    }
  }

  /**
   * Drops the bookings that a request outranks, if they are in the way of a window. Returns whether
   * the window is then free.
   *
   * @param moving the request's booking, if it has one and leaves it for that window
   */
  boolean makeWay(
      PermissionRequest request,
      SiteWindow window,
      @Nullable PlannedBooking moving,
      Context context) {
    Demand demand = request.getDemand();
    List<PlannedBooking> victims =
        precedence.inTheWay(demand, PlannedBooking.borrowerOf(request), window, moving);
    if (victims == null) {
      return false;
    }
    for (PlannedBooking victim : victims) {
      freed.cameFreeAt(victim.site());
      String reason = demand.getJobId() + " is ahead of it in the queue order";
      drop(
          victim,
          BookingDropped.newBuilder().setReason(reason).setForId(request.getId()),
          ShortfallReason.OUTRANKED.shortfall(),
          context);
    }
    return true;
  }

  /**
   * Drops a pinned booking, so that its origin asks again and is quoted the place that is now its
   * due.
   */
  void planAfresh(PlannedBooking booking, Context context) {
    freed.cameFreeAt(booking.site());
    drop(
        booking,
        BookingDropped.newBuilder().setReason("it has come forward in the queue order"),
        ShortfallReason.REPLANNED.shortfall(),
        context);
  }

  /** Moves a booking. At a site that published an estimate, the move waits on its confirmation. */
  void move(PlannedBooking booking, SiteWindow window, Context context) {
    SiteSlots old = booking.site();
    freed.mayHaveRoomFor(booking.borrower(), old);
    context.record(window.toMove(booking.id(), !window.site().isFirm()));
    if (booking.isConfirming()) {
      confirm(booking, context);
      return;
    }
    if (old != window.site()) {
      withdrawFrom(old, booking.id(), context);
    }
    tellOfMove(booking, context);
  }

  private void tellOfMove(PlannedBooking booking, Context context) {
    if (booking.request().getTellMoves() && inventory.issueAtMs(booking) > context.nowMs()) {
      replies.send(booking.borrower(), booking.promise(), context);
    }
  }

  private void confirm(PlannedBooking booking, Context context) {
    ConfirmSlots.Builder wanted =
        ConfirmSlots.newBuilder()
            .setId(booking.id())
            .setSlots(booking.slots())
            .setStartMs(booking.window().startMs())
            .setEndMs(booking.window().endMs());
    if (booking.site().hasNodes() && booking.request().getDemand().hasNeeds()) {
      wanted.setNeeds(booking.request().getDemand().getNeeds());
    }
    if (booking.site().assertion().getPartitionsCount() > 0) {
      wanted.setDurationMs(booking.request().getDemand().getDurationMs());
    }
    for (PlannedBooking other : inventory.otherPlaces(booking.request().getDemand())) {
      if (other.restsOn(booking.site()) && !other.isIssued()) {
        wanted.setSharesWith(other.id());
      }
    }
    context.send(booking.site().address(), wanted.build());
  }

  /** Takes a site's answer about a window. Returns the site that a move has left, if one has. */
  public @Nullable SiteSlots onConfirmation(
      SiteSlots site, ConfirmationAnswer answer, Context context) {
    PlannedBooking booking = inventory.find(answer.getId());
    if (booking == null || !booking.isConfirming() || booking.site() != site) {
      // The booking was dropped after the site was asked, and its withdrawal is on the way there.
      return null;
    }
    SiteWindow previous = booking.previous();
    if (!answer.getConfirmed()) {
      if (answer.hasNotBeforeMs()) {
        context.record(
            PlacementRefused.newBuilder()
                .setSite(site.name())
                .setDemandId(booking.request().getDemand().getId())
                .setNotBeforeMs(answer.getNotBeforeMs())
                .setMostSlots(answer.getMostSlots())
                .setAtMs(context.nowMs())
                .build());
      }
      if (previous != null) {
        context.record(previous.toMove(booking.id(), false));
        freed.mayHaveRoomAt(site);
      }
      if (previous == null
          || !IssueRules.isCovered(booking, settings, contracts, context.nowMs())) {
        drop(booking, "the site did not confirm its estimate", context);
      }
      return null;
    }
    context.record(BookingConfirmed.newBuilder().setId(booking.id()).build());
    if (previous != null) {
      tellOfMove(booking, context);
    }
    if (previous == null) {
      issueOrPromise(booking, context);
    } else if (previous.site() != site) {
      withdrawFrom(previous.site(), booking.id(), context);
      return previous.site();
    }
    return null;
  }

  /** A permission is held back until it is due, so that the booking can move without a message. */
  private void issueOrPromise(PlannedBooking booking, Context context) {
    if (!booking.isHeldBack() || inventory.issueAtMs(booking) <= context.nowMs()) {
      issue(booking, context);
    } else {
      if (booking.isPinned()) {
        pinned.noteEarlierStart(booking, context);
      }
      replies.send(booking.borrower(), booking.promise(), context);
    }
  }

  public void issueDue(Context context) {
    for (PlannedBooking due = inventory.dueForIssue(context.nowMs());
        due != null;
        due = inventory.dueForIssue(context.nowMs())) {
      issue(due, context);
    }
  }

  private void issue(PlannedBooking booking, Context context) {
    if (!IssueRules.mayIssue(booking, settings, contracts, inventory.charges(), context.nowMs())) {
      drop(booking, "the slots could no longer be granted", context);
      return;
    }
    Permission permission = IssueRules.permission(booking, settings, contracts);
    context.record(PermissionIssued.newBuilder().setPermission(permission).build());
    context.send(
        booking.site().address(), PermissionNotice.newBuilder().setPermission(permission).build());
    replies.send(
        booking.borrower(),
        PermissionGranted.newBuilder().setPermission(permission).build(),
        context);
  }

  /** Drops what a borrower's contract no longer covers, and lets the rest use any new room. */
  public void onContractChanged(String borrower, Context context) {
    dropUncovered(booking -> booking.borrower().equals(borrower), "the contract changed", context);
    inventory.waiting().forEach(booking -> freed.cameFreeAt(booking.site()));
  }

  /**
   * After an assertion or a contract has shrunk: drops waiting bookings, from the back of the
   * queue.
   */
  void dropUncovered(Predicate<PlannedBooking> affected, String reason, Context context) {
    List<PlannedBooking> waiting =
        List.copyOf(precedence.inOrder(inventory.waiting().stream().filter(affected).toList()));
    for (int i = waiting.size() - 1; i >= 0; i--) {
      if (!IssueRules.isCovered(waiting.get(i), settings, contracts, context.nowMs())) {
        drop(waiting.get(i), reason, context);
      }
    }
  }

  /** Drops a demand's waiting bookings, and gives its borrower the reason. */
  public void dropAllOf(String demandId, Shortfall told, Context context) {
    for (PlannedBooking booking : List.copyOf(inventory.waiting())) {
      if (booking.request().getDemand().getId().equals(demandId)) {
        freed.cameFreeAt(booking.site());
        drop(booking, BookingDropped.newBuilder().setReason(told.getReason()), told, context);
      }
    }
  }

  /** Drops the bookings that wait at a site, or would go back to it if their move fails. */
  void dropWaitingAt(SiteSlots site, String reason, Context context) {
    for (PlannedBooking booking : List.copyOf(inventory.waiting())) {
      if (booking.restsOn(site)) {
        drop(booking, reason, context);
      }
    }
  }

  /** Ends a booking that has no permission, and tells its borrower, which then looks elsewhere. */
  public void drop(PlannedBooking booking, String reason, Context context) {
    drop(
        booking,
        BookingDropped.newBuilder().setReason(reason),
        ShortfallReason.TAKEN.shortfall(),
        context);
  }

  private void drop(
      PlannedBooking booking, BookingDropped.Builder dropped, Shortfall told, Context context) {
    withdrawFrom(booking.site(), booking.id(), context);
    if (booking.previous() != null && booking.previous().site() != booking.site()) {
      withdrawFrom(booking.previous().site(), booking.id(), context);
      freed.mayHaveRoomAt(booking.previous().site());
    }
    freed.mayHaveRoomFor(booking.borrower(), booking.site());
    context.record(dropped.setId(booking.id()).build());
    replies.refuse(booking.borrower(), booking.id(), told, context);
  }

  /** Only a site that gives estimates is told. A firm one first hears of a booking at its issue. */
  private static void withdrawFrom(SiteSlots site, String id, Context context) {
    if (!site.isFirm()) {
      context.send(site.address(), WithdrawPermission.newBuilder().setId(id).build());
    }
  }
}
