package org.intergrid.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.protocol.time.Times.SECOND;

import java.util.List;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A demand that spans sites gets all its parts for one instant, or they are rolled back. */
class SeveralSitesTest extends ThreeGrids {
  @BeforeEach
  void lendToA() {
    a.hasSlots(4);
    contract(a, b);
  }

  @Test
  void allPartsBeginTogetherAtThePaceOfTheSlowest() {
    b.register(
        b.site,
        b.assertion(b.site, 8).setBootMs(MINUTE).setSlotType(SlotType.newBuilder().setSpeed(0.5)));
    a.ask(a.demand("wide", 10).setPlacement(Placement.ANYWHERE));
    List<Permission> parts = a.manager.expect(DemandGranted.class).getPermissionsList();
    long runFromMs = parts.get(0).getRunFromMs();
    assertThat(runFromMs).isBetween(MINUTE, MINUTE + 2 * SECOND);
    assertThat(parts)
        .extracting(
            Permission::getSite,
            Permission::getSlots,
            Permission::getRunFromMs,
            Permission::getEndMs)
        .containsExactly(
            tuple("a/x", 4, runFromMs, runFromMs + 2 * HOUR),
            tuple("b/x", 6, runFromMs, runFromMs + 2 * HOUR));
  }

  @Test
  void aDemandForOneGridIsNotSpreadOverTwo() {
    b.hasSlots(8);
    assertThat(a.refusalOf(a.demand("wide", 10).setPlacement(Placement.SINGLE_GRID)).getReason())
        .isEqualTo("needs more slots than its placement can gather");
  }

  @Test
  void whenOnePartIsRefusedTheOthersAreRolledBackAndAllAreSoughtAgain() {
    b.register(b.site, b.assertion(b.site, 8).setFirm(false));
    a.ask(a.demand("wide", 10).setPlacement(Placement.ANYWHERE));
    Permission ownPart = a.site.expect(PermissionNotice.class).getPermission();
    b.answerConfirmation(b.site, false);
    assertThat(a.site.expect(WithdrawPermission.class).getId()).isEqualTo(ownPart.getId());
    assertThat(a.manager.drain(DemandGranted.class)).isEmpty();

    a.release(ownPart, 0);
    b.answerConfirmation(b.site, true);
    List<Permission> parts = a.manager.expect(DemandGranted.class).getPermissionsList();
    assertThat(parts).extracting(Permission::getSlots).containsExactly(4, 6);
    assertThat(parts).extracting(Permission::getId).doesNotContain(ownPart.getId());
  }

  @Test
  void cancellingRollsBackThePartsThatWereGrantedAndThoseStillAwaited() {
    b.register(b.site, b.assertion(b.site, 8).setFirm(false));
    a.ask(a.demand("wide", 10).setPlacement(Placement.ANYWHERE));
    Permission ownPart = a.site.expect(PermissionNotice.class).getPermission();
    a.cancel("wide");
    assertThat(a.site.expect(WithdrawPermission.class).getId()).isEqualTo(ownPart.getId());
    assertThat(b.site.expect(WithdrawPermission.class).getId())
        .isEqualTo(b.site.expect(ConfirmSlots.class).getId());
    a.release(ownPart, 0);
    assertAllIdle();
  }
}
