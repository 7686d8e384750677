package org.intergrid.rma.leases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.SECOND;
import static org.intergrid.rma.SiteFixture.SITE;
import static org.intergrid.rma.SiteFixture.dedicatedSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.redemption;
import static org.intergrid.rma.SiteFixture.registered;

import com.google.protobuf.ByteString;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;

/** A DVE Manager presents a permission, and the site honours or refuses it (SRS 3.5). */
class RedeemPermissionTest {
  private final SiteFixture site = registered(dedicatedSite(4));

  private Cause reportedCause() {
    return site.holder.expect(LeaseReport.class).getCause();
  }

  /** The site now expects that messages may be up to ten seconds late. */
  private void allowLateMessages() {
    SiteConfig.Builder config = dedicatedSite(4);
    config.getTimingBuilder().setSlackMs(10 * SECOND);
    site.tell(config);
    site.register();
  }

  @Test
  void aKnownPermissionRunsFromItsStartAndIsChargedForWhatItUsed() {
    site.lease(redemption(permission("p", 2).addPrices(3_000_000)));

    assertThat(site.holder.expect(LeaseReady.class).getAtMs()).isEqualTo(MINUTE);
    LeaseReport report = site.holder.expect(LeaseReport.class);
    assertThat(report.getCause()).isEqualTo(Cause.FINISHED);
    assertThat(report.getAtMs()).isEqualTo(31 * MINUTE);
    assertThat(report.getCost()).isEqualTo(3_000_000);
    assertThat(site.gateway.expect(SlotsReleased.class).getUsedSlotMs()).isEqualTo(HOUR);
    assertThat(site.kit.busy(SITE)).isFalse();
  }

  @Test
  void anUnknownPermissionIsRefused() {
    site.hear(site.holder, redemption(permission("p", 2)));

    assertThat(reportedCause()).isEqualTo(Cause.UNKNOWN_PERMISSION);
  }

  @Test
  void aNoticeFromAnotherGatewayMakesNoPermissionKnown() {
    site.hear(site.otherGateway, PermissionNotice.newBuilder().setPermission(permission("p", 2)));
    site.hear(site.holder, redemption(permission("p", 2)));

    assertThat(reportedCause()).isEqualTo(Cause.UNKNOWN_PERMISSION);
  }

  @Test
  void anAlteredPermissionIsRefusedAndTheTrueOneStillWorks() {
    site.notice(permission("p", 2));
    site.hear(site.holder, redemption(permission("p", 4)));
    assertThat(reportedCause()).isEqualTo(Cause.UNKNOWN_PERMISSION);

    site.hear(site.holder, redemption(permission("p", 2)));
    assertThat(reportedCause()).isEqualTo(Cause.FINISHED);
  }

  @Test
  void aSignatureIsNoAlteration() {
    site.notice(permission("p", 2));
    site.hear(
        site.holder, redemption(permission("p", 2).setSignature(ByteString.copyFromUtf8("s"))));

    assertThat(reportedCause()).isEqualTo(Cause.FINISHED);
  }

  @Test
  void anotherGridsPermissionIsRefused() {
    site.notice(permission("p", 2));
    site.hear(site.homeManager, redemption(permission("p", 2)));

    assertThat(site.homeManager.expect(LeaseReport.class).getCause())
        .isEqualTo(Cause.UNKNOWN_PERMISSION);
    assertThat(site.events(PermissionRedeemed.class)).isEmpty();
  }

  @Test
  void aPermissionWorksOnceEvenAfterItsLeaseHasEnded() {
    RedeemPermission.Builder redemption = redemption(permission("p", 2)).setRunMs(MINUTE);
    site.lease(redemption);
    site.hear(site.holder, redemption);
    assertThat(reportedCause()).isEqualTo(Cause.ALREADY_USED);
    assertThat(reportedCause()).isEqualTo(Cause.FINISHED);

    site.hear(site.holder, redemption);
    assertThat(reportedCause()).isEqualTo(Cause.ALREADY_USED);
  }

  @Test
  void anUnredeemedPermissionLapsesAtItsStartAndIsThenRefusedAsExpired() {
    site.notice(permission("p", 2));

    assertThat(site.gateway.expect(SlotsReleased.class).getCause()).isEqualTo(Cause.LAPSED);
    assertThat(site.kit.nowMs()).isEqualTo(MINUTE + 1);
    site.hear(site.holder, redemption(permission("p", 2)));
    assertThat(reportedCause()).isEqualTo(Cause.LAPSED);
  }

  @Test
  void aPermissionBeyondTheGridsShareIsNotHonoured() {
    site.notice(permission("p", 3));
    site.notice(permission("q", 2));

    SlotsReleased released = site.gateway.expect(SlotsReleased.class);
    assertThat(released.getId()).isEqualTo("q");
    assertThat(released.getCause()).isEqualTo(Cause.NOT_HONOURED);
  }

  @Test
  void aRedemptionThatOvertakesTheNoticeWaitsForIt() {
    allowLateMessages();
    site.hear(site.holder, redemption(permission("p", 2)));
    site.advanceTo(9 * SECOND);
    site.notice(permission("p", 2));

    assertThat(reportedCause()).isEqualTo(Cause.FINISHED);
  }

  @Test
  void aRedemptionWaitsForTheNoticeNoLongerThanTheSlack() {
    allowLateMessages();
    site.hear(site.holder, redemption(permission("p", 2)));
    long arrivalMs = site.kit.nowMs();

    LeaseReport refusal = site.holder.expect(LeaseReport.class);
    assertThat(refusal.getCause()).isEqualTo(Cause.UNKNOWN_PERMISSION);
    assertThat(refusal.getAtMs()).isEqualTo(arrivalMs + 10 * SECOND);
  }

  @Test
  void aWithdrawnPermissionFreesItsSlots() {
    site.notice(permission("p", 4));
    site.hear(site.gateway, WithdrawPermission.newBuilder().setId("p"));
    assertThat(site.gateway.expect(SlotsReleased.class).getCause()).isEqualTo(Cause.HANDED_BACK);

    site.lease(redemption(permission("q", 4)));
    assertThat(reportedCause()).isEqualTo(Cause.FINISHED);
  }
}
