package org.intergrid.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Sites with nodes in a live deployment. */
@Timeout(300)
@Tag("slow")
class LiveNodesTest {
  private static final String SCENARIO =
      """
      grids:
        - name: a
          sites:
            - name: s
              nodes: [{names: "n[1-2]", cores: 4}]
              provisioning: {policy: fixed-share, share: 50%}
        - name: b
          sites:
            - name: t
              nodes: [{names: gpu, cores: 4, gpus: 1}]
              slurm: {partitions: [{name: p, max-time: 2h}]}
      peering: [{between: [a, b]}]
      """;
  private static final String ON_GPU =
      "{\"grid\": \"a\", \"slots\": 1, \"duration\": \"%s\", \"needs\": {\"gpus_per_node\": 1}}";
  private static final String AT_HOME = "{\"grid\": \"a\", \"slots\": %d, \"duration\": \"1h\"}";

  @TempDir Path folder;

  @Test
  void leasesKeepToNodesAndPartitionsAcrossARestart() {
    String holder;
    try (TestDeployment deployment = TestDeployment.start(folder, SCENARIO)) {
      CheckedClient admin = deployment.admin();
      holder = admin.dve(ON_GPU.formatted("1h"), "running");
      assertThat(admin.get(holder).json().path("via").toString()).isEqualTo("[\"a>b\"]");
      assertThat(outcome(admin, ON_GPU.formatted("3h"))).isEqualTo("rejected");
    }
    try (TestDeployment deployment = TestDeployment.start(folder, SCENARIO)) {
      CheckedClient admin = deployment.admin();
      // Three cores are free beside the GPU, so only the node's own plan can keep this one waiting.
      String next = admin.dve(ON_GPU.formatted("1h"), "acquiring");
      assertThat(outcome(admin, AT_HOME.formatted(5))).isEqualTo("rejected");
      admin.dve(AT_HOME.formatted(4), "running");
      admin.delete(holder).expect(200);
      JsonNode ended = admin.awaitState(holder, "ended");
      assertThat(Instant.parse(admin.awaitState(next, "running").path("start").asString()))
          .isAfterOrEqualTo(Instant.parse(ended.path("end").asString()));
    }
  }

  private static String outcome(CheckedClient client, String request) {
    return client.get(client.dve(request, "ended")).json().path("outcome").asString();
  }
}
