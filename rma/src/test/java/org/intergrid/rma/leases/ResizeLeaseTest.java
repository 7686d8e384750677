package org.intergrid.rma.leases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.NEVER;
import static org.intergrid.rma.SiteFixture.dedicatedSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;

import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;

/** A running lease of four slots, for half an hour from 1 min on, is shrunk or extended. */
class ResizeLeaseTest {
  private final SiteFixture site = registered(dedicatedSite(4));

  private void run(RedeemPermission.Builder redemption) {
    site.lease(redemption);
    site.holder.expect(LeaseReady.class);
  }

  private String extendTo(long endMs) {
    site.hear(site.gateway, ExtendPermission.newBuilder().setId("p").setEndMs(endMs));
    return site.gateway.expect(ExtensionAnswer.class).getRefusal();
  }

  @Test
  void aShrunkLeaseIsChargedForEachSizeInTurn() {
    run(redemption(permission("p", 4)));
    site.advanceTo(11 * MINUTE - 1);
    site.hear(site.holder, ShrinkLease.newBuilder().setId("p").setSlots(1));

    assertThat(site.gateway.expect(SlotsReleased.class).getSlotsLeft()).isEqualTo(1);
    assertThat(site.holder.expect(LeaseReport.class).getUsedSlotMs())
        .isEqualTo(4 * 10 * MINUTE + 20 * MINUTE);
  }

  @Test
  void onlyTheHolderCanHandALeaseBack() {
    run(redemption(permission("p", 4)));
    site.hear(site.homeManager, ShrinkLease.newBuilder().setId("p"));
    assertThat(site.state().getHoldsList()).hasSize(1);

    site.hear(site.holder, ShrinkLease.newBuilder().setId("p"));
    assertThat(site.holder.expect(LeaseReport.class).getCause()).isEqualTo(Cause.HANDED_BACK);
  }

  @Test
  void workIsProlongedAsFarAsTheExtendedPermissionReaches() {
    run(redemption(permission("p", 4)));
    assertThat(extendTo(2 * HOUR)).isEmpty();
    site.hear(site.holder, ProlongLease.newBuilder().setId("p").setByMs(5 * HOUR));

    assertThat(site.holder.expect(LeaseReport.class).getAtMs()).isEqualTo(2 * HOUR);
  }

  @Test
  void anExtensionIntoAnotherPermissionIsRefused() {
    run(redemption(permission("p", 4)));
    site.notice(permission("q", 1).setStartMs(90 * MINUTE).setRunByMs(2 * HOUR).setEndMs(3 * HOUR));

    assertThat(extendTo(2 * HOUR)).isEqualTo("the site needs the slots");
    assertThat(extendTo(90 * MINUTE)).isEmpty();
  }

  @Test
  void anOpenEndedLeaseExpiresWhenItsRenewalsStop() {
    run(redemption(permission("p", 4).setOpenEnded(true)).setRunMs(NEVER));
    assertThat(extendTo(2 * HOUR)).isEmpty();

    LeaseReport report = site.holder.expect(LeaseReport.class);
    assertThat(report.getCause()).isEqualTo(Cause.EXPIRED);
    assertThat(report.getAtMs()).isEqualTo(2 * HOUR);
  }
}
