package org.intergrid.gateway.lending;

import java.util.List;
import org.intergrid.gateway.borrowing.Coallocation;
import org.intergrid.gateway.inventory.SlotCharges;
import org.intergrid.gateway.permissions.TransitPrecedence;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.Credits;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Credit;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.Steps;
import org.jspecify.annotations.Nullable;

/**
 * What a borrower's contract, and this gateway's admission and provisioning limits, let it have.
 */
public final class LendingLimits {
  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotCharges charges;
  private final GatewayPolicies policies;
  private final TransitPrecedence precedence;

  public LendingLimits(
      GatewaySettings settings,
      ContractBook contracts,
      SlotCharges charges,
      GatewayPolicies policies,
      TransitPrecedence precedence) {
    this.precedence = precedence;
    this.charges = charges;
    this.settings = settings;
    this.contracts = contracts;
    this.policies = policies;
  }

  /** Why a borrower could never have so many slots for a demand, or null if it could. */
  public @Nullable Shortfall refusal(String borrower, Demand demand, int leastSlots) {
    Contract contract = contracts.withBorrower(borrower);
    if (contract == null) {
      return ShortfallReason.NO_CONTRACT.shortfall();
    }
    return contract.hasMaxSlots() && leastSlots > contract.getMaxSlots()
        ? ShortfallReason.OVER_CONTRACT.shortfall()
        : policies.refusal(demand, leastSlots);
  }

  /**
   * The slots that this gateway's contract with a borrower leaves free, within what the contracts
   * earlier on the path do. Null means that none of them has a limit.
   */
  @Nullable Steps allowance(
      String borrower, Demand demand, @Nullable Steps earlier, Context context) {
    SlotProfile left = left(borrower, demand);
    if (left == null) {
      return earlier;
    }
    Availability both =
        earlier == null
            ? left
            : SlotProfile.combine(left, SlotProfile.of(earlier), context.nowMs(), Math::min);
    return both.steps(context.nowMs(), Times.NEVER);
  }

  /** Likewise, the slot time that max-debt leaves. */
  public @Nullable Credit credit(
      String borrower, Demand demand, @Nullable Credit earlier, Context context) {
    return Credits.least(contracts.credit(borrower, demand, context.nowMs()), earlier);
  }

  /** Cuts quotes that a borrower may combine down to what it may have in all. */
  List<Quote> withinLimit(List<Quote> quotes, Demand demand, Contract contract, Context context) {
    int most =
        Math.min(
            settings.mostSlots(demand),
            contract.hasMaxSlots() ? contract.getMaxSlots() : Integer.MAX_VALUE);
    Credit credit = credit(contract.getBorrower(), demand, null, context);
    return most == Integer.MAX_VALUE && credit == null
        ? quotes
        : Coallocation.withinLimit(
            quotes,
            demand,
            most,
            left(contract.getBorrower(), demand),
            credit,
            context.nowMs(),
            settings.delays().slackMs());
  }

  /** What a borrower's contract leaves for a demand, or null if it has no limit. */
  public @Nullable SlotProfile left(String borrower, Demand demand) {
    SlotProfile left = contracts.left(borrower);
    return left == null
        ? null
        : precedence.leftFor(demand, borrower, charges.availableTo(demand, left));
  }

  /** The price that this gateway asks of a borrower now. */
  public long ask(Contract contract, Demand demand, long nowMs) {
    return policies.price(contract, demand, nowMs);
  }

  static boolean isInRange(long price, Contract contract) {
    return price >= contract.getMinPrice() && price <= ContractBook.highestPrice(contract);
  }
}
