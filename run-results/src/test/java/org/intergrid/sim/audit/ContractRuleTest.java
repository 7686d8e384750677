package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.Address.gateway;
import static org.intergrid.protocol.Address.site;

import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.HoldExtended;
import org.intergrid.protocol.wire.LoanGranted;
import org.junit.jupiter.api.Test;

/** Loans keep to the contracts along their paths. */
class ContractRuleTest extends SoundLoan {
  @Test
  void slotsCrossWithNoContract() {
    run.drop(ContractSigned.class);
    expect(Invariant.CONTRACTS, "to a, which has no contract");
  }

  @Test
  void theContractEndedBeforeTheGrant() {
    run.at(50, gateway("b"), ContractEnded.newBuilder().setBorrower("a").setLender("b"));
    expect(Invariant.CONTRACTS, "no contract");
  }

  @Test
  void aGrantOutlivesItsContract() {
    run.at(95, gateway("b"), ContractEnded.newBuilder().setBorrower("a").setLender("b"));
    expectClean();
  }

  private void limitDebt(long slotSeconds) {
    run.change(
        ContractSigned.class,
        event ->
            event.toBuilder()
                .setContract(event.getContract().toBuilder().setMaxDebtSlotMs(slotSeconds * 1000))
                .build());
  }

  @Test
  void aSecondLoanPassesMaxDebtThoughTheFirstHasEnded() {
    limitDebt(700);
    run.request("more", "a>b", "b/s", 4, 300, 400);
    expect(Invariant.CONTRACTS, "making a's debt");
  }

  @Test
  void lendingInReturnPaysADebtOff() {
    limitDebt(700);
    run.grid("b").site("a/s", 8).contract(-1, "b", "a", 6);
    run.request("back", "b>a", "a/s", 4, 100, 200).request("more", "a>b", "b/s", 4, 300, 400);
    expectClean();
  }

  @Test
  void twoLoansExceedTheLimit() {
    run.request("more", "a>b", "b/s", 3, 150, 250);
    expect(Invariant.CONTRACTS, "making 7 slots lent to a, of 6 allowed");
  }

  @Test
  void aTransitContractHasItsOwnLimit() {
    run.contract(-1, "z", "a", 1).request("far", "z>a>b", "b/s", 2, 400, 500);
    expect(Invariant.CONTRACTS, "lent to z, of 1 allowed");
  }

  @Test
  void aGatewayOnThePathIsPassedBy() {
    run.contract(-1, "z", "a", 2).request("far", "z>a>b", "b/s", 2, 400, 500);
    run.drop(LoanGranted.class);
    assertThat(run.audit()).anyMatch(v -> v.detail().contains("without a grant from each gateway"));
  }

  @Test
  void anExtensionCountsAgainstTheLimit() {
    run.contract(120, "a", "b", 3);
    run.at(151, site("b/s"), HoldExtended.newBuilder().setId("r").setEndMs(300_000));
    extend("r", 150, 300, true);
    expect(Invariant.CONTRACTS, "of 3 allowed");
  }

  @Test
  void aRefusedExtensionFreesItsTime() {
    extend("r", 150, 300, false);
    run.request("next", "a>b", "b/s", 6, 210, 300);
    expectClean();
  }
}
