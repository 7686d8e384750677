package org.intergrid.gateway.permissions;

import com.google.protobuf.Message;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.intergrid.gateway.inventory.SlotCharges;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.protocol.policy.Ranks;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.LenderRanked;
import org.intergrid.protocol.wire.Loan;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.LoanPromised;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PinnedWindow;
import org.jspecify.annotations.Nullable;

/** What a gateway has asked of lenders, for itself or in transit. Only events change it. */
public final class LoanBook {
  private final ContractBook contracts;
  private final SlotCharges charges;
  private final Map<String, OpenLoan> loans = new HashMap<>();
  private final Map<String, Double> ranks = new TreeMap<>();
  private long spent;
  private long committed;

  public LoanBook(ContractBook contracts, SlotCharges charges) {
    this.contracts = contracts;
    this.charges = charges;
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
      recharge(loan);
      commit(loan, loan.costUntil(permission.getEndMs()));
    } else if (event instanceof PermissionReleased released) {
      release(get(released.getId()), released.getSlotsLeft(), released.getPaid());
    } else if (event instanceof LoanPromised promised) {
      OpenLoan loan = get(promised.getId());
      contracts.forget(loan.borrower(), atMs);
      loan.promise(promised.getWindow());
      recharge(loan);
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
    loan.shrinkTo(slotsLeft);
    recharge(loan);
  }

  private void remove(OpenLoan loan, LoanPhase last) {
    loan.enter(last);
    charges.giveBack(loan.request());
    commit(loan, 0);
    loans.remove(loan.request().getId());
  }

  /** Makes a change to a loan's end, and keeps the contract and the budget in step with it. */
  private void changeEnd(OpenLoan loan, Consumer<OpenLoan> change) {
    long oldEndMs = loan.granted().getEndMs();
    change.accept(loan);
    recharge(loan);
    commit(
        loan, Math.max(0, loan.committed() + loan.extraCost(oldEndMs, loan.granted().getEndMs())));
  }

  /** Charges a new contract with what its borrower holds already. */
  public void chargeContract(String borrower) {
    loans.values().stream()
        .filter(loan -> loan.borrower().equals(borrower))
        .forEach(this::recharge);
  }

  /** When a permission's slots stop counting against plans and contracts. */
  static long heldUntilMs(Permission permission) {
    return permission.getOpenEnded() ? Times.NEVER : permission.getEndMs();
  }

  /** Counts a loan's slots, as they now are, against its borrower's contract. */
  private void recharge(OpenLoan loan) {
    charges.giveBack(loan.request());
    SlotProfile contract = contracts.left(loan.borrower());
    if (loan.isRequested()) {
      PinnedWindow window = loan.promised();
      charges.take(
          loan.request(),
          contract,
          window.getStartMs(),
          window.getEndMs(),
          window.getSlots(),
          false);
    } else {
      Permission permission = loan.granted();
      charges.take(
          loan.request(),
          contract,
          permission.getStartMs(),
          heldUntilMs(permission),
          permission.getSlots(),
          true);
    }
  }

  /** Whether its borrower's contract has room for a loan in transit to have this window. */
  boolean contractCovers(OpenLoan loan, long startMs, long endMs, int slots) {
    SlotProfile contract = contracts.left(loan.borrower());
    if (contract == null) {
      return contracts.withBorrower(loan.borrower()) != null;
    }
    Demand demand = loan.request().getDemand();
    PinnedWindow promised = loan.promised();
    boolean counted = startMs >= promised.getStartMs() && endMs <= promised.getEndMs();
    return charges.least(demand, contract, startMs, endMs)
            >= slots - (counted ? promised.getSlots() : 0)
        && !charges.reliesOnGranted(demand, contract, startMs, endMs, slots);
  }

  /** The loans in transit for a borrower whose permissions are being held back, by id. */
  List<OpenLoan> heldBackFor(String borrower) {
    return loans.values().stream()
        .filter(
            loan ->
                loan.borrower().equals(borrower)
                    && loan.isRequested()
                    && loan.request().getHeldBack())
        .sorted(Comparator.comparing(loan -> loan.request().getId()))
        .toList();
  }

  /** What the loans with these ids count against the budget. */
  public long committedTo(List<String> ids) {
    return ids.stream()
        .map(loans::get)
        .filter(Objects::nonNull)
        .mapToLong(OpenLoan::committed)
        .sum();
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
    recharge(loan);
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
