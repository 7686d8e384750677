package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.Address.gateway;
import static org.intergrid.protocol.Address.manager;
import static org.intergrid.protocol.Address.site;

import java.util.List;
import java.util.function.Consumer;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandAdmitted;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.HoldExtended;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.protocol.wire.SubmitDve;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Each test starts from a sound run, in which grid a borrows 4 of b's 8 slots, and breaks it. */
class AuditorTest {
  private final Transcript run =
      new Transcript()
          .grid("a")
          .site("b/s", 8)
          .contract(-1, "a", "b", 6)
          .request("r", "a>b", "b/s", 4, 100, 200);

  private List<Violation> audit() {
    Auditor auditor = new Auditor();
    run.play(auditor);
    auditor.finish();
    return auditor.violations();
  }

  private void expectClean() {
    assertThat(audit()).isEmpty();
  }

  private void expect(Invariant invariant, String detail) {
    assertThat(audit())
        .allMatch(violation -> violation.invariant() == invariant)
        .anyMatch(violation -> violation.detail().contains(detail));
  }

  private void changeSpec(Consumer<RequestSpec.Builder> change) {
    run.change(
        DveSubmitted.class,
        event -> {
          DveSubmitted.Builder changed = event.toBuilder();
          change.accept(changed.getDveBuilder().getSpecBuilder());
          return changed.build();
        });
  }

  private void extend(String id, long at, long to, boolean granted) {
    run.at(at, gateway("b"), ExtensionReserved.newBuilder().setId(id).setEndMs(to * 1000));
    run.at(at + 2, gateway("b"), ExtensionSettled.newBuilder().setId(id).setGranted(granted));
  }

  @Test
  void theSoundRunIsClean() {
    expectClean();
  }

  @Test
  void onlyTheFirstViolationsAreKeptButAllAreCounted() {
    for (int i = 0; i < 150; i++) {
      run.rejected("b/s#" + i, 9, i, "");
    }
    Auditor auditor = new Auditor();
    run.play(auditor);
    assertThat(auditor.violations()).hasSize(100);
    assertThat(auditor.violationCount()).isEqualTo(150);
  }

  @Nested
  class Capacity {
    @Test
    void aLocalJobAndALeaseOverfillASite() {
      run.local("b/s#1", 5, 0, 150, 160);
      expect(Invariant.CAPACITY, "b/s runs 9 slots of 8");
    }

    @Test
    void bootingSlotsAreInUse() {
      run.local("b/s#1", 5, 0, 0, 95);
      expect(Invariant.CAPACITY, "runs 9 slots");
    }

    @Test
    void aJobMayStartBeforeAnotherEndsWithinOneInstant() {
      run.local("b/s#2", 8, 0, 50, 60).local("b/s#1", 8, 0, 0, 50);
      expectClean();
    }

    @Test
    void aLeaseOutlivesItsSite() {
      run.at(150, site("b/s"), CapacityChanged.newBuilder().setUsable(0));
      expect(Invariant.CAPACITY, "runs 4 slots while down");
    }

    @Test
    void aSiteMiscountsWhatAnOutageLeaves() {
      Health.Builder health = Health.newBuilder().addOutages(Outage.newBuilder().setSlots(5));
      run.at(150, site("b/s"), CapacityChanged.newBuilder().setUsable(8).setHealth(health));
      expect(Invariant.CAPACITY, "runs 4 slots of 3");
    }

    @Test
    void aSiteCannotClaimMoreWorkingSlotsThanItHas() {
      run.at(0, site("b/s"), CapacityChanged.newBuilder().setUsable(20));
      run.local("b/s#1", 9, 0, 0, 10);
      expect(Invariant.CAPACITY, "runs 9 slots of 8");
    }

    @Test
    void aLeaseIsReportedSmallerThanItWas() {
      run.change(
          HoldReleased.class,
          e -> e.toBuilder().setTenure(e.getTenure().toBuilder().setSlots(1)).build());
      expect(Invariant.CAPACITY, "other slots");
    }
  }

  @Nested
  class Assertions {
    @Test
    void twoPermissionsExceedTheAssertion() {
      run.asserts(0, "b/s", 6, 1000).request("own", "b", "b/s", 3, 150, 250);
      expect(Invariant.ASSERTIONS, "making 7 slots at b/s of 6 asserted");
    }

