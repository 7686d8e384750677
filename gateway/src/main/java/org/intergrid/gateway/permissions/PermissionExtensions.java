package org.intergrid.gateway.permissions;

import java.util.Objects;
import org.intergrid.gateway.inventory.FreedSlots;
import org.intergrid.gateway.inventory.PlannedBooking;
import org.intergrid.gateway.inventory.TrackedPermission;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.Permission;
import org.jspecify.annotations.Nullable;

/**
 * Passes a request for a later end towards the site, reserving the time at each gateway on the way.
 */
public final class PermissionExtensions {
  /** A run and each of its extensions are rounded up apart, at their site's speed. */
  private static final long ROUNDING_MS = 10;

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final LoanBook loans;
  private final PermissionRelay relay;
  private final FreedSlots freed;

  public PermissionExtensions(
      GatewaySettings settings,
      ContractBook contracts,
      LoanBook loans,
      PermissionRelay relay,
      FreedSlots freed) {
    this.settings = settings;
    this.contracts = contracts;
    this.loans = loans;
    this.relay = relay;
    this.freed = freed;
  }

  public void onExtend(Address from, ExtendPermission extension, Context context) {
    String id = extension.getId();
    TrackedPermission tracked = relay.find(id);
    Permission permission = tracked == null ? null : tracked.permission();
    if (tracked == null || permission == null || !from.equals(tracked.upstream())) {
      return;
    }
    String refusal = refusal(tracked, permission, extension.getEndMs(), context.nowMs());
    if (refusal != null) {
      context.send(
          from,
          ExtensionAnswer.newBuilder()
              .setId(id)
              .setJobId(permission.getJobId())
              .setEndMs(extension.getEndMs())
              .setRefusal(refusal)
              .build());
    } else {
      context.record(
          ExtensionReserved.newBuilder().setId(id).setEndMs(extension.getEndMs()).build());
      context.send(tracked.downstream(), extension);
    }
  }

  private @Nullable String refusal(
      TrackedPermission tracked, Permission permission, long endMs, long nowMs) {
    long fromMs = permission.getEndMs();
    if (fromMs < nowMs || endMs <= fromMs || tracked.isExtending()) {
      return "the permission cannot be extended now";
    }
    // An open-ended permission is in the plan and the contract already.
    int slots = permission.getOpenEnded() ? 0 : permission.getSlots();
    String borrower = tracked.borrower();
    GatewayConfig config = settings.config();
    if (!permission.getOpenEnded()
        && config.hasMaxRequestDurationMs()
        && endMs - permission.getRunByMs() - ROUNDING_MS
            > Times.atSpeed(config.getMaxRequestDurationMs(), permission.getSpeed())) {
      return "it would be beyond the gateway's provisioning limits";
    }
    if (!borrower.isEmpty() && contracts.withBorrower(borrower) == null) {
      return "the contract between %s and %s has ended".formatted(borrower, settings.name());
    }
    if (!borrower.isEmpty() && !contracts.allows(borrower, fromMs, endMs, slots)) {
      return "the contract has no room for it";
    }
    if (!contracts
        .debts()
        .allows(
            borrower, tracked.request(), permission.getSlots(), endMs - permission.getStartMs())) {
      return "it would take its grid beyond the contract's max-debt";
    }
    if (tracked instanceof PlannedBooking booking
        && permission.getFirm()
        // A draining site asserts nothing, and itself decides which of its leases go on.
        && !booking.site().isDraining()
        && !booking.site().hasFree(fromMs, endMs, slots)) {
      return "the slots are booked, or beyond the horizon";
    }
    OpenLoan loan = loans.find(permission.getId());
    return loan != null && loan.isOwn() && isOverBudget(loan, endMs)
        ? "it would cost more than the budget allows"
        : null;
  }

  /** This is the grid's budget. The DVE Manager holds a request to its own before it asks. */
  private boolean isOverBudget(OpenLoan loan, long endMs) {
    long extra = loan.extraCost(loan.granted().getEndMs(), endMs);
    return extra > 0
        && settings.config().hasBudget()
        && loans.outlay() + extra > settings.config().getBudget();
  }

  public void onAnswer(Address from, ExtensionAnswer answer, Context context) {
    String id = answer.getId();
    TrackedPermission tracked = relay.find(id);
    if (tracked == null || !tracked.isExtending() || !from.equals(tracked.downstream())) {
      return;
    }
    String jobId = Objects.requireNonNull(tracked.permission()).getJobId();
    context.record(
        ExtensionSettled.newBuilder().setId(id).setGranted(answer.getRefusal().isEmpty()).build());
    context.send(tracked.upstream(), answer.toBuilder().setJobId(jobId).build());
    if (!answer.getRefusal().isEmpty()) {
      noteTimeFreed(tracked);
    }
  }

  /** Bookings that were made meanwhile have been planned behind the later end. */
  private void noteTimeFreed(TrackedPermission tracked) {
    if (tracked instanceof PlannedBooking booking) {
      freed.cameFreeAt(booking.site());
    }
    if (contracts.left(tracked.borrower()) != null) {
      freed.cameFreeUnderContract(tracked.borrower());
    }
  }
}
