package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.intergrid.cluster.tls.Authority;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.client.JobClient;
import org.intergrid.server.http.Json;
import org.intergrid.testing.Await;
import org.intergrid.text.ShellWords;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Two deployments and an agent, each a process of its own, with no authority or folder in common.
 */
@Tag("slow")
class CrossingToAgentIT {
  private static final String API = "/api/v1";
  private static final double PRICE = 360;

  @TempDir Path folder;

  /** One deployment, of one grid. */
  private final class Side implements AutoCloseable {
    final String grid;
    final Authority authority;
    final ServeProcess server;
    final ApiClient admin;

    Side(String grid, String sites) throws Exception {
      this.grid = grid;
      authority = Authority.create(folder.resolve(grid + "-ca"));
      Path scenario =
          Files.writeString(
              folder.resolve(grid + ".yaml"), "grids: [{name: %s%s}]".formatted(grid, sites));
      Path node =
          authority.issue(
              new Identity("node", CertificateRole.NODE), List.of("127.0.0.1"), Duration.ofDays(1));
      server = new ServeProcess(scenario, folder.resolve(grid), "--certs", node.toString());
      admin = as("root", CertificateRole.ADMIN);
    }

    Path issue(String name, CertificateRole role) {
      return authority.issue(new Identity(name, role), List.of(), Duration.ofDays(1));
    }

    ApiClient as(String name, CertificateRole role) throws IOException {
      return new ApiClient(server.urls(), null, new Credentials(issue(name, role)).sslContext());
    }

    void peerWith(Side other) throws IOException {
      ObjectNode peer =
          Json.object().put("certs", other.issue(grid, CertificateRole.PEER).toString());
      peer.putArray("urls").add(other.server.urls().get(0).toString());
      peer.putArray("grids").add(other.grid);
      admin.call("PUT", API + "/peers/" + other.grid, peer, Map.of());
      admin.call("PUT", API + "/contracts/east/west", Json.object().put("price", PRICE), Map.of());
    }

    JsonNode settledAccount() throws Exception {
      Await.until(
          grid + " has settled the loan",
          () -> admin.get(API + "/accounts").at("/items/0/slot_seconds").asDouble(0) > 0);
      List<JsonNode> accounts = admin.list(API + "/accounts");
      assertThat(accounts).hasSize(1);
      return accounts.get(0);
    }

    @Override
    public void close() {
      server.close();
    }
  }

  @Test
  void aJobCrossesRunsOnceAndIsInBothAccountsThoughTheAgentIsKilled() throws Exception {
    GatedJob job = new GatedJob(folder.resolve("job"));
    try (Side east = new Side("east", "");
        Side west =
            new Side(
                "west",
                ", sites: [{name: s, slots: 2, driver: {policy: agent, silent-after: 5s}}]")) {
      east.peerWith(west);
      west.peerWith(east);
      String agent =
          "intergrid agent --data agent --driver process --server %s --certs %s"
              .formatted(
                  west.server.urls().get(0),
                  ShellWords.quote(
                      List.of(west.issue("s@west", CertificateRole.PROVIDER).toString())));
      JobClient ann = new JobClient(east.as("ann", CertificateRole.USER));

      String id;
      try (ShellCommand first = ShellCommand.start(folder, agent, "Connected")) {
        id = ann.submit(job.jdl);
        job.awaitStart();
        first.kill();
      }
      job.letItFinish();
      Await.until(
          "the agent is missed",
          () -> west.admin.get(API + "/agents/west/s").path("state").asString().equals("silent"));
      assertThat(ann.status(id).get(0).hasEnded()).isFalse();

      try (ShellCommand second = ShellCommand.start(folder, agent, "Connected")) {
        assertThat(job.assertRanOnce(ann, id).site()).as(second.output()).isEqualTo("west/s");
      }

      JsonNode borrowed = east.settledAccount();
      assertThat(west.settledAccount()).isEqualTo(borrowed);
      assertThat(borrowed.path("borrower").asString()).isEqualTo("east");
      assertThat(borrowed.path("lender").asString()).isEqualTo("west");
      assertThat(borrowed.path("amount").asDouble())
          .isCloseTo(borrowed.path("slot_seconds").asDouble() * PRICE / 3600, within(1e-3));
      for (Side side : List.of(east, west)) {
        JsonNode audit = side.admin.get(API + "/audit");
        assertThat(audit.path("checked_until").isString()).as("%s", audit).isTrue();
        assertThat(audit.path("violations").asInt()).as("%s: %s", side.grid, audit).isZero();
      }
    }
  }
}
