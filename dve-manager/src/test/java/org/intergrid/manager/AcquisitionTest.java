package org.intergrid.manager;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.DAY;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import java.util.List;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.junit.jupiter.api.Test;

/**
 * SRS 3.2 and 3.5: a client's request becomes a demand, and its permissions become a running DVE.
 */
class AcquisitionTest extends OneManager {
  @Test
  void aRequestBecomesADemandWithItsBounds() {
    Demand demand = submit(request(8).setMinSlots(2).setMaxWaitMs(MINUTE).setDeadlineMs(DAY));
    assertThat(demand.getId()).isEqualTo("a|web|0");
    assertThat(List.of(demand.getSlots(), demand.getMinSlots())).containsExactly(8, 2);
    assertThat(demand.getDurationMs()).isEqualTo(HOUR);
    assertThat(demand.getNotAfterMs()).isEqualTo(demand.getNotBeforeMs() + MINUTE);
    assertThat(demand.getDeadlineMs()).isEqualTo(DAY);
  }

  @Test
  void theClientSeesItsDveAcquireStartRunAndComplete() {
    Permission permission = run(request(4));
    kit.advance(ofHours(1));
    long endMs = kit.nowMs();
    report(permission, Cause.FINISHED, HOUR);

    JobEnded end = expectEnd(Outcome.COMPLETED);
    assertThat(List.of(end.getStartMs(), end.getEndMs()))
        .containsExactly(permission.getStartMs(), endMs);
    assertThat(updates())
        .extracting(DveUpdate::getPhase, DveUpdate::getSlots)
        .containsExactly(
            tuple(DvePhase.ACQUIRING, 0),
            tuple(DvePhase.STARTING, 0),
            tuple(DvePhase.RUNNING, 4),
            tuple(DvePhase.ENDED, 4));
  }

  @Test
  void aPermissionIsRedeemedWithTheImageAndTheRunTimeAtItsSitesSpeed() {
    Image image = Image.newBuilder().setName("debian").setSizeBytes(1000).build();
    Demand demand = submit(request(4).setRunMs(20 * MINUTE).setImage(image));
    grant(permission(demand, lenderSite, 4).toBuilder().setSpeed(2).build());
    RedeemPermission redemption = lenderSite.expect(RedeemPermission.class);
    assertThat(redemption.getRunMs()).isEqualTo(10 * MINUTE);
    assertThat(redemption.getImage()).isEqualTo(image);
  }

  @Test
  void servicesAreDeployedOnceTheMachinesHaveStarted() {
    Service service = Service.newBuilder().setName("httpd").setDeployMs(MINUTE).build();
    Permission permission = grantAndRedeem(submit(request(4).addServices(service)));
    site.expectNo(DeployServices.class, ofMinutes(1));
    site.reply(MachinesStarted.newBuilder().setId(permission.getId()).setJobId(DVE).build());
    assertThat(site.expect(DeployServices.class).getServicesList()).containsExactly(service);
  }

  @Test
  void aDveAtSeveralSitesRunsOnlyWhenEveryPartIsReady() {
    Demand demand = submit(request(6).setPlacement(Placement.ANYWHERE));
    Permission own = permission(demand, site, 4);
    Permission borrowed = permission(demand, lenderSite, 2).toBuilder().setStartMs(MINUTE).build();
    grant(own, borrowed);
    ready(own);
    assertThat(lastUpdate().getPhase()).isEqualTo(DvePhase.STARTING);
    ready(borrowed);
    assertThat(lastUpdate().getPhase()).isEqualTo(DvePhase.RUNNING);
    assertThat(lastUpdate().getStartMs()).isEqualTo(MINUTE);
    assertThat(lastUpdate().getSitesList()).containsExactly("a/x", "b/x");
  }

  @Test
  void theGatewaysRefusalIsPassedToTheClient() {
    refuse(submit(request(4).setMaxWaitMs(MINUTE)), "cannot start within its max-wait");
    assertThat(expectEnd(Outcome.REJECTED).getReason())
        .isEqualTo("cannot start within its max-wait");
  }

  @Test
  void ifTheGatewayIsSilentBeyondMaxWaitTheDemandIsCancelledAndTheRequestTimesOut() {
    Demand demand = submit(request(4).setMaxWaitMs(10 * MINUTE));
    gateway.expectNo(CancelDemand.class, ofMinutes(11));
    assertThat(gateway.expect(CancelDemand.class, ofMinutes(1)).getDemandId())
        .isEqualTo(demand.getId());
    expectEnd(Outcome.TIMED_OUT);
  }

  @Test
  void aRepeatedSubmissionMakesNoSecondDemand() {
    submit(request(4));
    client.send(MANAGER, SubmitDve.newBuilder().setId(DVE).setSpec(request(8)).build());
    gateway.expectNo(Demand.class, ofMinutes(1));
    assertThat(updates())
        .extracting(DveUpdate::getPhase)
        .containsExactly(DvePhase.ACQUIRING, DvePhase.ACQUIRING);
  }

  @Test
  void aDveWhoseIdHasBarsGetsItsGrant() {
    client.send(MANAGER, SubmitDve.newBuilder().setId("|a|b|").setSpec(request(4)).build());
    assertThat(grantAndRedeem(gateway.expect(Demand.class)).getJobId()).isEqualTo("|a|b|");
  }

  @Test
  void aGrantWithAMalformedDemandIdIsHandedBack() {
    Permission stray =
        permission(submit(request(4)).toBuilder().setId("nonsense").build(), site, 4);
    grant(stray);
    assertThat(gateway.expect(WithdrawPermission.class).getId()).isEqualTo(stray.getId());
    assertThat(lastUpdate().getPhase()).isEqualTo(DvePhase.ACQUIRING);
  }

  @Test
  void anOverflowedJobIsClaimedFromItsSiteBeforeItsPermissionIsRedeemed() {
    Permission permission = overflowUntilClaimed();
    lenderSite.expectNo(RedeemPermission.class, ofSeconds(1));
    site.reply(ClaimAnswer.newBuilder().setId(DVE).setGranted(true).build());
    assertThat(lenderSite.expect(RedeemPermission.class).getPermission()).isEqualTo(permission);
  }

  @Test
  void anOverflowedJobThatItsSiteStartedFirstGivesItsPermissionBack() {
    Permission permission = overflowUntilClaimed();
    site.reply(ClaimAnswer.newBuilder().setId(DVE).build());
    assertThat(gateway.expect(WithdrawPermission.class).getId()).isEqualTo(permission.getId());
    assertThat(site.expect(OverflowClosed.class).getEnded()).isFalse();
    assertThat(kit.events(MANAGER, JobEnded.class)).isEmpty();
    assertThat(kit.busy(MANAGER)).isFalse();
  }

  private Permission overflowUntilClaimed() {
    site.send(
        MANAGER, SubmitDve.newBuilder().setId(DVE).setSpec(request(4)).setHomeSite("a/x").build());
    Permission permission = permission(gateway.expect(Demand.class), lenderSite, 4);
    grant(permission);
    site.expect(ClaimJob.class);
    return permission;
  }
}
