package org.intergrid.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.HOUR;

import java.util.List;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.Quote;
import org.junit.jupiter.api.Test;

/** SRS 3.4: a gateway serves its peers under their contracts, or passes their offers on. */
class LendingTest extends ThreeGrids {
  @Test
  void anOfferIsAnsweredWithAQuoteAndHoldsNothing() {
    b.hasSlots(8);
    kit.tell(b.gateway, Contract.newBuilder().setBorrower("peer").setLender("b").build());
    OfferAnswer answer = offerToB("peer");
    assertThat(answer.getQuotesList())
        .extracting(Quote::getSite, Quote::getSlots, Quote::getFreeSlots)
        .containsExactly(tuple("b/x", 4, 8));
    assertAllIdle();
  }

  @Test
  void aGatewayWithoutAContractGetsNoQuote() {
    b.hasSlots(8);
    OfferAnswer answer = offerToB("peer");
    assertThat(answer.getQuotesList()).isEmpty();
    assertThat(answer.getShortfall().getReason()).isEqualTo("there is no contract with the lender");
  }

  @Test
  void anOfferThatComesBackToAGatewayOnItsPathIsRejected() {
    b.hasSlots(8);
    kit.tell(b.gateway, Contract.newBuilder().setBorrower("peer").setLender("b").build());
    assertThat(offerToB("b", "peer").getShortfall().getReason())
        .isEqualTo("the offer came back to a gateway on its path");
  }

  @Test
  void aDemandWiderThanTheContractIsRejected() {
    b.hasSlots(8);
    contract(a, b, terms -> terms.setMaxSlots(4));
    assertThat(a.refusalOf(a.demand("web", 5)).getReason())
        .isEqualTo("needs more slots than the contract allows");
  }

  @Test
  void aBorrowerAtItsLimitWaitsThoughTheSiteHasRoom() {
    b.hasSlots(8);
    contract(a, b, terms -> terms.setMaxSlots(4));
    Permission first = a.acquire(a.demand("first", 4));
    assertThat(a.acquire(a.demand("second", 1)).getStartMs()).isEqualTo(first.getEndMs());
  }

  @Test
  void endingAContractDropsWaitingBookingsAndLetsPermissionsStand() {
    b.hasSlots(8);
    contract(a, b);
    Permission running = a.acquire(a.demand("running", 8));
    a.ask(a.demand("waiting", 8));
    settle();
    kit.tell(b.gateway, EndContract.newBuilder().setBorrower("a").setLender("b").build());
    assertThat(a.manager.expect(DemandRefused.class).getReason())
        .isEqualTo("there is no contract with the lender");
    assertThat(b.state().getBookingsList())
        .extracting(Booking::getPermission)
        .containsExactly(running);
  }

  @Test
  void aGatewayWithoutRoomPassesTheOfferOnAndEachPaysTheNext() {
    c.hasSlots(8);
    contract(a, b, terms -> terms.setMinPrice(3 * Money.UNIT));
    contract(b, c, terms -> terms.setMinPrice(2 * Money.UNIT));
    Permission permission = a.acquire(a.demand("web", 4));
    assertThat(permission.getPathList()).containsExactly("a", "b", "c");

    c.release(permission, HOUR / 2);
    assertAllIdle();
    assertThat(List.of(a, b, c))
        .flatExtracting(grid -> grid.events(PermissionReleased.class))
        .extracting(PermissionReleased::getEarned, PermissionReleased::getPaid)
        .containsExactly(
            tuple(0L, 6 * Money.UNIT),
            tuple(6 * Money.UNIT, 4 * Money.UNIT),
            tuple(4 * Money.UNIT, 0L));
  }

  @Test
  void aGatewayInTransitNeverSellsForLessThanItPays() {
    c.hasSlots(8);
    contract(a, b, terms -> terms.setMinPrice(Money.UNIT));
    contract(b, c, terms -> terms.setMinPrice(2 * Money.UNIT));
    assertThat(a.refusalOf(a.demand("web", 4)).getReason())
        .isEqualTo("the price is outside the contract's range");
  }

  @Test
  void aContractEarlierOnThePathLimitsALoanInTransit() {
    c.hasSlots(8);
    contract(a, b, terms -> terms.setMaxSlots(4));
    contract(b, c);
    Permission first = a.acquire(a.demand("first", 4));
    assertThat(a.acquire(a.demand("second", 4)).getStartMs()).isEqualTo(first.getEndMs());
  }

  @Test
  void anOfferGoesNoFurtherThanMaxHops() {
    c.hasSlots(8);
    contract(a, b);
    contract(b, c);
    a.configure(config -> config.setMaxHops(1));
    assertThat(a.refusalOf(a.demand("web", 4)).getReason()).isEqualTo("no site is within reach");
    assertThat(kit.sent(Offer.class, b.gateway, c.gateway)).isEmpty();
  }

  private OfferAnswer offerToB(String... path) {
    peer.send(
        b.gateway,
        Offer.newBuilder()
            .setExchange("e")
            .setDemand(a.demand("web", 4).setHolder(path[0]))
            .addAllPath(List.of(path))
            .build());
    return peer.expect(OfferAnswer.class);
  }
}
