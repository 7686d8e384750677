package org.intergrid.gateway.permissions;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.gateway.inventory.SlotCharges;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.DemandOrder;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.PinnedWindow;

/**
 * Says whose share of a limited contract a demand in transit may take, under a queue order other
 * than first come: that of the loans behind it whose permissions are still held back. It records
 * nothing.
 */
public final class TransitPrecedence {
  /** Nothing here brings a loan forward later, so more are planned in order than at a site. */
  private static final int PLANNED_FIRST = 16;

  private final ContractBook contracts;
  private final LoanBook loans;
  private final SlotCharges charges;
  private final DemandOrder order;

  public TransitPrecedence(
      ContractBook contracts, LoanBook loans, SlotCharges charges, DemandOrder order) {
    this.contracts = contracts;
    this.loans = loans;
    this.charges = charges;
    this.order = order;
  }

  /** In queue order. */
  private List<OpenLoan> outrankedBy(Demand demand, String borrower) {
    if (order.isFirstCome()) {
      return List.of();
    }
    DemandOrder.Turn turn = order.turn(demand, borrower);
    List<OpenLoan> others =
        loans.heldBackFor(borrower).stream()
            .filter(
                loan ->
                    loan.promised().getSlots() > 0
                        && !demandOf(loan).getId().equals(demand.getId()))
            .toList();
    List<OpenLoan> behind =
        others.stream()
            .filter(loan -> turn.isBefore(order.turn(demandOf(loan), borrower)))
            .toList();
    return others.size() - behind.size() >= PLANNED_FIRST
        ? List.of()
        : order.sorted(
            behind.stream().filter(loan -> !charges.hasTwoPlaces(demandOf(loan))).toList(),
            loan -> order.describe(demandOf(loan), borrower));
  }

  private static Demand demandOf(OpenLoan loan) {
    return loan.request().getDemand();
  }

  /**
   * What a contract leaves for a demand, given what it leaves for any. It may be the same profile.
   */
  public SlotProfile leftFor(Demand demand, String borrower, SlotProfile left) {
    List<OpenLoan> outranked = outrankedBy(demand, borrower);
    SlotProfile more = outranked.isEmpty() ? left : left.copy();
    outranked.forEach(loan -> add(more, loan, 1));
    return more;
  }

  /**
   * The loans that must go for another to have a window. There are none if that would not be
   * enough.
   */
  List<OpenLoan> inTheWay(OpenLoan loan, long startMs, long endMs, int slots) {
    SlotProfile contract = contracts.left(loan.borrower());
    if (contract == null
        || order.isFirstCome()
        || loan.promised().getSlots() > 0
        || startMs >= endMs) {
      return List.of();
    }
    List<OpenLoan> outranked = outrankedBy(demandOf(loan), loan.borrower());
    SlotProfile room = charges.availableTo(demandOf(loan), contract).copy();
    outranked.forEach(other -> add(room, other, 1));
    List<OpenLoan> victims = new ArrayList<>();
    for (OpenLoan other : room.fits(startMs, endMs, slots) ? outranked : List.<OpenLoan>of()) {
      add(room, other, -1);
      if (!room.fits(startMs, endMs, slots)) {
        add(room, other, 1);
        victims.add(other);
      }
    }
    return victims;
  }

  private static void add(SlotProfile profile, OpenLoan loan, int sign) {
    PinnedWindow window = loan.promised();
    profile.add(window.getStartMs(), window.getEndMs(), sign * window.getSlots());
  }
}
