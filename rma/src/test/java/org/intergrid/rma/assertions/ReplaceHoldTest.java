package org.intergrid.rma.assertions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;
import static org.intergrid.rma.SiteFixture.window;

import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A hold that is to replace another shares its slots with it while both exist. */
class ReplaceHoldTest {
  private final SiteFixture site = registered(localSite(4).setProvisioning(policy("estimates")));

  @BeforeEach
  void confirmAHoldAndItsReplacement() {
    assertThat(site.confirm(window("old", 3, 30 * MINUTE, 90 * MINUTE))).isTrue();
    assertThat(site.confirm(window("new", 3, MINUTE, 61 * MINUTE).setSharesWith("old"))).isTrue();
  }

  /** The most that can be confirmed for one minute. */
  private int roomAt(long minute) {
    int slots = 4;
    while (slots > 0
        && !site.confirm(window("probe", slots, minute * MINUTE, (minute + 1) * MINUTE))) {
      slots--;
    }
    withdraw("probe");
    return slots;
  }

  private void withdraw(String id) {
    site.hear(site.gateway, WithdrawPermission.newBuilder().setId(id));
  }

  @Test
  void theirCommonSlotsCountOnce() {
    assertThat(new int[] {roomAt(10), roomAt(40), roomAt(80), roomAt(90)})
        .containsExactly(1, 1, 1, 4);
    SlotProfile asserted = SlotProfile.of(site.gateway.expect(Assertion.class).getSlots());
    assertThat(asserted.min(MINUTE, 2 * HOUR)).isEqualTo(4);
  }

  @Test
  void theNewKeepsItsWholeWindowWhenTheOldIsReleased() {
    withdraw("old");
    assertThat(new int[] {roomAt(10), roomAt(40), roomAt(80)}).containsExactly(1, 1, 4);
  }

  @Test
  void theOldKeepsItsWholeWindowWhenTheNewIsReleased() {
    withdraw("new");
    assertThat(new int[] {roomAt(10), roomAt(40), roomAt(80)}).containsExactly(4, 1, 1);
  }

  @Test
  void eitherCanMoveOverTheOther() {
    assertThat(site.confirm(window("old", 3, 20 * MINUTE, 80 * MINUTE))).isTrue();
    assertThat(new int[] {roomAt(10), roomAt(40), roomAt(70), roomAt(80)})
        .containsExactly(1, 1, 1, 4);
  }

  @Test
  void theOldKeepsItsWholeWindowWhenTheNewShrinks() {
    site.lease(redemption(permission("new", 3).setFirm(false)));
    site.hear(site.holder, ShrinkLease.newBuilder().setId("new").setSlots(1));
    assertThat(new int[] {roomAt(10), roomAt(40)}).containsExactly(3, 1);
  }

  @Test
  void onlyOneOfThemGetsAPermission() {
    site.notice(permission("new", 3).setFirm(false));
    site.notice(permission("old", 3).setFirm(false).setStartMs(30 * MINUTE));
    site.advanceTo(MINUTE / 2);

    assertThat(site.gateway.drain(SlotsReleased.class))
        .extracting(SlotsReleased::getId, SlotsReleased::getCause)
        .containsExactly(tuple("old", Cause.NOT_HONOURED));
  }

  @Test
  void aHoldThatIsUnknownOrHasItsPermissionSharesNothing() {
    site.notice(permission("new", 3).setFirm(false));

    assertThat(site.confirm(window("x", 3, MINUTE, HOUR).setSharesWith("new"))).isFalse();
    assertThat(site.confirm(window("x", 3, MINUTE, HOUR).setSharesWith("old"))).isFalse();
    assertThat(site.confirm(window("x", 1, MINUTE, HOUR).setSharesWith("nobody"))).isTrue();
  }

  @Test
  void aFailureSparesBothIfEitherFits() {
    site.tell(FailSite.newBuilder().setSlots(1).setDurationMs(HOUR));
    assertThat(site.events(HoldReleased.class)).isEmpty();
  }
}
