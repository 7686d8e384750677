package org.intergrid.server.peering;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.agent.AgentOptions;
import org.intergrid.server.agent.ProviderLimits;
import org.intergrid.server.agent.SiteAgent;
import org.intergrid.server.http.Json;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A DVE that starts at home, and grows to a site behind an agent of another deployment. */
@EnabledOnOs(OS.LINUX)
@Timeout(200)
@Tag("slow")
class PeerMachinesTest {
  @TempDir Path folder;

  private static void introduce(TestDeployment to, TestDeployment other, String grid) {
    to.addPeer(other, grid);
    to.admin().put("/api/v1/contracts/east/west", "{}").expect(200);
  }

  private SiteAgent agentOf(TestDeployment west) throws Exception {
    PolicySpec driver =
        PolicySpec.newBuilder()
            .setName("process")
            .putParameters("slots", "2")
            .putParameters("address", "west.example.org")
            .build();
    return new SiteAgent(
        new AgentOptions("west/s", folder.resolve("agent"), driver, folder, ProviderLimits.NONE),
        west.apiClient("s@west", CertificateRole.PROVIDER),
        line -> {});
  }

  @Test
  void bothPartsLearnOfEachOtherAndTheBorrowedOneOfAShrink() throws Exception {
    String script =
        """
        until grep -q node-1 "$INTERGRID_MACHINES_FILE"; do sleep 0.05; done
        cp "$INTERGRID_MACHINES_FILE" "$0/$INTERGRID_NODE"
        until [ -f "$0/shrunk" ]; do
          [ "$(cat "$INTERGRID_SLOTS_FILE")" = "$INTERGRID_SLOTS" ] || : >"$0/shrunk"
          sleep 0.05
        done
        """;
    ObjectNode request = Json.object().put("slots", 1).put("placement", "anywhere");
    ObjectNode service = request.put("duration", "10m").putArray("services").addObject();
    service.put("name", "job").put("awaited", true);
    service.set("command", Json.strings(List.of("sh", "-c", script, folder.toString())));
    String site = "grids: [{name: %s, sites: [{name: s, slots: %d, driver: %s}]}]";
    try (var east =
            TestDeployment.start(folder.resolve("e"), site.formatted("east", 1, "process"));
        var west = TestDeployment.start(folder.resolve("w"), site.formatted("west", 2, "agent"));
        SiteAgent agent = agentOf(west)) {
      new Thread(agent::run).start();
      west.admin().awaitState("/api/v1/agents/west/s", "connected");
      introduce(east, west, "west");
      introduce(west, east, "east");
      CheckedClient user = east.as("alice", CertificateRole.USER);

      String dve = user.dve(request.toString(), "running");
      user.post(dve + "/resize", "{\"slots\": 3}").expect(202);
      JsonNode machines = user.await(dve, json -> json.path("slots").asInt() == 3).path("machines");
      user.post(dve + "/resize", "{\"slots\": 2}").expect(202);

      assertThat(user.awaitState(dve, "ended").path("exit_code").asInt(-1)).isZero();
      assertThat(machines).hasSize(2);
      for (JsonNode machine : machines) {
        assertThat(Files.readAllLines(folder.resolve(machine.path("alias").asString())))
            .map(line -> line.split(" ")[2])
            .containsExactlyInAnyOrder("127.0.0.1", "west.example.org");
      }
    }
  }
}
