package org.intergrid.gateway;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.SECOND;

import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.WaitlistJoined;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Grid a borrows from b and c. Both are full, and b is the first that plans to be free. */
class RebookingTest extends ThreeGrids {
  private Permission atB;
  private Permission atC;

  @BeforeEach
  void fillTheLenders() {
    b.hasSlots(4);
    c.hasSlots(4);
    contract(a, b);
    contract(a, c);
    atB = b.acquire(b.demand("fills-b", 4).setDurationMs(5 * HOUR));
    atC = c.acquire(c.demand("fills-c", 4).setDurationMs(9 * HOUR));
  }

  private void waitAtB(String dve, int slots) {
    a.ask(a.demand(dve, slots));
    settle();
  }

  @Test
  void theNewPlaceIsGrantedBeforeTheOldIsGivenUp() {
    waitAtB("x", 4);
    c.release(atC, SECOND);
    assertThat(a.expectPermission().getSite()).isEqualTo("c/x");
    settle();
    assertThat(kit.transmissions().stream().map(sent -> sent.message().getClass().getSimpleName()))
        .containsSubsequence(
            "BookingPromised",
            "JoinWaitlist",
            "RoomNotice",
            "PermissionRequest",
            "PermissionGranted",
            "WithdrawPermission",
            "LeaveWaitlist");
    assertThat(b.state().getBookingsList())
        .extracting(booking -> booking.getPermission().getId())
        .containsExactly(atB.getId());
    assertThat(List.of(a, b, c))
        .allSatisfy(grid -> assertThat(grid.state().getWaitlistList()).isEmpty());
  }

  @Test
  void aDemandThatStartsAtOnceIsOnNoWaitlist() {
    c.release(atC, SECOND);
    a.acquire(a.demand("x", 4));
    settle();
    assertThat(List.of(a, b, c))
        .allSatisfy(grid -> assertThat(grid.events(WaitlistJoined.class)).isEmpty());
  }

  @Test
  void onlyTheOldestThatFitHearOfTheRoom() {
    List.of("first", "second", "third").forEach(dve -> waitAtB(dve, 2));
    c.release(atC, SECOND);
    settle();
    assertThat(kit.sent(RoomNotice.class, c.gateway, a.gateway))
        .extracting(RoomNotice::getId)
        .containsExactly("a|first|0|waits", "a|second|0|waits");
    assertThat(a.manager.drain(DemandGranted.class)).hasSize(2);
  }

  @Test
  void nobodyHearsOfRoomThatIsTooBrief() {
    c.ask(c.demand("advance", 4).setAdvance(true).setNotBeforeMs(9 * HOUR + 60 * SECOND));
    a.ask(a.demand("long", 4).setDurationMs(10 * HOUR));
    settle();
    c.release(atC, SECOND);
    kit.advance(ofMinutes(10));
    assertThat(kit.sent(RoomNotice.class, c.gateway, a.gateway)).isEmpty();
  }

  @Test
  void aMoveThatLosesItsRaceKeepsTheBookingAndListensAgain() {
    waitAtB("x", 4);
    c.release(atC, SECOND);
    Permission rival = c.acquire(c.demand("rival", 4));
    settle();
    assertThat(a.events(MoveAbandoned.class)).hasSize(1);
    assertThat(b.events(BookingDropped.class)).isEmpty();

    c.release(rival, SECOND);
    assertThat(a.expectPermission().getSite()).isEqualTo("c/x");
  }

  @Test
  void ifBothPlacesComeFreeTogetherTheHolderGetsOne() {
    waitAtB("x", 4);
    b.release(atB, SECOND);
    c.release(atC, SECOND);
    settle();
    assertThat(a.manager.drain(DemandGranted.class))
        .singleElement()
        .satisfies(granted -> assertThat(granted.getPermissions(0).getSite()).isEqualTo("b/x"));
    assertThat(c.site.drain(WithdrawPermission.class))
        .hasSameSizeAs(
            c.site.drain(PermissionNotice.class).stream()
                .filter(notice -> notice.getPermission().getJobId().equals("x"))
                .toList());
  }

  @Test
  void roomThatItsFirstTakerDoesNotAskForGoesToTheNext() {
    kit.tell(c.gateway, Contract.newBuilder().setBorrower("peer").setLender("c").build());
    peer.send(
        c.gateway,
        JoinWaitlist.newBuilder()
            .setId("peer|p|0|waits")
            .setDemand(a.demand("p", 4))
            .addPath("peer")
            .setBeforeMs(Times.NEVER)
            .build());
    settle();
    waitAtB("x", 4);
    c.release(atC, SECOND);
    peer.expect(RoomNotice.class);
    assertThat(kit.sent(RoomNotice.class, c.gateway, a.gateway)).isEmpty();
    assertThat(a.expectPermission().getSite()).isEqualTo("c/x");
  }

  @Test
  void aRestartOfEveryGatewayLosesNoListing() {
    waitAtB("x", 4);
    List.of(a, b, c).forEach(grid -> kit.restart(grid.gateway));
    c.release(atC, SECOND);
    assertThat(a.expectPermission().getSite()).isEqualTo("c/x");
  }

  @Test
  void cancellingTakesItOffEveryWaitlist() {
    waitAtB("x", 4);
    assertThat(c.state().getWaitlistList()).hasSize(1);
    a.cancel("x");
    settle();
    assertThat(c.state().getWaitlistList()).isEmpty();
    assertThat(kit.busy(a.gateway)).isFalse();
  }

  @Test
  void withoutRebookingItStaysWhereItIs() {
    a.configure(config -> config.setNoRebooking(true));
    waitAtB("x", 4);
    c.release(atC, SECOND);
    a.manager.expectNo(DemandGranted.class, ofMinutes(60));
    assertThat(c.events(WaitlistJoined.class)).isEmpty();
  }
}
