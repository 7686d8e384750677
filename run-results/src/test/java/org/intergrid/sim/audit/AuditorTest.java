package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.Address.gateway;
import static org.intergrid.protocol.Address.manager;
import static org.intergrid.protocol.Address.site;

import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandAdmitted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.SubmitDve;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The auditor as a whole, and those of its invariants that have no test class of their own. */
class AuditorTest extends SoundLoan {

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
