package org.intergrid.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.intergrid.protocol.time.Times.DAY;
import static org.intergrid.protocol.time.Times.HOUR;

import com.google.protobuf.Message;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandAdmitted;
import org.intergrid.protocol.wire.DemandDeferred;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.Loan;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.SlotsBooked;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Events that no decision could record are refused, and those that journals may hold are not. */
class LifeCyclesTest {
  private static final String DEMAND = "a|web|0";
  private static final String ID = "a|web|0|0";
  private static final Permission PERMISSION =
      Permission.newBuilder().setId(ID).setSlots(4).setEndMs(HOUR).build();

  private final Gateway gateway = new Gateway(Policies.builtIn());

  @BeforeEach
  void configure() {
    apply(GatewayConfigured.newBuilder().setConfig(GatewayConfig.newBuilder().setName("a")));
    apply(AssertionRegistered.newBuilder().setAssertion(Assertion.newBuilder().setSite("a/x")));
  }

  @Test
  void aNegotiationBooksNothingWhileItsOffersAreOut() {
    admit();
    apply(OffersMade.newBuilder().setDemandId(DEMAND).setExchange("e").addLenders("b"));
    expectRefused(QuotesChosen.newBuilder().setDemandId(DEMAND), "ASKING to BOOKING");
  }

  @Test
  void aNegotiationGivesUpItsChoiceBeforeItWaits() {
    admit();
    apply(QuotesChosen.newBuilder().setDemandId(DEMAND));
    expectRefused(DemandDeferred.newBuilder().setDemandId(DEMAND), "BOOKING to WAITING");
  }

  @Test
  void anUnconfirmedBookingGetsNoPermission() {
    book(true);
    expectRefused(PermissionIssued.newBuilder().setPermission(PERMISSION), "CONFIRMING to ISSUED");
  }

  @Test
  void anIssuedBookingIsNeverDroppedOrIssuedAgain() {
    book(false);
    apply(PermissionIssued.newBuilder().setPermission(PERMISSION));
    expectRefused(BookingDropped.newBuilder().setId(ID), "ISSUED to DROPPED");
    expectRefused(PermissionIssued.newBuilder().setPermission(PERMISSION), "ISSUED to ISSUED");
  }

  @Test
  void anIssuedBookingNeverMoves() {
    book(false);
    apply(PermissionIssued.newBuilder().setPermission(PERMISSION));
    expectRefused(BookingMoved.newBuilder().setId(ID).setSite("a/x"), "ISSUED to PLANNED");
  }

  @Test
  void aJournalMayHoldTheReleaseOfABookingThatWasNeverIssued() {
    book(false);
    apply(PermissionReleased.newBuilder().setId(ID));
    assertThat(gateway.busy()).isFalse();
    assertThat(gateway.nextWakeMs()).isEqualTo(Times.NEVER);
  }

  @Test
  void aLoanIsExtendedOnlyOnceItIsGrantedAndOneExtensionAtATime() {
    borrow();
    ExtensionReserved.Builder extension = ExtensionReserved.newBuilder().setId(ID).setEndMs(DAY);
    expectRefused(extension, "REQUESTED to EXTENDING");
    apply(LoanGranted.newBuilder().setPermission(PERMISSION));
    apply(extension);
    expectRefused(extension, "EXTENDING to EXTENDING");
  }

  @Test
  void aLenderMayReleaseSlotsThatItNeverGrantedAndThenRefuse() {
    borrow();
    apply(PermissionReleased.newBuilder().setId(ID).setSlotsLeft(2));
    assertThat(((GatewaySnapshot) gateway.snapshot()).getLoans(0).getPermission().getSlots())
        .isEqualTo(2);
    apply(LoanRefused.newBuilder().setId(ID));
    assertThat(gateway.busy()).isFalse();
  }

  private void admit() {
    apply(DemandAdmitted.newBuilder().setDemand(Demand.newBuilder().setId(DEMAND)));
  }

  private void book(boolean confirming) {
    PermissionRequest.Builder request = PermissionRequest.newBuilder().setId(ID).addPath("a");
    apply(
        SlotsBooked.newBuilder()
            .setBooking(
                Booking.newBuilder()
                    .setRequest(request)
                    .setSite("a/x")
                    .setSlots(4)
                    .setEndMs(HOUR)
                    .setConfirming(confirming)));
  }

  private void borrow() {
    PermissionRequest.Builder request =
        PermissionRequest.newBuilder().setId(ID).addPath("a").addPath("b").addPrices(0);
    apply(LoanRequested.newBuilder().setLoan(Loan.newBuilder().setRequest(request)));
  }

  private void apply(Message.Builder event) {
    gateway.apply(event.build(), 0);
  }

  private void expectRefused(Message.Builder event, String transition) {
    assertThatIllegalStateException()
        .isThrownBy(() -> apply(event))
        .withMessageEndingWith(transition);
  }
}
