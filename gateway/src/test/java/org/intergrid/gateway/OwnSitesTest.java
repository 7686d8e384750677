package org.intergrid.gateway;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.SECOND;

import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.NegotiationPhase;
import org.intergrid.protocol.wire.NegotiationState;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** SRS 3.3, steps 1 to 5: a DVE Manager gets slots at its own grid's sites. */
class OwnSitesTest extends ThreeGrids {
  @BeforeEach
  void assertSlots() {
    a.hasSlots(8);
  }

  @Test
  void freeSlotsAreGrantedAtOnceAndTheSiteIsToldOfThePermission() {
    Permission permission = a.acquire(a.demand("web", 6));
    assertThat(permission.getSite()).isEqualTo("a/x");
    assertThat(permission.getSlots()).isEqualTo(6);
    assertThat(permission.getPathList()).containsExactly("a");
    // It can be at the site, by way of its holder, just as its window opens.
    assertThat(permission.getStartMs()).isEqualTo(kit.nowMs() + LOCAL_LEAD_MS / 2);
    assertThat(permission.getEndMs()).isEqualTo(permission.getStartMs() + HOUR);
    assertThat(a.site.expect(PermissionNotice.class).getPermission()).isEqualTo(permission);

    a.release(permission, HOUR);
    assertAllIdle();
  }

  @Test
  void noLenderIsAskedWhileAnOwnSiteCanStartSoon() {
    b.hasSlots(8);
    contract(a, b);
    assertThat(a.acquire(a.demand("web", 8)).getSite()).isEqualTo("a/x");
    assertThat(kit.sent(Offer.class, a.gateway, b.gateway)).isEmpty();
  }

  @Test
  void aBookingThatMustWaitGetsItsPermissionOnlyWhenItIsDue() {
    Permission running = a.acquire(a.demand("first", 8));
    Permission next = a.acquire(a.demand("second", 1));
    assertThat(next.getStartMs()).isEqualTo(running.getEndMs());
    assertThat(kit.nowMs()).isEqualTo(next.getStartMs() - LOCAL_LEAD_MS / 2);
  }

  @Test
  void waitingBookingsMoveUpInSubmitOrderAfterAnEarlyRelease() {
    Permission running = a.acquire(a.demand("first", 8));
    a.ask(a.demand("second", 8));
    a.ask(a.demand("third", 8));
    kit.advance(ofMinutes(10));

    long releasedMs = kit.nowMs();
    a.release(running, 10 * MINUTE);
    Permission second = a.expectPermission();
    assertThat(second.getJobId()).isEqualTo("second");
    assertThat(second.getStartMs()).isBetween(releasedMs, releasedMs + SECOND);
    assertThat(a.expectPermission().getStartMs()).isEqualTo(second.getEndMs());
  }

  @Test
  void aWaitingBookingMovesToAnotherSiteThatGainsRoom() {
    a.acquire(a.demand("first", 8));
    a.ask(a.demand("second", 8));
    settle();
    a.register(a.otherSite, a.assertion(a.otherSite, 8));
    Permission moved = a.expectPermission();
    assertThat(moved.getSite()).isEqualTo("a/y");
    assertThat(moved.getStartMs()).isLessThan(MINUTE);
  }

  @Test
  void anAdvanceReservationIsIssuedAtOnceForItsOwnTime() {
    Permission permission =
        a.acquire(a.demand("demo", 8).setNotBeforeMs(5 * HOUR).setAdvance(true));
    assertThat(kit.nowMs()).isLessThan(SECOND);
    assertThat(permission.getRunFromMs()).isEqualTo(5 * HOUR);
  }

  @Test
  void aSoftDemandIsPartlyFulfilled() {
    a.acquire(a.demand("first", 5));
    Permission permission = a.acquire(a.demand("soft", 8).setMinSlots(2));
    assertThat(permission.getSlots()).isEqualTo(3);
    assertThat(permission.getStartMs()).isLessThan(SECOND);
  }

