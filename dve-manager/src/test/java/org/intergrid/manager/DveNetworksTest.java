package org.intergrid.manager;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.engine.testkit.Probe;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DveNetwork;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.NetworkChanged;
import org.intergrid.protocol.wire.NetworkPart;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.UpdateNetwork;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A DVE with a service has two slots at its own grid's site, and two at a lender's. */
class DveNetworksTest extends OneManager {
  private Permission own;
  private Permission borrowed;

  @BeforeEach
  void grantBoth() {
    Demand demand =
        submit(
            request(4)
                .setRetries(1)
                .setPlacement(Placement.ANYWHERE)
                .addServices(Service.newBuilder().setName("web")));
    own = permission(demand, site, 2);
    borrowed = permission(demand, lenderSite, 2);
    grant(own, borrowed);
    assertThat(site.expect(RedeemPermission.class).getFirstMachine()).isZero();
    assertThat(lenderSite.expect(RedeemPermission.class).getFirstMachine()).isEqualTo(2);
  }

  private static List<Machine> machines(String... names) {
    return List.of(names).stream()
        .map(name -> Machine.newBuilder().setHostName(name).setAlias("node").build())
        .toList();
  }

  private void boot(Probe at, Permission part, List<Machine> machines) {
    at.send(
        MANAGER,
        MachinesStarted.newBuilder()
            .setId(part.getId())
            .setJobId(DVE)
            .addAllMachines(machines)
            .build());
    settle();
  }

  private void work(Probe at, Permission part, List<Machine> machines) {
    at.send(
        MANAGER,
        LeaseReady.newBuilder()
            .setId(part.getId())
            .setJobId(DVE)
            .setAtMs(kit.nowMs())
            .addAllMachines(machines)
            .build());
    settle();
  }

  private void runBoth() {
    work(site, own, machines("a", "b"));
    work(lenderSite, borrowed, machines("c", "d"));
  }

  private void resizeAndSettle(int slots) {
    resize(slots);
    settle();
  }

  private DveNetwork lastNetworkAt(Probe at) {
    List<UpdateNetwork> updates = kit.sent(UpdateNetwork.class, MANAGER, at.address());
    return updates.get(updates.size() - 1).getNetwork();
  }

  private List<String> namesAt(Probe at) {
    return lastNetworkAt(at).getPartsList().stream()
        .flatMap(part -> part.getMachinesList().stream())
        .map(Machine::getHostName)
        .toList();
  }

  @Test
  void servicesWaitUntilEveryPartIsUpAndKnowsOfTheOthers() {
    boot(lenderSite, borrowed, machines("c", "d"));
    kit.restart(MANAGER);
    assertThat(lenderSite.drain(DeployServices.class)).isEmpty();

    boot(site, own, machines("a", "b"));

    for (Probe each : List.of(site, lenderSite)) {
      assertThat(namesAt(each)).containsExactly("a", "b", "c", "d");
      assertThat(each.drain(DeployServices.class)).hasSize(1);
    }
    assertThat(lastNetworkAt(site).getPartsList())
        .extracting(NetworkPart::getFirstMachine)
        .containsExactly(0, 2);
  }

  @Test
  void simulatedPartsAreDeployedAtOnceAndHaveNoNetwork() {
    boot(site, own, List.of());
    assertThat(site.drain(DeployServices.class)).hasSize(1);
    ready(own);
    ready(borrowed);

    assertThat(kit.events(MANAGER, NetworkChanged.class)).isEmpty();
    assertThat(site.drain(UpdateNetwork.class)).isEmpty();
  }

  @Test
  void aRealPartWaitsForASimulatedOneOnlyUntilThatWorks() {
    boot(lenderSite, borrowed, List.of());
    boot(site, own, machines("a", "b"));
    ready(borrowed);

    assertThat(site.drain(DeployServices.class)).hasSize(1);
  }

  @Test
  void aPartThatIsGivenUpIsNotWaitedFor() {
    boot(site, own, machines("a", "b"));
    resizeAndSettle(2);

    assertThat(site.drain(DeployServices.class)).hasSize(1);
  }

  @Test
  void theNetworkAndTheClientFollowAShrinkAndGrowth() {
    runBoth();
    resizeAndSettle(3);
    assertThat(namesAt(site)).containsExactly("a", "b", "c");
    assertThat(lastUpdate().getMachinesList()).isEqualTo(machines("a", "b", "c"));
    resizeAndSettle(2);
    assertThat(namesAt(site)).containsExactly("a", "b");

    resizeAndSettle(3);
    Permission growth = permission(gateway.expect(Demand.class), lenderSite, 1);
    grant(growth);
    assertThat(lenderSite.expect(RedeemPermission.class).getFirstMachine()).isEqualTo(2);
    boot(lenderSite, growth, machines("e"));

    assertThat(namesAt(site)).containsExactly("a", "b", "e");
    assertThat(lenderSite.drain(DeployServices.class)).hasSize(1);
    assertThat(site.drain(UpdateNetwork.class))
        .extracting(update -> update.getNetwork().getVersion())
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void aPartWhoseWorkIsDoneLeavesTheNetwork() {
    runBoth();
    report(borrowed, Cause.FINISHED, 1000);
    settle();

    assertThat(namesAt(site)).containsExactly("a", "b");
  }

  @Test
  void aNewAttemptNumbersItsMachinesFromZero() {
    runBoth();
    report(own, Cause.SITE_FAILED, 1000);
    grant(permission(gateway.expect(Demand.class), site, 4));

    assertThat(site.expect(RedeemPermission.class).getFirstMachine()).isZero();
  }

  @Test
  void aSiteOfTheFirstReleaseIsSentNothingThatItWouldRefuse() {
    boot(site, own, machines("a", "b"));
    boot(lenderSite, borrowed, List.of(Machine.newBuilder().setHostName("old").build()));

    assertThat(lenderSite.drain(UpdateNetwork.class)).isEmpty();
    assertThat(lenderSite.drain(DeployServices.class)).hasSize(1);
  }
}
