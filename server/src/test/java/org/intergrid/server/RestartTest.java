package org.intergrid.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.server.CheckedClient.column;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.intergrid.protocol.BadInput;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What a deployment keeps, and what it takes from its scenario, when it starts again. */
@Timeout(300)
@Tag("slow")
class RestartTest {
  private static final String API = "/api/v1";

  @TempDir Path folder;

  @Test
  void editsToTheScenarioTakeEffectAndChangesThroughTheApiStay() {
    String before =
        """
        grids:
          - {name: a, sites: [{name: kept, slots: 1}, {name: edited, slots: 2}, {name: dropped, slots: 3}]}
          - {name: b, sites: [{name: removed, slots: 4}]}
          - {name: c}
        peering: [{between: [a, b]}, {borrower: c, lender: a}]
        """;
    try (TestDeployment deployment = TestDeployment.start(folder, before)) {
      CheckedClient admin = deployment.admin();
      admin.put(API + "/sites/a/kept", "{\"slots\": 10}").expect(200);
      admin.put(API + "/sites/c/added", "{\"slots\": 5}").expect(201);
      admin.delete(API + "/sites/b/removed").expect(204);
      admin.delete(API + "/contracts/a/b").expect(204);
    }
    String after =
        before
            .replace("slots: 2}, {name: dropped, slots: 3}", "slots: 20}")
            .replace("{borrower: c, lender: a}", "{borrower: c, lender: b}");
    try (TestDeployment deployment = TestDeployment.start(folder, after)) {
      CheckedClient admin = deployment.admin();
      JsonNode sites = admin.await(API + "/sites", page -> page.path("items").size() == 3);
      assertThat(column(sites, "name")).containsExactly("a/edited", "a/kept", "c/added");
      assertThat(column(sites, "slots")).containsExactly("20", "10", "5");
      JsonNode contracts = admin.await(API + "/contracts", page -> page.path("items").size() == 2);
      assertThat(column(contracts, "borrower")).containsExactly("b", "c");
      assertThat(column(contracts, "lender")).containsExactly("a", "b");
    }
    assertThatThrownBy(() -> TestDeployment.start(folder, "grids: [{name: a}, {name: b}]"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("grids that the scenario lacks (c)");
  }

  @Test
  void aScenarioThatChangesASitesNodesIsRefused() {
    String scenario = "grids: [{name: a, sites: [{name: s, %s}]}]";
    TestDeployment.start(folder, scenario.formatted("slots: 4")).close();

    assertThatThrownBy(
            () ->
                TestDeployment.start(folder, scenario.formatted("nodes: {names: n, cores: 8}"))
                    .close())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("other nodes than they began with (a/s)");
    TestDeployment.start(folder, scenario.formatted("slots: 8")).close();
  }

  @Test
  void aSpeedRunsTheScriptOnceOnAClockThatNeverGoesBack() {
    String scenario =
        """
        grids:
          - {name: a, sites: [{name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%}}]}
        script:
          - {at: 0s, request: {name: early, grid: a, slots: 1, duration: 5m}}
          - {at: 1m, request: {name: booked, grid: a, slots: 1, duration: 1m, start-at: 30m}}
          - {at: 10m, request: {name: lasting, grid: a, slots: 1, duration: 20d}}
        """;
    JsonNode dves;
    Instant stopped;
    try (TestDeployment deployment = TestDeployment.start(folder, scenario, 600.0, 1000)) {
      CheckedClient admin = deployment.admin();
      admin.await(API + "/dves?state=running", page -> column(page, "id").contains("lasting"));
      JsonNode booked = admin.awaitState(API + "/dves/booked", "ended");
      JsonNode early = admin.awaitState(API + "/dves/early", "ended");
      assertThat(Duration.between(time(early, "start"), time(early, "end"))).hasMinutes(5);
      assertThat(Duration.between(time(early, "submit"), time(booked, "submit")))
          .isLessThanOrEqualTo(Duration.ofMinutes(1));
      assertThat(Duration.between(time(booked, "submit"), time(booked, "start")))
          .isGreaterThan(Duration.ofMinutes(20));
      dves = admin.get(API + "/dves").json();
      stopped = time(admin.get(API + "/cluster").json(), "now");
    }
    try (TestDeployment deployment = TestDeployment.start(folder, scenario, 2.0, 1000)) {
      CheckedClient admin = deployment.admin();
      assertThat(time(admin.get(API + "/cluster").json(), "now")).isAfter(stopped);
      assertThat(admin.get(API + "/dves").json()).isEqualTo(dves);
      String peer = "{\"urls\": [\"https://127.0.0.1:1\"], \"certs\": \"x\", \"grids\": [\"z\"]}";
      assertThat(admin.put(API + "/peers/z", peer).refusal(409)).contains("--speed");
    }
  }

  private static Instant time(JsonNode json, String field) {
    return Instant.parse(json.path(field).asString());
  }
}