  @Test
  void admissionControlCountsWhatAUserHoldsAlready() {
    a.configure(
        config ->
            config.setAdmission(
                PolicySpec.newBuilder().setName("quota").putParameters("max-slots", "4")));
    a.acquire(a.demand("first", 3));
    DemandRefused refused = a.refusalOf(a.demand("second", 2));
    assertThat(refused.getOutcome()).isEqualTo(Outcome.REJECTED);
    assertThat(refused.getReason()).isEqualTo("its user would be over quota");
    assertThat(a.acquire(a.demand("third", 2).setUser("grace")).getSlots()).isEqualTo(2);
  }

  @Test
  void theProvisioningLimitRefusesAHardDemandAndCutsASoftOneDown() {
    a.configure(config -> config.setMaxRequestSlots(4));
    assertThat(a.refusalOf(a.demand("hard", 6)).getReason())
        .isEqualTo("is beyond the gateway's provisioning limits");
    assertThat(a.acquire(a.demand("soft", 6).setMinSlots(2)).getSlots()).isEqualTo(4);
  }

  @Test
  void aDemandThatCouldNeverFitOrNotInTimeIsRefusedAtOnce() {
    a.acquire(a.demand("first", 8));
    assertThat(a.refusalOf(a.demand("wide", 9)).getReason())
        .isEqualTo("needs more slots than any site within reach gives");
    assertThat(a.refusalOf(a.demand("hasty", 1).setNotAfterMs(MINUTE)).getReason())
        .isEqualTo("cannot start within its max-wait");
    assertThat(a.refusalOf(a.demand("due", 1).setDeadlineMs(90 * MINUTE)).getReason())
        .isEqualTo("cannot finish by its deadline");
    assertThat(kit.nowMs()).isLessThan(SECOND);
  }

  @Test
  void whenTheHorizonIsFullADemandWaitsAndTakesRoomAsItAppears() {
    Permission running = a.acquire(a.demand("long", 8).setDurationMs(23 * HOUR));
    a.ask(a.demand("next", 8).setDurationMs(2 * HOUR));
    kit.advance(ofHours(1));
    assertThat(a.state().getNegotiationsList())
        .extracting(NegotiationState::getPhase)
        .containsExactly(NegotiationPhase.WAITING);

    long releasedMs = kit.nowMs();
    a.release(running, HOUR);
    assertThat(a.expectPermission().getStartMs()).isBetween(releasedMs, releasedMs + SECOND);
  }

  @Test
  void aCancelledDemandLeavesItsWindowToTheNext() {
    Permission running = a.acquire(a.demand("first", 8));
    a.ask(a.demand("second", 8));
    a.ask(a.demand("third", 8));
    a.cancel("second");
    Permission next = a.expectPermission();
    assertThat(next.getJobId()).isEqualTo("third");
    assertThat(next.getStartMs()).isEqualTo(running.getEndMs());
  }

  @Test
  void aWithdrawnPermissionHoldsItsSlotsUntilTheSiteReleasesThem() {
    Permission permission = a.acquire(a.demand("first", 8));
    a.ask(a.demand("second", 8));
    a.manager.send(a.gateway, WithdrawPermission.newBuilder().setId(permission.getId()).build());
    assertThat(a.site.expect(WithdrawPermission.class).getId()).isEqualTo(permission.getId());
    a.manager.expectNo(DemandGranted.class, ofMinutes(10));

    a.release(permission, 0);
    assertThat(a.expectPermission().getStartMs()).isLessThan(11 * MINUTE);
  }

  @Test
  void onlyItsHolderMayWithdrawAPermission() {
    Permission permission = a.acquire(a.demand("web", 8));
    b.manager.send(a.gateway, WithdrawPermission.newBuilder().setId(permission.getId()).build());
    a.site.expectNo(WithdrawPermission.class, ofMinutes(1));
  }
}
