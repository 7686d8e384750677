package org.intergrid.sim.scenario;

import com.google.protobuf.Message;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.protocol.wire.SitePresence;
import org.intergrid.sim.scenario.peering.Parties;

/**
 * Follows who takes part, and under which contracts, as a script goes by, and tells the components
 * of each change. A site takes part while both it and its grid are present; a contract is in force
 * while both its parties are.
 */
final class Membership {
  private final Map<Parties, Contract> agreed = new LinkedHashMap<>();
  private final Set<String> absent;
  private final BiConsumer<Address, Message> tell;

  /**
   * Starts from the contracts that are agreed, of which a later one replaces an earlier one.
   *
   * @param absent the grids and sites that have not joined yet
   */
  Membership(List<Contract> contracts, Set<String> absent, BiConsumer<Address, Message> tell) {
    contracts.forEach(one -> agreed.put(Parties.of(one), one));
    this.absent = new HashSet<>(absent);
    this.tell = tell;
  }

  List<Contract> inForce() {
    return agreed.values().stream().filter(this::bothPartiesPresent).toList();
  }

  boolean takesPart(Site site) {
    return !absent.contains(site.name()) && !absent.contains(Address.gridOf(site.name()));
  }

  void move(Site site, boolean present) {
    boolean before = takesPart(site);
    setPresent(site.name(), present);
    if (before != takesPart(site)) {
      announce(site, present);
    }
  }

  void move(Grid grid, boolean present) {
    String name = grid.name();
    if (absent.contains(name) != present) {
      return;
    }
    absent.remove(name);
    for (Contract contract : agreed.values()) {
      boolean party = contract.getBorrower().equals(name) || contract.getLender().equals(name);
      if (party && bothPartiesPresent(contract)) {
        tellParties(contract, present);
      }
    }
    grid.sites().stream().filter(this::takesPart).forEach(site -> announce(site, present));
    setPresent(name, present);
  }

  void sign(Contract contract) {
    agreed.put(Parties.of(contract), contract);
    if (bothPartiesPresent(contract)) {
      tellParties(contract, true);
    }
  }

  void end(Parties parties) {
    Contract contract = agreed.remove(parties);
    if (contract != null && bothPartiesPresent(contract)) {
      tellParties(contract, false);
    }
  }

  private void setPresent(String name, boolean present) {
    if (present) {
      absent.remove(name);
    } else {
      absent.add(name);
    }
  }

  private boolean bothPartiesPresent(Contract contract) {
    return !absent.contains(contract.getBorrower()) && !absent.contains(contract.getLender());
  }

  private void announce(Site site, boolean present) {
    tell.accept(Address.site(site.name()), SitePresence.newBuilder().setPresent(present).build());
  }

  private void tellParties(Contract contract, boolean inForce) {
    Message message =
        inForce
            ? contract
            : EndContract.newBuilder()
                .setBorrower(contract.getBorrower())
                .setLender(contract.getLender())
                .build();
    tell.accept(Address.gateway(contract.getBorrower()), message);
    tell.accept(Address.gateway(contract.getLender()), message);
  }
}
