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
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PlacementRefused;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.protocol.wire.Timing;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A booking of 5 slots at x is on its way to y, which has yet to confirm. */
class SlotInventoryTest {
  private final ContractBook contracts = new ContractBook();
  private final GatewaySettings settings = new GatewaySettings();
  private final SlotInventory inventory = new SlotInventory(settings, contracts, new SlotCharges());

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

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWaitingOpenEndedLoanIsCountedAgainstTheDebtByTheTermInForce(boolean confirming) {
    bookOpenEndedLoan(confirming);
    registerHorizon(800);
    // A term is a quarter of the horizon.
    assertThat(creditSlotMs()).isEqualTo(Times.DAY - 200);
  }

  @Test
  void aWaitingOpenEndedLoanIsCountedAgainstTheDebtWithTheSlackInForce() {
    bookOpenEndedLoan(false);
    settings.configure(
        GatewayConfig.newBuilder().setTiming(Timing.newBuilder().setSlackMs(50)).build());
    inventory.onSettingsChanged();
    assertThat(creditSlotMs()).isEqualTo(Times.DAY - 100 - 50);
  }

  private void bookOpenEndedLoan(boolean confirming) {
    contracts.sign(
        "g",
        Contract.newBuilder().setBorrower("p").setLender("g").setMaxDebtSlotMs(Times.DAY).build());
    registerHorizon(400);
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
                    .setConfirming(confirming)));
  }

  private void registerHorizon(long endMs) {
    apply(
        AssertionRegistered.newBuilder()
            .setAssertion(Assertion.newBuilder().setSite("g/z").setCapacity(8).setEndMs(endMs)));
  }

  private long creditSlotMs() {
    return contracts.debts().creditSlotMs("p", Demand.getDefaultInstance(), "");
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