    @Test
    void aPermissionRunsPastTheAssertion() {
      run.asserts(0, "b/s", 8, 199);
      expect(Invariant.ASSERTIONS, "of 0 asserted");
    }

    @Test
    void windowsThatOnlyTouchShareSlots() {
      run.asserts(0, "b/s", 4, 300).request("own", "b", "b/s", 4, 210, 300);
      expectClean();
    }

    @Test
    void aLaterSmallerAssertionDoesNotUndoAGrant() {
      run.asserts(150, "b/s", 1, 1000);
      expectClean();
    }

    @Test
    void anEstimateMustBeConfirmed() {
      onAnEstimate();
      expect(Invariant.ASSERTIONS, "never confirmed");
    }

    @Test
    void aConfirmationMustCoverThePermission() {
      onAnEstimate();
      confirm(3);
      expect(Invariant.ASSERTIONS, "beyond the slots");
    }

    @Test
    void aConfirmedEstimateIsClean() {
      onAnEstimate();
      confirm(4);
      expectClean();
    }

    @Test
    void aPermissionOnAnEstimateCountsAgainstALaterFirmOne() {
      onAnEstimate();
      confirm(4);
      run.asserts(0, "b/s", 6, 1000).request("own", "b", "b/s", 3, 150, 250);
      expect(Invariant.ASSERTIONS, "making 7 slots at b/s of 6 asserted");
    }

    @Test
    void anExtensionNeedsTheSitesWord() {
      extend("r", 150, 300, true);
      expect(Invariant.ASSERTIONS, "extension");
    }

    @Test
    void aSiteRunsAPermissionThatNobodyIssued() {
      run.drop(PermissionIssued.class);
      expect(Invariant.ASSERTIONS, "not as it was issued");
    }

    private void onAnEstimate() {
      run.change(
          PermissionIssued.class,
          e -> e.toBuilder().setPermission(e.getPermission().toBuilder().setFirm(false)).build());
    }

    private void confirm(int slots) {
      ConfirmSlots.Builder hold =
          ConfirmSlots.newBuilder().setId("r").setSlots(slots).setStartMs(90_000).setEndMs(200_000);
      run.at(89, site("b/s"), SlotsConfirmed.newBuilder().setHold(hold));
    }
  }

  @Nested
  class Contracts {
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
      assertThat(audit()).anyMatch(v -> v.detail().contains("without a grant from each gateway"));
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

  @Nested
  class OneEnd {
    @Test
    void aRequestEndsTwice() {
      run.at(300, manager("a"), Transcript.end("r", "a", 4, 89, 300));
      expect(Invariant.ONE_END, "r ended twice");
    }

    @Test
    void aRequestNeverEnds() {
      run.drop(JobEnded.class);
      expect(Invariant.ONE_END, "r never ended");
    }

    @Test
    void aLocalJobNeverEnds() {
      run.queued("b/s#1", 1, 0, 10);
      expect(Invariant.ONE_END, "b/s#1 never ended");
    }

    @Test
    void aRejectionHasNoReason() {
      run.rejected("b/s#1", 9, 0, " ");
      expect(Invariant.ONE_END, "no reason");
    }

    @Test
    void anOverflowedJobEndsAtHomeAndInTheGrid() {
      run.local("b/s#1", 1, 0, 0, 10).request("b/s#1", "b", "b/s", 1, 300, 400);
      run.change(
          DveSubmitted.class,
          e -> {
            SubmitDve.Builder dve = e.getDve().toBuilder();
            return e.toBuilder()
                .setDve(dve.setHomeSite(dve.getId().equals("r") ? "" : "b/s"))
                .build();
          });
      expect(Invariant.ONE_END, "b/s#1 ended in the grid");
    }
  }

  @Nested
  class FullRun {
    @Test
    void itCompletesEarly() {
      changeSpec(spec -> spec.setDurationMs(100_001));
      expect(Invariant.FULL_RUN, "after 100 s of its 100.001 s");
    }

    @Test
    void itsRealRunTimeIsWhatCounts() {
      changeSpec(spec -> spec.setDurationMs(500_000).setRunMs(100_000));
      expectClean();
    }

    @Test
    void itStartsWithTooFewSlots() {
      changeSpec(spec -> spec.setSlots(5));
      expect(Invariant.FULL_RUN, "4 slots of the 5");
    }

