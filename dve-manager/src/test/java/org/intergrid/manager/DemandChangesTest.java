package org.intergrid.manager;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.SECOND;

import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeAnswer.Verdict;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SitePreference;
import org.junit.jupiter.api.Test;

/** A DVE is resized or extended while its demand is outstanding. */
class DemandChangesTest extends OneManager {
  private ChangeDemand answer(Verdict verdict) {
    ChangeDemand change = gateway.expect(ChangeDemand.class);
    gateway.send(
        MANAGER,
        ChangeAnswer.newBuilder()
            .setDemandId(change.getDemandId())
            .setVerdict(verdict)
            .setReason("so says the gateway")
            .build());
    return change;
  }

  private void expectNoMoreAsking() {
    gateway.expectNo(ChangeDemand.class, ofHours(10));
    assertThat(gateway.drain(Demand.class)).isEmpty();
    assertThat(gateway.drain(CancelDemand.class)).isEmpty();
  }

  @Test
  void changesAreAskedForOneAtATimeUnderTheSameDemand() {
    Demand demand = submit(request(4));
    resize(2);
    extendByAnHour();
    ChangeDemand smaller = answer(Verdict.TAKEN);
    assertThat(smaller.getDemandId()).isEqualTo(demand.getId());
    assertThat(smaller.getSlots()).isEqualTo(2);
    assertThat(smaller.getDurationMs()).isEqualTo(HOUR);
    assertThat(answer(Verdict.TAKEN))
        .isEqualTo(smaller.toBuilder().setDurationMs(2 * HOUR).build());
    expectNoMoreAsking();

    grant(permission(demand.toBuilder().setDurationMs(2 * HOUR).build(), site, 2));
    assertThat(site.expect(RedeemPermission.class).getRunMs()).isEqualTo(2 * HOUR);
  }

  @Test
  void aRefusedChangeIsGivenUpAndAnEarlierOneKept() {
    submit(request(4));
    resize(6);
    answer(Verdict.TAKEN);
    extendByAnHour();
    answer(Verdict.REFUSED);
    expectNoMoreAsking();
    assertThat(kit.events(MANAGER, DveResized.class)).hasSize(1);
    assertThat(kit.events(MANAGER, DveExtended.class))
        .extracting(DveExtended::getRefusal)
        .containsExactly("so says the gateway");
  }

  @Test
  void aRefusalUndoesNoneOfManyChangesThatWereTaken() {
    submit(request(4));
    for (int slots = 5; slots <= 30; slots++) {
      resize(slots);
      answer(slots < 30 ? Verdict.TAKEN : Verdict.REFUSED);
    }
    expectNoMoreAsking();
    assertThat(kit.events(MANAGER, DveResized.class)).last().returns(29, DveResized::getSlots);
  }

  @Test
  void aChangeThatIsPutOffIsAskedForEverLessOften() {
    submit(request(4));
    resize(6);
    answer(Verdict.PUT_OFF);
    for (int seconds = 1; seconds <= 64; seconds *= 2) {
      long beforeMs = kit.nowMs();
      assertThat(answer(Verdict.PUT_OFF).getSlots()).isEqualTo(6);
      assertThat((kit.nowMs() - beforeMs) / SECOND).isEqualTo(seconds);
    }
  }

  @Test
  void aResizeThatIsPutOffDoesNotHoldAnExtensionUp() {
    submit(request(4));
    resize(6);
    extendByAnHour();
    assertThat(answer(Verdict.PUT_OFF).getDurationMs()).isEqualTo(HOUR);
    assertThat(answer(Verdict.TAKEN))
        .returns(4, ChangeDemand::getSlots)
        .returns(2 * HOUR, ChangeDemand::getDurationMs);
    assertThat(answer(Verdict.TAKEN))
        .returns(6, ChangeDemand::getSlots)
        .returns(2 * HOUR, ChangeDemand::getDurationMs);
    expectNoMoreAsking();
  }

  @Test
  void aGrantOnTheOldTermsIsTakenAndThenExtendedAndGrown() {
    Demand demand = submit(request(4));
    extendByAnHour();
    gateway.expect(ChangeDemand.class);
    resize(6);
    Permission old = permission(demand, site, 4);
    grant(old);
    assertThat(site.expect(RedeemPermission.class).getRunMs()).isEqualTo(HOUR);
    ExtendPermission longer = gateway.expect(ExtendPermission.class);
    assertThat(longer.getEndMs()).isEqualTo(old.getEndMs() + HOUR);
    gateway.send(
        MANAGER,
        ExtensionAnswer.newBuilder()
            .setId(old.getId())
            .setJobId(DVE)
            .setEndMs(longer.getEndMs())
            .build());
    ready(old);
    assertThat(site.expect(ProlongLease.class).getByMs()).isEqualTo(HOUR);
    assertThat(gateway.expect(Demand.class).getSlots()).isEqualTo(2);
  }

  @Test
  void aShrinkThatIsRefusedIsMadeOnceTheSlotsAreGranted() {
    Demand demand = submit(request(4));
    resize(2);
    answer(Verdict.REFUSED);
    grantAndRedeem(demand);
    assertThat(site.expect(ShrinkLease.class).getSlots()).isEqualTo(2);
  }

  @Test
  void aRejectionThatCrossesAShrinkDoesNotEndTheDve() {
    Demand demand = submit(request(4));
    resize(2);
    gateway.expect(ChangeDemand.class);
    refuse(demand, "too wide");
    assertThat(gateway.expect(Demand.class).getSlots()).isEqualTo(2);
  }

  @Test
  void aChangeThatThePreferredSitesCannotGiveIsKeptForTheNextDemand() {
    SitePreference preferred =
        SitePreference.newBuilder().addSites("a/x").setWithinMs(100 * HOUR).build();
    Demand demand = submit(request(4).addPreferences(preferred));
    resize(6);
    answer(Verdict.REFUSED);
    refuse(demand, "too late");
    assertThat(gateway.expect(Demand.class).getSlots()).isEqualTo(6);
  }

  @Test
  void aDemandWithNoPlaceIsReplacedAndGivesUpItsChangesOneByOneBeforeItIsRejected() {
    Demand first = submit(request(4));
    resize(6);
    answer(Verdict.UNPLACED);
    assertThat(gateway.expect(Demand.class).getReplaces()).isEqualTo(first.getId());
    extendByAnHour();
    answer(Verdict.UNPLACED);

    refuse(gateway.expect(Demand.class), "too long");
    Demand shorter = gateway.expect(Demand.class);
    assertThat(shorter.getDurationMs()).isEqualTo(HOUR);
    assertThat(shorter.getSlots()).isEqualTo(6);

    refuse(shorter, "too wide");
    Demand asSubmitted = gateway.expect(Demand.class);
    assertThat(asSubmitted.getSlots()).isEqualTo(4);

    refuse(asSubmitted, "still too wide");
    assertThat(expectEnd(Outcome.REJECTED).getReason()).isEqualTo("still too wide");
  }
}
