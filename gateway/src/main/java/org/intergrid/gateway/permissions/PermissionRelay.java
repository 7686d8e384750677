package org.intergrid.gateway.permissions;

import com.google.protobuf.Message;
import java.util.function.Predicate;
import org.intergrid.gateway.inventory.Bookings;
import org.intergrid.gateway.inventory.BorrowerReplies;
import org.intergrid.gateway.inventory.FreedSlots;
import org.intergrid.gateway.inventory.PlannedBooking;
import org.intergrid.gateway.inventory.SiteSlots;
import org.intergrid.gateway.inventory.SlotInventory;
import org.intergrid.gateway.inventory.TrackedPermission;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.policy.Ranks;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.LenderRanked;
import org.intergrid.protocol.wire.Loan;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.LoanPromised;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PinnedWindow;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.jspecify.annotations.Nullable;

/**
 * Follows each permission that a gateway issues or passes on, to its release. Requests and
 * withdrawals travel towards the site; grants, refusals and releases travel back.
 */
public final class PermissionRelay {
  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final LoanBook loans;
  private final Bookings bookings;
  private final BorrowerReplies replies;
  private final FreedSlots freed;
  private final TransitPrecedence precedence;
  private final Predicate<String> isNegotiating;

  /**
   * Makes a relay.
   *
   * @param isNegotiating whether the gateway still seeks slots for its own demand with this id
   */
  public PermissionRelay(
      ContractBook contracts,
      SlotInventory inventory,
      LoanBook loans,
      Bookings bookings,
      BorrowerReplies replies,
      FreedSlots freed,
      TransitPrecedence precedence,
      Predicate<String> isNegotiating) {
    this.precedence = precedence;
    this.contracts = contracts;
    this.inventory = inventory;
    this.loans = loans;
    this.bookings = bookings;
    this.replies = replies;
    this.freed = freed;
    this.isNegotiating = isNegotiating;
  }

  /** The booking or the loan with this id, if the gateway has either. */
  public @Nullable TrackedPermission find(String id) {
    PlannedBooking booking = inventory.find(id);
    return booking != null ? booking : loans.find(id);
  }

  /**
   * Asks the next gateway on the request's path.
   *
   * @param committed the most that the loan could cost this grid
   */
  public void borrow(PermissionRequest request, long committed, Context context) {
    context.record(
        LoanRequested.newBuilder()
            .setLoan(Loan.newBuilder().setRequest(request).setCommitted(committed))
            .build());
    OpenLoan loan = loans.get(request.getId());
    Contract contract = contracts.withLender(loan.lender());
    if (contract == null) {
      onRefused(
          loan,
          PermissionRefused.newBuilder()
              .setId(request.getId())
              .setShortfall(ShortfallReason.TAKEN.shortfall())
              .build(),
          context);
    } else {
      context.send(
          loan.downstream(),
          contract.getRemote() ? request.toBuilder().setTellMoves(true).build() : request);
    }
  }

  /** Takes a lender's grant, promise, refusal or release of a loan. */
  public void onLenderMessage(String lender, Message message, Context context) {
    if (message instanceof PermissionGranted granted) {
      OpenLoan loan = loanFrom(granted.getPermission().getId(), lender);
      if (loan != null && loan.isRequested()) {
        onGranted(loan, granted, context);
      }
    } else if (message instanceof SlotsReleased released) {
      OpenLoan loan = loanFrom(released.getId(), lender);
      if (loan != null) {
        onLoanReleased(loan, released, context);
      }
    } else if (message instanceof BookingPromised promised) {
      OpenLoan loan = loanFrom(promised.getId(), lender);
      if (loan != null) {
        onPromised(loan, promised, context);
      }
    } else if (message instanceof PermissionRefused refused) {
      OpenLoan loan = loanFrom(refused.getId(), lender);
      if (loan != null) {
        onRefused(loan, refused, context);
      }
    }
  }

  private @Nullable OpenLoan loanFrom(String id, String lender) {
    OpenLoan loan = loans.find(id);
    return loan != null && loan.lender().equals(lender) ? loan : null;
  }

  /** A contract may have changed or filled up since the request, so the grant is checked again. */
  private void onGranted(OpenLoan loan, PermissionGranted granted, Context context) {
    Permission permission = granted.getPermission();
    makeWay(
        loan,
        permission.getStartMs(),
        LoanBook.heldUntilMs(permission),
        permission.getSlots(),
        context);
    boolean allowed =
        contracts.withLender(loan.lender()) != null
            && (loan.isOwn() || covers(loan, permission, context));
    if (allowed) {
      context.record(LoanGranted.newBuilder().setPermission(permission).build());
      replies.send(loan.borrower(), granted, context);
    } else {
      giveUp(loan, ShortfallReason.TAKEN, context);
    }
  }