    @Test
    void itsBootCountsAsRunTime() {
      run.change(JobEnded.class, end -> end.toBuilder().setStartMs(90_000).build());
      expect(Invariant.FULL_RUN, "with 0 of its 4 slots at 90 s");
    }

    @Test
    void itWorksBeforeItHasBooted() {
      run.change(
          SiteConfigured.class,
          e -> e.toBuilder().setConfig(e.getConfig().toBuilder().setBootMs(11_000)).build());
      expect(Invariant.FULL_RUN, "before it had booted");
    }

    @Test
    void aPartEndsEarly() {
      addPart("b/s", "a>b", 150);
      expect(Invariant.FULL_RUN, "with 4 of its 6 slots at 150 s");
    }

    @Test
    void aPartMayEndAfterAShrink() {
      addPart("b/s", "a>b", 150);
      run.at(149, manager("a"), DveResized.newBuilder().setId("r").setSlots(4));
      expectClean();
    }

    @Test
    void aLaterShrinkExcusesNothing() {
      addPart("b/s", "a>b", 150);
      run.at(160, manager("a"), DveResized.newBuilder().setId("r").setSlots(4));
      expect(Invariant.FULL_RUN, "with 4 of its 6");
    }

    @Test
    void aSingleSiteRequestSpansTwo() {
      run.site("b/t", 2);
      addPart("b/t", "a>b", 200);
      expect(Invariant.FULL_RUN, "against its placement");
      changeSpec(spec -> spec.setPlacement(Placement.SINGLE_GRID));
      expectClean();
    }

    @Test
    void aSingleGridRequestSpansTwo() {
      run.site("a/s", 2);
      addPart("a/s", "a", 200);
      changeSpec(spec -> spec.setPlacement(Placement.SINGLE_GRID));
      expect(Invariant.FULL_RUN, "against its placement");
      changeSpec(spec -> spec.setPlacement(Placement.ANYWHERE));
      expectClean();
    }

    @Test
    void theSlotsOfALostAttemptDoNotCount() {
      addPart("b/s", "a>b", 200);
      Permission.Builder part = Permission.newBuilder().setId("r2");
      run.at(90, manager("a"), PermissionsReceived.newBuilder().setId("r").addPermissions(part));
      run.at(91, manager("a"), AttemptLost.newBuilder().setId("r"));
      expect(Invariant.FULL_RUN, "with 4 of its 6 slots at 100 s");
    }

    private void addPart(String site, String path, long end) {
      run.part("r2", "r", path, site, 2, 100, end);
      changeSpec(spec -> spec.setSlots(6));
      run.change(JobEnded.class, ended -> ended.toBuilder().setSlots(6).build());
    }
  }

  @Nested
  class NothingOpen {
    @Test
    void aPermissionIsNeverReleased() {
      run.drop(PermissionReleased.class);
      expect(Invariant.NOTHING_OPEN, "permission r is still open at gateway a");
      expect(Invariant.NOTHING_OPEN, "permission r is still open at gateway b");
    }

    @Test
    void aHoldIsNeverReleased() {
      run.drop(HoldReleased.class);
      expect(Invariant.NOTHING_OPEN, "hold r is still open at b/s");
    }

    @Test
    void aNegotiationIsNeverClosed() {
      run.at(
          0, gateway("a"), DemandAdmitted.newBuilder().setDemand(Demand.newBuilder().setId("d")));
      run.at(0, gateway("a"), OffersMade.newBuilder().setExchange("x"));
      expect(Invariant.NOTHING_OPEN, "negotiation d");
      expect(Invariant.NOTHING_OPEN, "offer x");
    }
  }

  @Nested
  class Ledger {
    @Test
    void theBorrowerPaysAMillionthTooLittle() {
      run.change(
          PermissionReleased.class,
          e -> e.toBuilder().setPaid(Math.max(0, e.getPaid() - 1)).build());
      expect(Invariant.LEDGER, "from a to b are 0.000001 less");
    }

    @Test
    void theWrongLenderIsPaidTheRightSum() {
      run.change(PermissionReleased.class, e -> e.toBuilder().setLender("c").build());
      expect(Invariant.LEDGER, "from a to c are 1 more");
    }
  }
}
