package org.intergrid.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.SECOND;

import java.time.Duration;
import java.util.List;
import org.intergrid.engine.testkit.ComponentTestKit;
import org.intergrid.engine.testkit.Probe;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.ExtendDve;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.ManagerConfig;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.ResizeDve;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.Timing;

/**
 * The setting of the DVE Manager's use cases: the manager of grid a, with probes for a client, its
 * gateway, one of its own sites and one of a lender's. After every turn of the manager, the kit
 * checks that its events and its snapshot rebuild its state.
 */
abstract class OneManager {
  static final String DVE = "web";
  static final Address MANAGER = Address.manager("a");
  private static final Timing TIMING =
      Timing.newBuilder().setWithinGridMs(10).setBetweenGridsMs(100).build();

  final ComponentTestKit kit = new ComponentTestKit(TIMING);
  final Probe client = kit.probe(Address.client("ada"));
  final Probe gateway = kit.probe(Address.gateway("a"));
  final Probe site = kit.probe(Address.site("a/x"));
  final Probe lenderSite = kit.probe(Address.site("b/x"));

  private int serial;

  OneManager() {
    this(Policies.builtIn());
  }

  OneManager(Policies policies) {
    kit.add(MANAGER, () -> new DveManager(policies));
    kit.tell(
        MANAGER, ManagerConfig.newBuilder().setGrid("a").setGateway("a").setTiming(TIMING).build());
  }

  /** A request for an hour at one site. */
  static RequestSpec.Builder request(int slots) {
    return RequestSpec.newBuilder().setSlots(slots).setDurationMs(HOUR).setUser("ada");
  }

  /** The client submits the DVE. Returns the demand that reaches the gateway. */
  Demand submit(RequestSpec.Builder spec) {
    client.send(MANAGER, SubmitDve.newBuilder().setId(DVE).setSpec(spec).build());
    return gateway.expect(Demand.class);
  }

  /** A permission whose window opens in a second. An open-ended one has a term of an hour. */
  Permission permission(Demand demand, Probe at, int slots) {
    long startMs = kit.nowMs() + SECOND;
    boolean openEnded = demand.getDurationMs() == Times.NEVER;
    return Permission.newBuilder()
        .setId(PermissionId.of(new DemandId(demand.getId()), serial++).text())
        .setDemandId(demand.getId())
        .setJobId(demand.getJobId())
        .addAllPath(at == site ? List.of("a") : List.of("a", "b"))
        .setSite(at.address().name())
        .setSlots(slots)
        .setStartMs(startMs)
        .setRunByMs(startMs)
        .setEndMs(startMs + (openEnded ? HOUR : demand.getDurationMs()))
        .setOpenEnded(openEnded)
        .setSpeed(1)
        .build();
  }

  void grant(Permission... parts) {
    gateway.send(
        MANAGER,
        DemandGranted.newBuilder()
            .setDemandId(parts[0].getDemandId())
            .addAllPermissions(List.of(parts))
            .build());
  }

  void refuse(Demand demand, String reason) {
    gateway.send(
        MANAGER,
        DemandRefused.newBuilder()
            .setDemandId(demand.getId())
            .setOutcome(Outcome.REJECTED)
            .setReason(reason)
            .build());
  }

  /** The gateway grants a demand at the grid's own site, and the manager redeems it there. */
  Permission grantAndRedeem(Demand demand) {
    Permission permission = permission(demand, site, demand.getSlots());
    grant(permission);
    assertThat(site.expect(RedeemPermission.class).getPermission()).isEqualTo(permission);
    return permission;
  }

  /** The permission's site says that the work began when the window opened. */
  void ready(Permission permission) {
    kit.advance(Duration.ofMillis(Math.max(0, permission.getStartMs() - kit.nowMs())));
    siteOf(permission)
        .send(
            MANAGER,
            LeaseReady.newBuilder()
                .setId(permission.getId())
                .setJobId(permission.getJobId())
                .setAtMs(permission.getStartMs())
                .build());
    settle();
  }

  /** Takes a DVE from its submission to running at the grid's own site. */
  Permission run(RequestSpec.Builder spec) {
    Permission permission = grantAndRedeem(submit(spec));
    ready(permission);
    return permission;
  }

  /** Takes a DVE to running with two slots at each site. Returns the own site's part first. */
  List<Permission> runAtBothSites(RequestSpec.Builder spec) {
    Demand demand = submit(spec.setSlots(4).setPlacement(Placement.ANYWHERE));
    List<Permission> parts =
        List.of(permission(demand, site, 2), permission(demand, lenderSite, 2));
    grant(parts.get(0), parts.get(1));
    parts.forEach(this::ready);
    return parts;
  }

  /** The permission's site makes its last report, of a lease that used its slots for so long. */
  void report(Permission permission, Cause cause, long usedMs) {
    siteOf(permission)
        .send(
            MANAGER,
            LeaseReport.newBuilder()
                .setId(permission.getId())
                .setJobId(permission.getJobId())
                .setCause(cause)
                .setDetail("the site says " + cause)
                .setAtMs(kit.nowMs())
                .setUsedSlotMs(usedMs * permission.getSlots())
                .build());
  }

  void resize(int slots) {
    client.send(MANAGER, ResizeDve.newBuilder().setId(DVE).setSlots(slots).build());
  }

  void extendByAnHour() {
    client.send(MANAGER, ExtendDve.newBuilder().setId(DVE).setByMs(HOUR).build());
  }

  void destroy() {
    client.send(MANAGER, DestroyDve.newBuilder().setId(DVE).build());
  }

  /** Lets the messages that are on their way arrive, and those that answer them. */
  void settle() {
    kit.advance(Duration.ofMillis(300));
  }

  List<DveUpdate> updates() {
    settle();
    return kit.sent(DveUpdate.class, MANAGER, client.address());
  }

  DveUpdate lastUpdate() {
    List<DveUpdate> updates = updates();
    return updates.get(updates.size() - 1);
  }

  /** Checks that the DVE has ended, that its client was told, and that nothing of it is left. */
  JobEnded expectEnd(Outcome outcome) {
    JobEnded end = lastUpdate().getEnd();
    assertThat(kit.events(MANAGER, JobEnded.class)).containsExactly(end);
    assertThat(end.getOutcome()).isEqualTo(outcome);
    assertThat(kit.busy(MANAGER)).isFalse();
    return end;
  }

  private Probe siteOf(Permission permission) {
    return permission.getSite().equals("a/x") ? site : lenderSite;
  }
}
