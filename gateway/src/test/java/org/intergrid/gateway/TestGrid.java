package org.intergrid.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.DAY;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import com.google.protobuf.Message;
import java.util.List;
import java.util.function.UnaryOperator;
import org.intergrid.engine.testkit.ComponentTestKit;
import org.intergrid.engine.testkit.Probe;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.protocol.wire.Timing;

/** One real gateway, with probes for its DVE Manager and its two sites. */
final class TestGrid {
  final String name;
  final Address gateway;
  final Probe manager;
  final Probe site;
  final Probe otherSite;

  private final ComponentTestKit kit;
  private final Timing timing;
  private long serial;

  TestGrid(ComponentTestKit kit, Timing timing, String name) {
    this.kit = kit;
    this.timing = timing;
    this.name = name;
    gateway = Address.gateway(name);
    Policies policies = Policies.builtIn();
    kit.add(gateway, () -> new Gateway(policies));
    manager = kit.probe(Address.manager(name));
    site = kit.probe(Address.site(name + "/x"));
    otherSite = kit.probe(Address.site(name + "/y"));
  }

  void configure(UnaryOperator<GatewayConfig.Builder> change) {
    GatewayConfig.Builder usual =
        GatewayConfig.newBuilder()
            .setName(name)
            .setTiming(timing)
            .setMaxHops(2)
            .setAskPeersAfterMs(MINUTE);
    kit.tell(gateway, change.apply(usual).build());
  }

  /** A firm assertion of so many slots for the next day. */
  Assertion.Builder assertion(Probe from, int slots) {
    long nowMs = kit.nowMs();
    return Assertion.newBuilder()
        .setSite(from.address().name())
        .setSerial(++serial)
        .setFirm(true)
        .setStartMs(nowMs)
        .setEndMs(nowMs + DAY)
        .setSlots(
            Steps.newBuilder().addAtMs(nowMs).addSlots(slots).addAtMs(nowMs + DAY).addSlots(0))
        .setCapacity(slots)
        .setAnswerByMs(nowMs + MINUTE);
  }

  AssertionAnswer register(Probe from, Assertion.Builder assertion) {
    from.send(gateway, assertion.build());
    return from.expect(AssertionAnswer.class);
  }

  /** The first site asserts so many slots firmly. */
  void hasSlots(int slots) {
    assertThat(register(site, assertion(site, slots)).getRefusal()).isEmpty();
  }

  /** The first demand of a DVE, for an hour at one site, with no bound on its wait. */
  Demand.Builder demand(String dve, int slots) {
    return Demand.newBuilder()
        .setId(DemandId.of(name, dve, 0).text())
        .setJobId(dve)
        .setHolder(name)
        .setUser("ada")
        .setSlots(slots)
        .setMinSlots(slots)
        .setDurationMs(HOUR)
        .setNotBeforeMs(kit.nowMs())
        .setNotAfterMs(Times.NEVER)
        .setDeadlineMs(Times.NEVER);
  }

  void ask(Demand.Builder demand) {
    manager.send(gateway, demand.build());
  }

  /** Asks, and waits for a grant of one permission. */
  Permission acquire(Demand.Builder demand) {
    ask(demand);
    Permission permission = expectPermission();
    assertThat(permission.getDemandId()).isEqualTo(demand.getId());
    return permission;
  }

  Permission expectPermission() {
    List<Permission> permissions = manager.expect(DemandGranted.class).getPermissionsList();
    assertThat(permissions).hasSize(1);
    return permissions.get(0);
  }

  /** Asks, and waits for a refusal. */
  DemandRefused refusalOf(Demand.Builder demand) {
    ask(demand);
    return manager.expect(DemandRefused.class);
  }

  void cancel(String dve) {
    manager.send(
        gateway, CancelDemand.newBuilder().setDemandId(DemandId.of(name, dve, 0).text()).build());
  }

  /** The first site reports that a lease has finished after using its slots for so long. */
  void release(Permission permission, long usedMs) {
    site.send(
        gateway,
        SlotsReleased.newBuilder()
            .setId(permission.getId())
            .setUsedSlotMs(usedMs * permission.getSlots())
            .setCause(Cause.FINISHED)
            .build());
  }

  /** A site that gave an estimate waits to be asked for a window, and answers. */
  ConfirmSlots answerConfirmation(Probe at, boolean confirmed) {
    ConfirmSlots asked = at.expect(ConfirmSlots.class);
    at.reply(ConfirmationAnswer.newBuilder().setId(asked.getId()).setConfirmed(confirmed).build());
    return asked;
  }

  <T extends Message> List<T> events(Class<T> kind) {
    return kit.events(gateway, kind);
  }

  GatewaySnapshot state() {
    return kit.state(gateway, GatewaySnapshot.class);
  }
}
