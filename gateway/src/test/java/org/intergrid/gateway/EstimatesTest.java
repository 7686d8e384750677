package org.intergrid.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.DAY;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import java.util.List;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** SRS 3.3, step 6a: a booking on an estimate needs its site's confirmation. */
class EstimatesTest extends ThreeGrids {
  @BeforeEach
  void publishAnEstimate() {
    a.register(a.site, a.assertion(a.site, 8).setFirm(false));
  }

  @Test
  void thePermissionFollowsTheConfirmationAndIsForTheConfirmedWindow() {
    a.ask(a.demand("web", 4));
    ConfirmSlots asked = a.answerConfirmation(a.site, true);
    assertThat(a.events(PermissionIssued.class)).isEmpty();
    Permission permission = a.expectPermission();
    assertThat(permission.getFirm()).isFalse();
    assertThat(List.of(permission.getStartMs(), permission.getEndMs()))
        .containsExactly(asked.getStartMs(), asked.getEndMs());
  }

  @Test
  void aRefusalIsFollowedByABookingOnTheFreshEstimate() {
    a.ask(a.demand("web", 4));
    ConfirmSlots refused = a.site.expect(ConfirmSlots.class);
    Steps.Builder later = Steps.newBuilder().addAtMs(2 * HOUR).addSlots(8).addAtMs(DAY).addSlots(0);
    a.site.reply(a.assertion(a.site, 8).setFirm(false).setSlots(later).build());
    a.site.reply(ConfirmationAnswer.newBuilder().setId(refused.getId()).build());

    assertThat(a.answerConfirmation(a.site, true).getId()).isNotEqualTo(refused.getId());
    assertThat(a.expectPermission().getStartMs()).isEqualTo(2 * HOUR);
  }

  @Test
  void aMoveThatTheSiteConfirmsTakesEffect() {
    releaseEarlyWithABookingWaiting();
    ConfirmSlots move = a.answerConfirmation(a.site, true);
    assertThat(a.expectPermission().getStartMs()).isEqualTo(move.getStartMs()).isLessThan(MINUTE);
  }

  @Test
  void aMoveThatTheSiteRefusesLeavesTheBookingInItsOldWindow() {
    ConfirmSlots old = releaseEarlyWithABookingWaiting();
    assertThat(a.answerConfirmation(a.site, false).getStartMs()).isLessThan(old.getStartMs());
    assertThat(a.expectPermission().getStartMs()).isEqualTo(old.getStartMs());
  }

  @Test
  void aDemandThatIsCancelledWhileBeingConfirmedIsWithdrawnFromTheSite() {
    a.ask(a.demand("web", 4));
    a.cancel("web");
    ConfirmSlots asked = a.answerConfirmation(a.site, true);
    assertThat(a.site.expect(WithdrawPermission.class).getId()).isEqualTo(asked.getId());
    assertAllIdle();
    assertThat(a.events(PermissionIssued.class)).isEmpty();
  }

  /** Returns the window that the site confirmed for the waiting booking. */
  private ConfirmSlots releaseEarlyWithABookingWaiting() {
    a.ask(a.demand("first", 8));
    a.answerConfirmation(a.site, true);
    Permission running = a.expectPermission();
    a.ask(a.demand("second", 8));
    ConfirmSlots waiting = a.answerConfirmation(a.site, true);
    settle();
    a.release(running, 0);
    return waiting;
  }
}
