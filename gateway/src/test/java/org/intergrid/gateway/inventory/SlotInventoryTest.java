package org.intergrid.gateway.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingConfirmed;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PlacementRefused;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.Steps;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A booking of 5 slots at x is on its way to y, which has yet to confirm. */
class SlotInventoryTest {
  private final ContractBook contracts = new ContractBook();
  private final SlotInventory inventory =
      new SlotInventory(new GatewaySettings(), contracts, new SlotCharges());

  @BeforeEach
  void bookAndMove() {
    for (String site : List.of("g/x", "g/y")) {
      Steps.Builder eight = Steps.newBuilder().addAtMs(0).addSlots(8).addAtMs(1000).addSlots(0);
      apply(
          AssertionRegistered.newBuilder()
              .setAssertion(Assertion.newBuilder().setSite(site).setCapacity(8).setSlots(eight)));
    }
    apply(
        SlotsBooked.newBuilder()
            .setBooking(
                Booking.newBuilder()
                    .setRequest(PermissionRequest.newBuilder().setId("b").addPath("g"))
                    .setSite("g/x")
                    .setSlots(5)
                    .setStartMs(100)
                    .setEndMs(200)));
    apply(
        BookingMoved.newBuilder()
            .setId("b")
            .setSite("g/y")
            .setSlots(5)
            .setStartMs(50)
            .setEndMs(150)
            .setConfirming(true));
  }

  @Test
  void itHoldsBothWindowsUntilTheMoveIsConfirmed() {
    assertThat(leastFree()).containsExactly(3, 3);
    apply(BookingConfirmed.newBuilder().setId("b"));
    assertThat(leastFree()).containsExactly(8, 3);
  }

  @Test
  void droppingItFreesBothWindows() {
    apply(BookingDropped.newBuilder().setId("b"));
    assertThat(leastFree()).containsExactly(8, 8);
  }

  @Test
  void aLaterMoveOfItsDemandMayNotShareTheSlotsOfItsPermission() {
    apply(BookingConfirmed.newBuilder().setId("b"));
    Demand moving = Demand.newBuilder().setMove(1).build();
    SlotProfile free = inventory.get("b").site().free();
    assertThat(inventory.charges().reliesOnGranted(moving, free, 50, 150, 5)).isFalse();
    apply(PermissionIssued.newBuilder().setPermission(Permission.newBuilder().setId("b")));
    assertThat(inventory.charges().reliesOnGranted(moving, free, 50, 150, 5)).isTrue();
  }

  @Test
  void anOpenEndedLoanIsCountedAgainstTheDebtByTheTermInForceAtItsConfirmation() {
    contracts.sign(
        "g", Contract.newBuilder().setBorrower("p").setLender("g").setMaxDebtSlotMs(1000).build());
    Assertion.Builder assertion = Assertion.newBuilder().setSite("g/z").setCapacity(8);
    apply(AssertionRegistered.newBuilder().setAssertion(assertion.setEndMs(400)));
    PermissionRequest.Builder request =
        PermissionRequest.newBuilder()
            .setId("loan")
            .addPath("p")
            .addPath("g")
            .setDemand(Demand.newBuilder().setId("d"));
    apply(
        SlotsBooked.newBuilder()
            .setBooking(
                Booking.newBuilder()
                    .setRequest(request)
                    .setSite("g/z")
                    .setSlots(1)
                    .setEndMs(Times.NEVER)
                    .setConfirming(true)));
    apply(AssertionRegistered.newBuilder().setAssertion(assertion.setEndMs(800)));
    apply(BookingConfirmed.newBuilder().setId("loan"));
    // A term is a quarter of the horizon.
    assertThat(contracts.debts().creditSlotMs("p", Demand.getDefaultInstance(), "")).isEqualTo(800);
  }

  @Test
  void aRefusalFromASiteThatNoLongerAssertsNodesIsNotKept() {
    apply(PlacementRefused.newBuilder().setSite("g/x").setDemandId("d"));
    GatewaySnapshot.Builder snapshot = GatewaySnapshot.newBuilder();
    inventory.snapshot(snapshot);
    assertThat(snapshot.getRefusalsList()).isEmpty();
  }

  private void apply(Message.Builder event) {
    inventory.apply(event.build(), 0);
  }

  private List<Integer> leastFree() {
    return inventory.sites().stream().map(site -> site.free().min(0, 1000)).toList();
  }
}
