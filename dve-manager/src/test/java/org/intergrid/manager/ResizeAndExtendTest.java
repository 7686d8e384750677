package org.intergrid.manager;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.SECOND;

import java.time.Duration;
import java.util.List;
import org.intergrid.protocol.rules.MachineLimits;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.ExtendDve;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.ManagerSnapshot;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.ShrinkLease;
import org.junit.jupiter.api.Test;

/** A DVE grows, shrinks, is extended or is renewed. */
class ResizeAndExtendTest extends OneManager {
  @Test
  void growthIsSoughtAtTheSameSiteUntilTheDvesEnd() {
    Permission first = run(request(4));
    resize(6);
    Demand growth = gateway.expect(Demand.class);
    assertThat(growth.getSlots()).isEqualTo(2);
    assertThat(growth.getUntilMs()).isEqualTo(first.getEndMs());
    assertThat(growth.getNeeds().getSitesList()).containsExactly("a/x");
    ready(grantAndRedeem(growth));
    assertThat(lastUpdate().getSlots()).isEqualTo(6);
  }

  @Test
  void threadedWorkAsksForOneNodeAtFirstAndWhenItGrows() {
    Permission first = permission(submit(request(4).setOneNode(true)), site, 4);
    grant(first);
    assertThat(site.expect(RedeemPermission.class).getOneNode()).isTrue();
    ready(first);

    resize(6);
    grant(permission(gateway.expect(Demand.class), site, 2));
    assertThat(site.expect(RedeemPermission.class).getOneNode()).isTrue();
  }

  @Test
  void aDveWhoseGrowthIsRefusedRunsOnAndDoesNotAskAgain() {
    run(request(4));
    resize(6);
    refuse(gateway.expect(Demand.class), "nothing is free within the horizon");
    gateway.expectNo(Demand.class, ofMinutes(30));
    assertThat(lastUpdate().getPhase()).isEqualTo(DvePhase.RUNNING);
    assertThat(lastUpdate().getSlots()).isEqualTo(4);
  }

  @Test
  void shrinkingGivesUpGrowthFirstAndThenBorrowedSlots() {
    List<Permission> parts = runAtBothSites(request(4));
    site.drain(RedeemPermission.class);
    resize(6);
    Permission growth = grantAndRedeem(gateway.expect(Demand.class));
    ready(growth);

    resize(3);
    assertThat(lastUpdate().getSlots()).isEqualTo(3);
    assertThat(site.drain(ShrinkLease.class))
        .extracting(ShrinkLease::getId, ShrinkLease::getSlots)
        .containsExactly(tuple(growth.getId(), 0));
    assertThat(lenderSite.drain(ShrinkLease.class))
        .extracting(ShrinkLease::getId, ShrinkLease::getSlots)
        .containsExactly(tuple(parts.get(1).getId(), 1));
  }

  @Test
  void noSiteIsToldToRunOnUntilEveryPartsWindowIsExtended() {
    List<Permission> parts = runAtBothSites(request(4));
    extendByAnHour();
    assertThat(answerExtension("").getEndMs()).isEqualTo(parts.get(0).getEndMs() + HOUR);
    site.expectNo(ProlongLease.class, ofMinutes(1));
    answerExtension("");
    assertThat(site.expect(ProlongLease.class).getByMs()).isEqualTo(HOUR);
    assertThat(lenderSite.expect(ProlongLease.class).getByMs()).isEqualTo(HOUR);
  }

  @Test
  void ifOnePartCannotBeExtendedTheDveEndsAsPlanned() {
    List<Permission> parts = runAtBothSites(request(4));
    extendByAnHour();
    answerExtension("");
    answerExtension("the contract has no room for it");
    site.expectNo(ProlongLease.class, ofMinutes(1));
    assertThat(kit.events(MANAGER, DveExtended.class))
        .extracting(DveExtended::getRefusal)
        .containsExactly("the contract has no room for it");
    assertThat(kit.state(MANAGER, ManagerSnapshot.class).getDves(0).getRunEndMs())
        .isEqualTo(parts.get(0).getEndMs());
  }

  @Test
  void anExtensionThatFitsTheWindowIsRefusedIfTheMachinesCannotLast() {
    Permission booked = permission(submit(request(4)), site, 4);
    grant(booked.toBuilder().setEndMs(booked.getEndMs() + 3 * MINUTE).build());
    site.expect(RedeemPermission.class);
    kit.advance(Duration.ofSeconds(1));
    site.send(
        MANAGER,
        LeaseReady.newBuilder()
            .setId(booked.getId())
            .setJobId(DVE)
            .setAtMs(booked.getStartMs())
            .addMachines(Machine.newBuilder().setLatestEndMs(booked.getEndMs()))
            .build());
    settle();

    client.send(MANAGER, ExtendDve.newBuilder().setId(DVE).setByMs(2 * MINUTE).build());

    site.expectNo(ProlongLease.class, ofMinutes(1));
    assertThat(kit.events(MANAGER, DveExtended.class))
        .extracting(DveExtended::getRefusal)
        .containsExactly(MachineLimits.REFUSAL);
  }

  @Test
  void anOpenEndedDveRenewsItsPermissionWhenHalfATermIsLeft() {
    Permission permission = run(request(4).setDurationMs(Times.NEVER));
    for (int term = 1; term <= 2; term++) {
      long endMs = answerExtension("").getEndMs();
      assertThat(endMs).isEqualTo(permission.getEndMs() + term * HOUR);
      assertThat(endMs - kit.nowMs()).isBetween(90 * MINUTE - SECOND, 90 * MINUTE);
    }
  }

  @Test
  void aBagOfTasksHandsItsSlotsBackWhenTheLastIsDone() {
    Permission permission = run(request(2).addTaskMs(MINUTE).addTaskMs(MINUTE).addTaskMs(MINUTE));
    assertThat(site.expect(ShrinkLease.class).getFinished()).isTrue();
    assertThat(kit.nowMs() - permission.getStartMs()).isBetween(2 * MINUTE, 2 * MINUTE + SECOND);
    report(permission, Cause.FINISHED, 2 * MINUTE);
    expectEnd(Outcome.COMPLETED);
  }

  private ExtendPermission answerExtension(String refusal) {
    ExtendPermission asked = gateway.expect(ExtendPermission.class);
    gateway.reply(
        ExtensionAnswer.newBuilder()
            .setId(asked.getId())
            .setJobId(DVE)
            .setEndMs(asked.getEndMs())
            .setRefusal(refusal)
            .build());
    return asked;
  }
}
