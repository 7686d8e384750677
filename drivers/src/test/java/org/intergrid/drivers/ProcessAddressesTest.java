package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.drivers.Site.job;
import static org.intergrid.testing.Await.until;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.intergrid.drivers.network.HostAddress;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.DveNetwork;
import org.intergrid.protocol.wire.KnownLease;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.NetworkPart;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.intergrid.protocol.wire.UpdateMachines;
import org.intergrid.testing.Loopback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the process driver tells services of their lease and their DVE, and tells the holder. */
@EnabledOnOs(OS.LINUX)
class ProcessAddressesTest {
  @TempDir Path root;

  private static DveNetwork network(int version, String other) {
    Machine.Builder machine = Machine.newBuilder().setHostName(other).setAddress(other + ".test");
    return DveNetwork.newBuilder()
        .setVersion(version)
        .addParts(NetworkPart.newBuilder().setId("other").addMachines(machine))
        .build();
  }

  private static UpdateMachines update(int slots, long endMs, DveNetwork network) {
    return UpdateMachines.newBuilder()
        .setId("a")
        .setSlots(slots)
        .setEndMs(endMs)
        .setNetwork(network)
        .build();
  }

  @Test
  void aRunningServiceSeesTheNewestOfUpdatesThatComeOutOfOrderAcrossARestart() throws Exception {
    String script =
        """
        echo "$INTERGRID_NODE $INTERGRID_SLOTS"; head -n 1 "$INTERGRID_MACHINES_FILE"; : >"$0/begun"
        until [ -f "$0/go" ] && grep -q new "$INTERGRID_MACHINES_FILE"; do sleep 0.05; done
        cat "$INTERGRID_SLOTS_FILE"; head -n 1 "$INTERGRID_MACHINES_FILE"
        """;
    try (Site site = new Site(root, "process", Map.of("report-period", "100ms"))) {
      site.send(Site.lease("a").setSlots(4).setFirstMachine(1).build());
      site.expect(MachinesStarted.class);
      site.send(
          DeployServices.newBuilder()
              .setId("a")
              .setNetwork(network(1, "old"))
              .addServices(
                  job("sh", "-c", script, root.toString())
                      .setSandbox(Sandbox.newBuilder().setStdout("out")))
              .build());
      until("the service runs", () -> root.resolve("begun").toFile().exists());
      site.send(update(2, 9_000_000, network(3, "new")));
      until("it is noted", () -> site.expect(DriverReport.class).getLeases(0).getSlots() == 2);
      site.restart();
      site.send(update(3, 8_000_000, network(2, "stale")));
      site.send(Site.lease("a").build());
      site.expect(MachinesStarted.class);

      assertThat(site.expect(DriverReport.class).getLeasesList())
          .containsExactly(
              KnownLease.newBuilder()
                  .setId("a")
                  .setSlots(2)
                  .setEndMs(9_000_000)
                  .setNetworkVersion(3)
                  .build());
      root.resolve("go").toFile().createNewFile();
      assertThat(site.output(site.expect(ServiceExited.class)).get("out").lines())
          .containsExactly("node-1 4", "node-0 old old.test", "2", "node-0 new new.test");
    }
  }

  @Test
  void aServiceIsSaidToBeAtTheProvidersAddress() throws Exception {
    int port = Loopback.freePort();
    try (Site site = new Site(root, "process", Map.of("address", "desk.example.org"))) {
      assertThat(site.start("a").getMachines(0).getAddress()).isEqualTo("desk.example.org");
      site.deploy("a", job("true").setPort(port));

      assertThat(site.expect(ServicesDeployed.class).getMachines(0).getEndpointsMap())
          .containsEntry("job", "desk.example.org:" + port);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0.0.0.0, '', address: needs the host name",
    "host:80, '', address: needs the host name",
    "192.0.2.300, '', address: needs the host name",
    "'', 0.0.0.0, listen: needs an address too",
    "host, eth0, listen: needs an IPv4 address"
  })
  void aBadAddressIsNamed(String address, String listen, String problem) {
    Map<String, String> given =
        Map.of("repository", "images", "address", address, "listen", listen);
    PolicySpec spec = PolicySpec.newBuilder().setName("qemu").putAllParameters(given).build();

    assertThatThrownBy(() -> Drivers.check(spec)).hasMessageStartingWith(problem);
  }

  @Test
  void portsAreOpenedOnlyWhereTheProviderSays() throws IOException {
    assertThat(HostAddress.NONE.bound().getHostAddress()).isEqualTo("127.0.0.1");
    assertThat(new HostAddress("outside.example.org", "127.0.0.2").bound().getHostAddress())
        .isEqualTo("127.0.0.2");
  }
}
