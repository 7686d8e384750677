package org.intergrid.gateway;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.SECOND;

import java.time.Duration;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChoiceFailed;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.DemandDeferred;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OffersClosed;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.Prospect;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** SRS 3.3, step 6b: a gateway without room borrows from its peers. */
class BorrowingTest extends ThreeGrids {
  @BeforeEach
  void lendToA() {
    b.hasSlots(8);
    c.hasSlots(8);
    contract(a, b);
  }

  @Test
  void anOfferAndARequestBringThePermissionOfTheLendersSite() {
    Permission permission = a.acquire(a.demand("web", 8));
    assertThat(kit.transmissions())
        .filteredOn(
            sent ->
                sent.from().role() == Address.Role.GATEWAY
                    && sent.to().role() == Address.Role.GATEWAY)
        .extracting(sent -> sent.from().name() + " " + sent.message().getClass().getSimpleName())
        .containsExactly("a Offer", "b OfferAnswer", "a PermissionRequest", "b PermissionGranted");
    assertThat(permission.getPathList()).containsExactly("a", "b");
    assertThat(permission.getHolder()).isEqualTo("a");
    assertThat(b.site.expect(PermissionNotice.class).getPermission()).isEqualTo(permission);

    b.release(permission, HOUR);
    assertAllIdle();
  }

  @Test
  void theLenderThatStartsFirstIsChosen() {
    contract(a, c);
    b.acquire(b.demand("own", 8));
    assertThat(a.acquire(a.demand("web", 8)).getSite()).isEqualTo("c/x");
    assertThat(kit.sent(PermissionRequest.class, a.gateway, b.gateway)).isEmpty();
  }

  @Test
  void aBurstOfDemandsSpreadsOverTheLenders() {
    contract(a, c);
    a.ask(a.demand("first", 8));
    a.ask(a.demand("second", 8));
    assertThat(List.of(a.expectPermission(), a.expectPermission()))
        .extracting(Permission::getSite)
        .containsExactlyInAnyOrder("b/x", "c/x");
    assertThat(a.events(ChoiceFailed.class)).hasSize(1);
    assertThat(kit.nowMs()).isLessThan(MINUTE);
  }

  @Test
  void aPromisedLoanMovesUpAtItsLenderWithoutAMessage() {
    Permission own = b.acquire(b.demand("own", 8));
    a.ask(a.demand("web", 8));
    kit.advance(ofMinutes(10));
    b.release(own, 10 * MINUTE);
    assertThat(a.expectPermission().getStartMs()).isLessThan(11 * MINUTE);
    assertThat(kit.sent(BookingPromised.class, b.gateway, a.gateway)).hasSize(1);
    assertThat(kit.sent(PermissionRequest.class, a.gateway, b.gateway)).hasSize(1);
  }

  @Test
  void aSilentLenderIsPassedOver() {
    contract(a, c);
    kit.cut(a.gateway, b.gateway);
    assertThat(a.acquire(a.demand("web", 8)).getSite()).isEqualTo("c/x");
    assertThat(a.events(OffersClosed.class).get(0).getSilentList()).containsExactly("b");
  }

  @Test
  void ifEveryLenderStaysSilentTheDemandTimesOutAtItsMaxWait() {
    kit.cut(a.gateway, b.gateway);
    DemandRefused refused = a.refusalOf(a.demand("web", 8).setNotAfterMs(10 * MINUTE));
    assertThat(refused.getOutcome()).isEqualTo(Outcome.TIMED_OUT);
    assertThat(kit.nowMs()).isBetween(10 * MINUTE, 10 * MINUTE + SECOND);
    assertAllIdle();
  }

  @Test
  void aGrantThatComesTooLateIsWithdrawnAndNeverHandedOver() {
    contract(a, c);
    kit.delay(PermissionGranted.class, b.gateway, a.gateway, ofSeconds(2));
    assertThat(a.acquire(a.demand("web", 8)).getSite()).isEqualTo("c/x");
    Permission late = b.site.expect(PermissionNotice.class).getPermission();
    assertThat(b.site.expect(WithdrawPermission.class).getId()).isEqualTo(late.getId());
    a.manager.expectNo(DemandGranted.class, ofMinutes(1));
  }

  @Test
  void aCancelledDemandIsWithdrawnFromItsLendersPlan() {
    b.acquire(b.demand("own", 8));
    a.ask(a.demand("web", 8));
    settle();
    assertThat(b.state().getBookingsList()).hasSize(2);
    a.cancel("web");
    settle();
    assertThat(b.state().getBookingsList()).hasSize(1);
    assertThat(kit.busy(a.gateway)).isFalse();
  }

  @Test
  void aLoanThatWouldBreakTheGridsBudgetIsNotAskedFor() {
    contract(a, b, terms -> terms.setMinPrice(Money.UNIT));
    a.configure(config -> config.setBudget(10 * Money.UNIT));
    a.acquire(a.demand("first", 6));
    assertThat(a.refusalOf(a.demand("second", 6)).getReason())
        .isEqualTo("costs more than its max-price or the budget allows");
  }

  @Test
  void aPeersWordThatTheSlotsWereTakenMakesTheBorrowerAskItAgain() {
    refuseAtThePeer(Prospect.LATER, "the slots were taken or lost meanwhile");
    assertThat(a.events(DemandDeferred.class)).hasSize(1);
    assertThat(peer.expect(Offer.class).getDemand().getJobId()).isEqualTo("web");
  }

  @Test
  void aPeersRefusalInWordsOfItsOwnIsPassedToTheManager() {
    refuseAtThePeer(Prospect.NEVER, "closed for the holidays");
    assertThat(a.manager.expect(DemandRefused.class).getReason())
        .isEqualTo("closed for the holidays");
  }

  @Test
  void aReplyWithAMalformedIdIsIgnored() {
    b.acquire(b.demand("own", 8));
    a.ask(a.demand("web", 8));
    settle();
    GatewaySnapshot before = a.state();
    for (String id : List.of("", "|", "a|web|0", "a|web|0|1")) {
      peer.send(a.gateway, PermissionRefused.newBuilder().setId(id).build());
    }
    settle();
    assertThat(a.state()).isEqualTo(before);
  }

  /** The peer is the only lender. It quotes, and then refuses the request for the permission. */
  private void refuseAtThePeer(Prospect prospect, String reason) {
    kit.tell(a.gateway, EndContract.newBuilder().setBorrower("a").setLender("b").build());
    kit.tell(a.gateway, Contract.newBuilder().setBorrower("a").setLender("peer").build());
    a.ask(a.demand("web", 8));
    Quote.Builder quote =
        Quote.newBuilder().addRoute("peer").addPrices(0).setSite("peer/x").setSlots(8).setSpeed(1);
    String exchange = peer.expect(Offer.class).getExchange();
    peer.reply(OfferAnswer.newBuilder().setExchange(exchange).addQuotes(quote).build());
    String id = peer.expect(PermissionRequest.class).getId();
    peer.reply(
        PermissionRefused.newBuilder()
            .setId(id)
            .setShortfall(Shortfall.newBuilder().setProspect(prospect).setReason(reason))
            .build());
    kit.advance(Duration.ofMillis(100));
  }
}
