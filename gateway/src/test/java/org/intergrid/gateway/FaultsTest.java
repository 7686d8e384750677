package org.intergrid.gateway;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.SECOND;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.SlotsBooked;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Borrowing survives lost messages and restarts, and never books twice. */
class FaultsTest extends ThreeGrids {
  FaultsTest() {
    super(2 * SECOND);
  }

  @BeforeEach
  void lendToA() {
    b.hasSlots(8);
    contract(a, b);
  }

  @ParameterizedTest
  @ValueSource(classes = {Offer.class, PermissionRequest.class})
  void aLostQuestionIsSentAgain(Class<? extends Message> kind) {
    expectResent(kind, a, b);
  }

  @ParameterizedTest
  @ValueSource(classes = {OfferAnswer.class, PermissionGranted.class})
  void aLostAnswerIsSentAgain(Class<? extends Message> kind) {
    expectResent(kind, b, a);
  }

  @Test
  void gatewaysThatRestartWhileABookingWaitsStillGrantItOnTime() {
    Permission own = b.acquire(b.demand("own", 8));
    a.ask(a.demand("web", 8));
    kit.advance(ofMinutes(10));
    kit.restart(a.gateway);
    kit.restart(b.gateway);
    assertThat(a.expectPermission().getStartMs()).isEqualTo(own.getEndMs());
    assertThat(a.events(LoanRequested.class)).hasSize(1);
  }

  @Test
  void aLenderThatWasCutOffServesTheDemandOnceItIsBack() {
    kit.cut(a.gateway, b.gateway);
    a.ask(a.demand("web", 8));
    a.manager.expectNo(DemandGranted.class, ofMinutes(1));
    kit.heal(a.gateway, b.gateway);
    assertThat(a.expectPermission().getSite()).isEqualTo("b/x");
    assertThat(b.events(SlotsBooked.class)).hasSize(1);
  }

  private void expectResent(Class<? extends Message> kind, TestGrid from, TestGrid to) {
    kit.drop(kind, from.gateway, to.gateway);
    assertThat(a.acquire(a.demand("web", 8)).getSite()).isEqualTo("b/x");
    List<? extends Message> sent = kit.sent(kind, from.gateway, to.gateway);
    assertThat(sent).hasSize(2);
    assertThat(sent.get(1)).isEqualTo(sent.get(0));
    assertThat(b.events(SlotsBooked.class)).hasSize(1);
  }
}
