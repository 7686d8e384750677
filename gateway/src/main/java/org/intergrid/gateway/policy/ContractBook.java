package org.intergrid.gateway.policy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Credit;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.jspecify.annotations.Nullable;

/** A gateway's contracts, and what is left under those that limit a borrower. */
public final class ContractBook {
  private static final int MOST_LENDERS_FOR_DETOURS = 6;

  /** Stands for max-slots where only the debt is limited, so that the contract is watched alike. */
  private static final int ANY_SLOTS = 1 << 30;

  private final TreeMap<String, Contract> byLender = new TreeMap<>();
  private final Map<String, Contract> byBorrower = new HashMap<>();
  private final Map<String, SlotProfile> left = new HashMap<>();
  private @Nullable List<String> lenders;
  private final Set<String> formerLenders = new TreeSet<>();
  private final DebtBook debts = new DebtBook();

  public DebtBook debts() {
    return debts;
  }

  /** Whether a contract ever keeps its borrower from idle slots. */
  public static boolean isLimited(Contract contract) {
    return contract.hasMaxSlots() || contract.hasMaxDebtSlotMs();
  }

  public static long highestPrice(Contract contract) {
    return Math.max(contract.getMinPrice(), contract.getMaxPrice());
  }

  /**
   * What max-debt leaves for a borrower's demand, or null if its contract has none. Bookings may
   * end early, and a lender that can borrow in return may yet do so.
   */
  public @Nullable Credit credit(String borrower, Demand demand, long nowMs) {
    if (!debts.limits(borrower)) {
      return null;
    }
    boolean mayBeRepaid =
        byLender.containsKey(borrower)
            && !(demand.getNothingToLend() && demand.getHolder().equals(borrower))
            && nowMs - demand.getNotBeforeMs() < Credits.PATIENCE_MS;
    return Credit.newBuilder()
        .setNowSlotMs(debts.creditSlotMs(borrower, demand, ""))
        .setEverSlotMs(mayBeRepaid ? Long.MAX_VALUE : debts.unspentSlotMs(borrower))
        .build();
  }

  /** The gateways from which this one may borrow, sorted by name. */
  public List<String> lenders() {
    if (lenders == null) {
      lenders = List.copyOf(byLender.keySet());
    }
    return lenders;
  }

  /**
   * Of the lenders that a gateway asks for a waiting demand, those that need not be asked again by
   * way of another. A detour is of use only where the direct way has a limit or may cost too much.
   * Among many lenders none is tried, because they would flood the federation.
   *
   * @param freeSoFar whether no limit or price stands between the origin and this gateway
   */
  public List<String> withoutDetours(List<String> asked, Demand demand, boolean freeSoFar) {
    if (byLender.size() > MOST_LENDERS_FOR_DETOURS) {
      return asked;
    }
    boolean thrifty = demand.hasMaxPrice() || demand.hasBudget();
    List<String> direct = new ArrayList<>();
    for (String lender : asked) {
      Contract contract = byLender.get(lender);
      if (freeSoFar
          && contract != null
          && !isLimited(contract)
          && !(thrifty && highestPrice(contract) > 0)) {
        direct.add(lender);
      }
    }
    return direct;
  }

  /** The lenders that a question has not reached, on its path or from those that asked before. */
  public List<String> lendersBeyond(List<String> path, List<String> asked) {
    List<String> beyond = new ArrayList<>();
    for (String lender : lenders()) {
      if (!path.contains(lender) && !asked.contains(lender)) {
        beyond.add(lender);
      }
    }
    return beyond;
  }

  /** The gateways with which this one has a contract or has traded, sorted by name. */
  public List<String> peers() {
    return Stream.concat(
            debts.peers(), Stream.concat(byLender.keySet().stream(), byBorrower.keySet().stream()))
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Whether the gateway has one lender only, and that limits its debt. It cannot repay by passing
   * on another's slots.
   */
  public boolean owesItsOnlyLender() {
    return byLender.size() == 1 && byLender.firstEntry().getValue().hasMaxDebtSlotMs();
  }

  /** Whether the gateway is party to any contract. */
  public boolean any() {
    return !byLender.isEmpty() || !byBorrower.isEmpty();
  }

  public @Nullable Contract withLender(String lender) {
    return byLender.get(lender);
  }

  public @Nullable Contract withBorrower(String borrower) {
    return byBorrower.get(borrower);
  }

  /** What a borrower may still have, or null if there is no limit. */
  public @Nullable SlotProfile left(String borrower) {
    return borrower.isEmpty() ? null : left.get(borrower);
  }

  /** Whether a borrower has a contract with room for this many more slots in a window. */
  public boolean allows(String borrower, long startMs, long endMs, int slots) {
    SlotProfile room = left.get(borrower);
    return byBorrower.containsKey(borrower) && (room == null || room.fits(startMs, endMs, slots));
  }

  /**
   * Puts a contract in force with its whole limit free. The caller charges what is already held.
   */
  public void sign(String self, Contract contract) {
    end(self, contract.getBorrower(), contract.getLender());
    if (contract.getBorrower().equals(self)) {
      formerLenders.remove(contract.getLender());
      byLender.put(contract.getLender(), contract);
    } else {
      byBorrower.put(contract.getBorrower(), contract);
      if (isLimited(contract)) {
        left.put(
            contract.getBorrower(),
            new SlotProfile(contract.hasMaxSlots() ? contract.getMaxSlots() : ANY_SLOTS));
      }
      if (contract.hasMaxDebtSlotMs()) {
        debts.setLimit(contract.getBorrower(), contract.getMaxDebtSlotMs());
      }
    }
  }

  public void end(String self, String borrower, String lender) {
    if (borrower.equals(self)) {
      byLender.remove(lender);
      lenders = null;
    } else {
      byBorrower.remove(borrower);
      left.remove(borrower);
      debts.removeLimit(borrower);
    }
  }

  /** The lenders whose contracts an operator has ended, sorted by name. */
  public Collection<String> formerLenders() {
    return formerLenders;
  }

  public void addFormerLender(String lender) {
    formerLenders.add(lender);
  }

  /** Drops the past of a borrower's account, so that it does not grow without bound. */
  public void forget(String borrower, long beforeMs) {
    SlotProfile room = left(borrower);
    if (room != null) {
      room.forget(beforeMs);
    }
  }

  public void snapshot(GatewaySnapshot.Builder snapshot) {
    snapshot.addAllContracts(byLender.values()).addAllContracts(new TreeMap<>(byBorrower).values());
    debts.snapshot(snapshot.addAllFormerLenders(formerLenders));
  }
}
