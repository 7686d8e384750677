package org.intergrid.sim.scenario.peering;

import java.util.HashMap;
import java.util.Map;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.sim.scenario.keys.PeeringKeys;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.ValueOrSection;
import org.jspecify.annotations.Nullable;

/** The price and the limits that one entry gives to each of its contracts. */
public final class ContractTerms {
  private final Contract.Builder contract = Contract.newBuilder();
  private final @Nullable Portion maxSlots;
  private final Map<Long, Integer> maxSlotsByLenderSize = new HashMap<>();

  /** Reads and checks the terms, even if the entry turns out to make no contract. */
  public ContractTerms(Section terms) {
    ValueOrSection<Long> price = terms.get(PeeringKeys.PRICE);
    Section range = price.section();
    contract.setMinPrice(range == null ? price.value() : range.get(PeeringKeys.MIN_PRICE));
    contract.setMaxPrice(range == null ? price.value() : range.get(PeeringKeys.MAX_PRICE));
    if (contract.getMinPrice() > contract.getMaxPrice()) {
      throw price.field().bad("'min' is above 'max'; swap them");
    }
    terms.get(PeeringKeys.MAX_DEBT).ifPresent(contract::setMaxDebtSlotMs);
    maxSlots = terms.get(PeeringKeys.MAX_SLOTS).orElse(null);
    if (maxSlots != null) {
      contract.setMaxSlots(maxSlots.of(0));
    }
  }

  /** The contract of two grids. A limit that is a percentage is of the lender's slots. */
  public Contract between(Parties parties, long lenderSlots) {
    Portion limit = maxSlots;
    if (limit != null) {
      contract.setMaxSlots(
          maxSlotsByLenderSize.computeIfAbsent(lenderSlots, slots -> limit.of(slots.intValue())));
    }
    return contract.setBorrower(parties.borrower()).setLender(parties.lender()).build();
  }
}