  /** A pinned window in transit counts against a limited contract as soon as it is promised. */
  private void onPromised(OpenLoan loan, BookingPromised promised, Context context) {
    PinnedWindow window = promised.getPinned();
    if (loan.isRequested()
        && window.getSlots() > 0
        && loan.promised().getSlots() == 0
        && contracts.left(loan.borrower()) != null) {
      makeWay(loan, window.getStartMs(), window.getEndMs(), window.getSlots(), context);
      if (!covers(loan, window, context)) {
        giveUp(loan, ShortfallReason.TAKEN, context);
        return;
      }
      context.record(LoanPromised.newBuilder().setId(promised.getId()).setWindow(window).build());
    }
    replies.send(loan.borrower(), promised, context);
  }

  private boolean covers(OpenLoan loan, PinnedWindow window, Context context) {
    long startMs = Math.max(context.nowMs(), window.getStartMs());
    return startMs < window.getEndMs()
        && loans.contractCovers(loan, startMs, window.getEndMs(), window.getSlots())
        && contracts
            .debts()
            .allows(loan.borrower(), loan.request(), window.getSlots(), LoanBook.countedMs(window));
  }

  private boolean covers(OpenLoan loan, Permission permission, Context context) {
    long startMs = Math.max(context.nowMs(), permission.getStartMs());
    long lengthMs = permission.getEndMs() - permission.getStartMs();
    return loans.contractCovers(
            loan, startMs, LoanBook.heldUntilMs(permission), permission.getSlots())
        && contracts
            .debts()
            .allows(loan.borrower(), loan.request(), permission.getSlots(), lengthMs);
  }

  /**
   * Gives up loans in transit that a changed contract may not cover, so that they need not wait.
   */
  public void onContractChanged(String borrower, Context context) {
    if (contracts.withBorrower(borrower) == null || contracts.left(borrower) != null) {
      for (OpenLoan loan : loans.heldBackFor(borrower)) {
        if (!covers(loan, loan.promised(), context)) {
          giveUp(loan, ShortfallReason.TAKEN, context);
        }
      }
    }
    freed.contractChanged(borrower);
  }

  private void makeWay(OpenLoan loan, long startMs, long endMs, int slots, Context context) {
    for (OpenLoan behind :
        precedence.inTheWay(loan, Math.max(context.nowMs(), startMs), endMs, slots)) {
      giveUp(behind, ShortfallReason.OUTRANKED, context);
    }
  }

  private void giveUp(OpenLoan loan, ShortfallReason reason, Context context) {
    String id = loan.request().getId();
    context.send(loan.downstream(), WithdrawPermission.newBuilder().setId(id).build());
    onRefused(
        loan,
        PermissionRefused.newBuilder().setId(id).setShortfall(reason.shortfall()).build(),
        context);
  }

  private void onRefused(OpenLoan loan, PermissionRefused refused, Context context) {
    freed.mayHaveRoomUnder(loan.borrower());
    context.record(
        LoanRefused.newBuilder()
            .setId(refused.getId())
            .setJobId(loan.request().getDemand().getJobId())
            .setLender(loan.lender())
            .setReason(
                refused.hasQuote()
                    ? "it can no longer start as soon as it quoted"
                    : refused.getShortfall().getReason())
            .build());
    replies.send(loan.borrower(), refused, context);
  }

  private void onLoanReleased(OpenLoan loan, SlotsReleased released, Context context) {
    if (!loan.isOwn()) {
      freed.cameFreeUnderContract(loan.borrower());
    }
    if (contracts.debts().limits(loan.lender())) {
      // What the lender has lent pays off its own debt.
      freed.cameFreeUnderContract(loan.lender());
    }
    settle(loan, loan.position(), released, context);
    Cause cause = released.getCause();
    boolean broken =
        cause == Cause.SITE_FAILED
            || cause == Cause.PREEMPTED
            || cause == Cause.SETUP_FAILED
            || cause == Cause.NOT_HONOURED;
    if (broken || cause == Cause.FINISHED) {
      double rank = Ranks.after(loans.rank(loan.lender()), !broken);
      if (rank != loans.rank(loan.lender())) {
        context.record(LenderRanked.newBuilder().setLender(loan.lender()).setRank(rank).build());
      }
    }
  }

