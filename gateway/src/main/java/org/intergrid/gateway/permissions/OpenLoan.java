package org.intergrid.gateway.permissions;

import org.intergrid.gateway.inventory.TrackedPermission;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.rules.Billing;
import org.intergrid.protocol.wire.Loan;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PinnedWindow;
import org.jspecify.annotations.Nullable;

/** A loan that has not ended. Only {@link LoanBook} changes it, as it applies events. */
final class OpenLoan implements TrackedPermission {
  private final PermissionRequest request;
  private final int position;
  private final String borrower;
  private final String lender;
  private LoanPhase phase;

  /** While REQUESTED this is blank, and so has no slots. */
  private Permission granted;

  /** The pinned window that its lender has promised. It is blank unless it counts here. */
  private PinnedWindow promised;

  private long committed;

  /** While EXTENDING, the end to go back to if the extension is refused. */
  private long endBeforeMs;

  OpenLoan(Loan loan, String self) {
    request = loan.getRequest();
    position = request.getPathList().indexOf(self);
    borrower = position == 0 ? "" : request.getPath(position - 1);
    lender = request.getPath(position + 1);
    phase = LoanPhase.of(loan);
    granted = loan.getPermission();
    promised = loan.getPromised();
    committed = loan.getCommitted();
    endBeforeMs = loan.getEndBeforeMs();
  }

  @Override
  public PermissionRequest request() {
    return request;
  }

  /** This gateway's index on the path. */
  int position() {
    return position;
  }

  /** Whether it is for this grid's own demand, and not in transit. */
  boolean isOwn() {
    return position == 0;
  }

  @Override
  public String borrower() {
    return borrower;
  }

  String lender() {
    return lender;
  }

  @Override
  public Address downstream() {
    return Address.gateway(lender);
  }

  boolean isRequested() {
    return phase == LoanPhase.REQUESTED;
  }

  @Override
  public boolean isExtending() {
    return phase == LoanPhase.EXTENDING;
  }

  @Override
  public @Nullable Permission permission() {
    return isRequested() ? null : granted;
  }

  /** The permission, or a blank one with no slots if it has not come. */
  Permission granted() {
    return granted;
  }

  /** The most that it may yet cost. This counts against the grid's budget until it is paid. */
  long committed() {
    return committed;
  }

  /** What this gateway pays its lender if the granted slots are leased until a time. */
  long costUntil(long endMs) {
    return cost(billedMs(endMs));
  }

  /** How much more that is than until another time. */
  long extraCost(long oldEndMs, long newEndMs) {
    return cost(billedMs(newEndMs) - billedMs(oldEndMs));
  }

  private long billedMs(long endMs) {
    return Billing.billedMs(endMs - granted.getStartMs(), granted.getBillingMs());
  }

  private long cost(long spanMs) {
    return Money.cost(request.getPrices(position), (double) spanMs * granted.getSlots());
  }

  void commit(long amount) {
    committed = amount;
  }

  PinnedWindow promised() {
    return promised;
  }

  void promise(PinnedWindow window) {
    promised = window;
  }

  void grant(Permission permission) {
    enter(LoanPhase.GRANTED);
    granted = permission;
  }

  void shrinkTo(int slots) {
    // A lender that releases some slots has granted the rest, even if its grant never came.
    if (isRequested()) {
      enter(LoanPhase.GRANTED);
    }
    granted = granted.toBuilder().setSlots(slots).build();
  }

  void reserveExtension(long endMs) {
    enter(LoanPhase.EXTENDING);
    endBeforeMs = granted.getEndMs();
    granted = granted.toBuilder().setEndMs(endMs).build();
  }

  void settleExtension(boolean agreed) {
    enter(LoanPhase.GRANTED);
    Permission.Builder settled = granted.toBuilder();
    granted =
        (agreed ? settled.setVersion(settled.getVersion() + 1) : settled.setEndMs(endBeforeMs))
            .build();
  }

  void enter(LoanPhase next) {
    phase = LoanPhase.TRANSITIONS.move(request.getId(), phase, next);
  }

  Loan snapshot() {
    Loan.Builder loan = Loan.newBuilder().setRequest(request).setCommitted(committed);
    if (!isRequested()) {
      loan.setPermission(granted);
    } else if (promised.getSlots() > 0) {
      loan.setPromised(promised);
    }
    if (isExtending()) {
      loan.setEndBeforeMs(endBeforeMs);
    }
    return loan.build();
  }
}
