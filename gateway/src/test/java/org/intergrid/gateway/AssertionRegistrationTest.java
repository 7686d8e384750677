package org.intergrid.gateway;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.DAY;

import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.Permission;
import org.junit.jupiter.api.Test;

/** SRS 3.1: a site registers its slots with its gateway. */
class AssertionRegistrationTest extends ThreeGrids {
  @Test
  void anAssertionIsRegisteredUnderAnIdThatItsPermissionsCarry() {
    AssertionAnswer answer = a.register(a.site, a.assertion(a.site, 8));
    assertThat(answer.getRegistrationId()).isEqualTo("a/x|1");
    assertThat(a.acquire(a.demand("web", 8)).getRegistrationId()).isEqualTo("a/x|1");
  }

  @Test
  void anAssertionThatEndsBeforeItsMachinesCouldBootIsRejected() {
    AssertionAnswer answer = a.register(a.site, a.assertion(a.site, 8).setBootMs(2 * DAY));
    assertThat(answer.getRefusal()).isEqualTo("it ends before its machines could boot");
    assertThat(answer.getRegistrationId()).isEmpty();
    assertThat(a.state().getAssertionsList()).isEmpty();
  }

  @Test
  void slotsThatArePublishedAlreadyAreRejected() {
    Assertion.Builder assertion = a.assertion(a.site, 8);
    a.register(a.site, assertion);
    assertThat(a.register(a.site, assertion).getRefusal())
        .isEqualTo("these slots are published already");
  }

  @Test
  void anAssertionThatComesAfterItsSiteStoppedWaitingIsRejected() {
    kit.delay(Assertion.class, a.site.address(), a.gateway, ofMinutes(2));
    assertThat(a.register(a.site, a.assertion(a.site, 8)).getRefusal())
        .isEqualTo("the registration timed out");
  }

  @Test
  void aSiteCannotAssertAnothersSlots() {
    a.otherSite.send(a.gateway, a.assertion(a.site, 8).build());
    settle();
    assertThat(a.state().getAssertionsList()).isEmpty();
  }

  @Test
  void aRenewalCarriesTheBookingsOn() {
    a.hasSlots(8);
    Permission running = a.acquire(a.demand("first", 8));
    a.hasSlots(8);
    Permission next = a.acquire(a.demand("second", 8));
    assertThat(next.getStartMs()).isEqualTo(running.getEndMs());
    assertThat(next.getRegistrationId()).isEqualTo("a/x|2");
  }

  @Test
  void aSmallerRenewalDropsTheNewestBookingsThatItNoLongerCovers() {
    a.hasSlots(8);
    a.acquire(a.demand("running", 8));
    a.ask(a.demand("older", 4));
    a.ask(a.demand("newer", 4));
    settle();
    a.hasSlots(4);
    assertThat(a.events(BookingDropped.class))
        .extracting(BookingDropped::getId, BookingDropped::getReason)
        .containsExactly(tuple("a|newer|0|0", "the site took its slots back"));
    Permission older = a.expectPermission();
    assertThat(older.getJobId()).isEqualTo("older");
    assertThat(a.expectPermission().getStartMs()).isEqualTo(older.getEndMs());
  }
}