  /** Takes a site's report that slots are free, or that it has lost slots that it had confirmed. */
  public void onSiteReleased(SiteSlots site, SlotsReleased released, Context context) {
    PlannedBooking booking = inventory.find(released.getId());
    if (booking == null) {
      return;
    }
    if (booking.isIssued() && booking.site() == site) {
      // A release at the planned end frees nothing new, but a long backlog may not have moved up
      // yet.
      if (booking.endMs() > context.nowMs() || inventory.hasLongBacklog()) {
        freed.cameFreeAt(site);
      }
      freed.mayHaveRoomFor(booking.borrower(), site);
      settle(booking, booking.request().getPathCount() - 1, released, context);
    } else if (!booking.isIssued()
        && booking.restsOn(site)
        // A site hands slots back without a permission only when the booking has moved away from
        // it.
        && released.getCause() != Cause.HANDED_BACK) {
      bookings.drop(booking, "the site lost the slots that it had confirmed", context);
    }
  }

  /** Settles the accounts with both neighbours on the path, and passes the release back. */
  private void settle(
      TrackedPermission tracked, int position, SlotsReleased released, Context context) {
    PermissionRequest request = tracked.request();
    PermissionReleased.Builder settled =
        PermissionReleased.newBuilder()
            .setId(request.getId())
            .setJobId(request.getDemand().getJobId())
            .setSlotsLeft(released.getSlotsLeft())
            .setCause(released.getCause())
            .setUsedSlotMs(released.getUsedSlotMs());
    if (released.hasAtMs()) {
      settled.setFreedMs(released.getAtMs()).setWaivedMs(released.getWaivedMs());
    }
    Permission shrunk = released.getSlotsLeft() > 0 ? tracked.permission() : null;
    if (shrunk != null) {
      settled.setSettledMs(released.getUsedSlotMs() / Math.max(1, shrunk.getSlots()));
    }
    // A gateway in transit passes a billing period on, so it never charges for less than it pays
    // for.
    long slotMs =
        released.hasBilledSlotMs() ? released.getBilledSlotMs() : released.getUsedSlotMs();
    if (position > 0) {
      settled
          .setBorrower(request.getPath(position - 1))
          .setEarned(Money.cost(request.getPrices(position - 1), slotMs));
    }
    if (position < request.getPathCount() - 1) {
      settled
          .setLender(request.getPath(position + 1))
          .setPaid(Money.cost(request.getPrices(position), slotMs));
    }
    context.record(settled.build());
    if (position > 0) {
      replies.send(settled.getBorrower(), released, context);
    } else if (isNegotiating.test(request.getDemand().getId())) {
      // One part of a co-allocation was lost while others were awaited.
      replies.refuse("", request.getId(), ShortfallReason.TAKEN.shortfall(), context);
    } else if (shrunk != null
        && request.getDemand().hasBudget()
        && !settled.getLender().isEmpty()) {
      // The DVE Manager may now spend what the freed slots would have cost.
      context.send(tracked.upstream(), released);
    }
  }

  /** Takes a withdrawal, if it comes from the neighbour that asked for the permission. */
  public void onWithdrawal(Address from, String id, Context context) {
    TrackedPermission tracked = find(id);
    Contract contract = contracts.withBorrower(from.name());
    if (tracked != null && from.equals(tracked.upstream())) {
      withdraw(id, context);
    } else if (tracked == null
        && from.role() == Address.Role.GATEWAY
        && contract != null
        && contract.getRemote()) {
      // If either deployment has been restored from a backup, the borrower's loan may be open.
      context.send(from, SlotsReleased.newBuilder().setId(id).setCause(Cause.HANDED_BACK).build());
    }
  }

  /** Gives up a permission, or the request for one. Once issued, only the site's word frees it. */
  public void withdraw(String id, Context context) {
    PlannedBooking booking = inventory.find(id);
    OpenLoan loan = loans.find(id);
    WithdrawPermission withdrawal = WithdrawPermission.newBuilder().setId(id).build();
    if (loan != null) {
      context.send(loan.downstream(), withdrawal);
    } else if (booking != null && booking.isIssued()) {
      context.send(booking.downstream(), withdrawal);
    } else if (booking != null) {
      freed.cameFreeAt(booking.site());
      bookings.drop(booking, "it was withdrawn", context);
    }
  }
}
