package org.intergrid.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import java.util.List;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.Permission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A permission that a has borrowed from c, by way of b, is asked to last an hour longer. */
class ExtensionTest extends ThreeGrids {
  private Permission permission;

  @BeforeEach
  void borrowThroughB() {
    c.hasSlots(8);
    contract(a, b, terms -> terms.setMaxSlots(4));
    contract(b, c);
    permission = a.acquire(a.demand("web", 4));
  }

  @Test
  void itIsReservedAtEveryGatewayAndGrantedByTheSite() {
    askForAnHourMore();
    answerAtTheSite("");
    ExtensionAnswer answer = a.manager.expect(ExtensionAnswer.class);
    assertThat(answer.getRefusal()).isEmpty();
    assertThat(answer.getJobId()).isEqualTo("web");
    assertThat(copiesAlongThePath())
        .containsOnly(
            permission.toBuilder().setEndMs(permission.getEndMs() + HOUR).setVersion(1).build());
    assertThat(c.acquire(c.demand("next", 8)).getStartMs()).isEqualTo(permission.getEndMs() + HOUR);
  }

  @Test
  void theSitesRefusalGivesTheTimeBackAtEveryGateway() {
    askForAnHourMore();
    answerAtTheSite("maintenance is planned");
    assertThat(a.manager.expect(ExtensionAnswer.class).getRefusal())
        .isEqualTo("maintenance is planned");
    assertThat(copiesAlongThePath()).containsOnly(permission);
    assertThat(c.acquire(c.demand("next", 8)).getStartMs()).isEqualTo(permission.getEndMs());
  }

  @Test
  void aBookingThatWasMadeBehindItMovesUpWhenItIsRefused() {
    askForAnHourMore();
    settle();
    c.ask(c.demand("next", 8));
    settle();
    answerAtTheSite("maintenance is planned");
    assertThat(c.expectPermission().getStartMs()).isEqualTo(permission.getEndMs());
  }

  @Test
  void itIsRefusedIfTheSlotsAreBookedForAnother() {
    c.ask(c.demand("next", 8));
    askForAnHourMore();
    assertThat(a.manager.expect(ExtensionAnswer.class).getRefusal())
        .isEqualTo("the slots are booked, or beyond the horizon");
    assertThat(c.site.drain(ExtendPermission.class)).isEmpty();
  }

  @Test
  void itIsRefusedIfAContractOnThePathIsFull() {
    a.ask(a.demand("next", 1));
    settle();
    askForAnHourMore();
    assertThat(a.manager.expect(ExtensionAnswer.class).getRefusal())
        .isEqualTo("the contract has no room for it");
  }

  @Test
  void aSecondIsRefusedWhileTheFirstIsPending() {
    askForAnHourMore();
    a.manager.send(
        a.gateway,
        ExtendPermission.newBuilder().setId(permission.getId()).setEndMs(5 * HOUR).build());
    assertThat(a.manager.expect(ExtensionAnswer.class).getRefusal())
        .isEqualTo("the permission cannot be extended now");
  }

  @Test
  void aReleaseWhileItIsPendingEndsThePermissionEverywhere() {
    askForAnHourMore();
    c.site.expect(ExtendPermission.class);
    c.release(permission, MINUTE);
    assertAllIdle();
  }

  private void askForAnHourMore() {
    a.manager.send(
        a.gateway,
        ExtendPermission.newBuilder()
            .setId(permission.getId())
            .setEndMs(permission.getEndMs() + HOUR)
            .build());
  }

  private void answerAtTheSite(String refusal) {
    ExtendPermission asked = c.site.expect(ExtendPermission.class);
    c.site.reply(
        ExtensionAnswer.newBuilder()
            .setId(asked.getId())
            .setEndMs(asked.getEndMs())
            .setRefusal(refusal)
            .build());
  }

  private List<Permission> copiesAlongThePath() {
    return List.of(
        a.state().getLoans(0).getPermission(),
        b.state().getLoans(0).getPermission(),
        c.state().getBookings(0).getPermission());
  }
}
