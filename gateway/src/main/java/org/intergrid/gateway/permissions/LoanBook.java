package org.intergrid.gateway.permissions;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.protocol.policy.Ranks;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.LenderRanked;
import org.intergrid.protocol.wire.Loan;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionReleased;
import org.jspecify.annotations.Nullable;

/** What a gateway has asked of lenders, for itself or in transit. Only events change it. */
public final class LoanBook {
  private final ContractBook contracts;
  private final Map<String, OpenLoan> loans = new HashMap<>();
  private final Map<String, Double> ranks = new TreeMap<>();
  private long spent;
  private long committed;

  public LoanBook(ContractBook contracts) {
    this.contracts = contracts;
  }

  @Nullable OpenLoan find(String id) {
    return loans.get(id);
  }

  OpenLoan get(String id) {
    return Objects.requireNonNull(loans.get(id), id);
  }

  public boolean isEmpty() {
    return loans.isEmpty();
  }

  /** The slots that lenders have granted to the demands that pass a test. */
  public long slotsGranted(Predicate<Demand> counted) {
    long slots = 0;
    for (OpenLoan loan : loans.values()) {
      slots += counted.test(loan.request().getDemand()) ? loan.granted().getSlots() : 0;
    }
    return slots;
  }

  /** How well a lender has kept its word, from 0 to 1. */
  public double rank(String lender) {
    return ranks.getOrDefault(lender, Ranks.FRESH);
  }

  /** What this grid's own requests have cost, and may yet cost. */
  public long outlay() {
    return spent + committed;
  }

  /** Returns whether the event was about a loan. */
  public boolean apply(Message event, String self, long atMs) {
    if (event instanceof LoanRequested requested) {
      add(requested.getLoan(), self);
    } else if (event instanceof LoanGranted granted) {
      Permission permission = granted.getPermission();
      OpenLoan loan = get(permission.getId());
      contracts.forget(loan.borrower(), atMs);
      loan.grant(permission);
      charge(loan, 1);
      commit(loan, loan.cost(permission.getEndMs() - permission.getStartMs()));
    } else if (event instanceof PermissionReleased released) {
      release(get(released.getId()), released.getSlotsLeft(), released.getPaid());
    } else if (event instanceof LoanRefused refused) {
      remove(get(refused.getId()), LoanPhase.REFUSED);
    } else if (event instanceof LenderRanked ranked) {
      ranks.put(ranked.getLender(), ranked.getRank());
    } else if (event instanceof ExtensionReserved reserved) {
      changeEnd(get(reserved.getId()), loan -> loan.reserveExtension(reserved.getEndMs()));
    } else if (event instanceof ExtensionSettled settled) {
      changeEnd(get(settled.getId()), loan -> loan.settleExtension(settled.getGranted()));
    } else {
      return false;
    }
    return true;
  }

  private void release(OpenLoan loan, int slotsLeft, long paid) {
    spent += loan.isOwn() ? paid : 0;
    if (slotsLeft == 0) {
      remove(loan, LoanPhase.RELEASED);
      return;
    }
    commit(loan, Math.max(0, loan.committed() - paid));
    charge(loan, -1);
    loan.shrinkTo(slotsLeft);
    charge(loan, 1);
  }

  private void remove(OpenLoan loan, LoanPhase last) {
    loan.enter(last);
    charge(loan, -1);
    commit(loan, 0);
    loans.remove(loan.request().getId());
  }

  /** Makes a change to a loan's end, and keeps the contract and the budget in step with it. */
  private void changeEnd(OpenLoan loan, Consumer<OpenLoan> change) {
    long oldEndMs = loan.granted().getEndMs();
    charge(loan, -1);
    change.accept(loan);
    charge(loan, 1);
    commit(loan, Math.max(0, loan.committed() + loan.cost(loan.granted().getEndMs() - oldEndMs)));
  }

  /** Charges a new contract with what its borrower holds already. */
  public void chargeContract(String borrower) {
    loans.values().stream()
        .filter(loan -> loan.borrower().equals(borrower))
        .forEach(loan -> charge(loan, 1));
  }

  /** When a permission's slots stop counting against plans and contracts. */
  static long heldUntilMs(Permission permission) {
    return permission.getOpenEnded() ? Times.NEVER : permission.getEndMs();
  }

  /** Counts a loan's slots against its borrower's contract. A sign of -1 gives them back. */
  private void charge(OpenLoan loan, int sign) {
    Permission permission = loan.granted();
    contracts.charge(
        loan.borrower(),
        permission.getStartMs(),
        heldUntilMs(permission),
        sign * permission.getSlots());
  }

  /** A loan in transit is paid for by its borrower, so only the grid's own count to its budget. */
  private void commit(OpenLoan loan, long amount) {
    if (loan.isOwn()) {
      committed += amount - loan.committed();
      loan.commit(amount);
    }
  }

  private void add(Loan saved, String self) {
    OpenLoan loan = new OpenLoan(saved, self);
    loans.put(loan.request().getId(), loan);
    committed += loan.committed();
    charge(loan, 1);
  }

  public void snapshot(GatewaySnapshot.Builder snapshot) {
    new TreeMap<>(loans).values().forEach(loan -> snapshot.addLoans(loan.snapshot()));
    ranks.forEach(
        (lender, rank) ->
            snapshot.addRanks(LenderRanked.newBuilder().setLender(lender).setRank(rank)));
    snapshot.setSpent(spent);
  }

  public void restore(GatewaySnapshot snapshot, String self) {
    snapshot.getLoansList().forEach(loan -> add(loan, self));
    snapshot.getRanksList().forEach(ranked -> ranks.put(ranked.getLender(), ranked.getRank()));
    spent = snapshot.getSpent();
  }
}
