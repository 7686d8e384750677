package org.intergrid.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.CheckedClient.column;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.client.Dve;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Timeout(300)
class DveRoutesTest {
  private static final String DVES = "/api/v1/dves";
  private static final String KEY = "Idempotency-Key";

  @TempDir static Path folder;
  private static TestDeployment deployment;
  private static CheckedClient admin;
  private static CheckedClient alice;

  @BeforeAll
  static void start() {
    deployment =
        TestDeployment.start(
            folder,
            """
            grids:
              - {name: north, sites: [{name: s, slots: 40, provisioning: {policy: fixed-share, share: 100%}}]}
              - {name: "süd 100%", sites: [{name: s, slots: 64}]}
              - {name: own, sites: [{name: s, slots: 2}]}
              - {name: borrower}
              - {name: former, sites: [{name: s, slots: 1}]}
            peering: [{borrower: north, lender: "süd 100%", price: 2}, {borrower: borrower, lender: own}]
            script: [{at: 0s, request: {name: scripted, grid: north, slots: 1, duration: 1h}}]
            """);
    admin = deployment.admin();
    alice = deployment.as("alice", CertificateRole.USER);
  }

  @AfterAll
  static void stop() {
    deployment.close();
    CheckedClient.assertEveryRouteAnswered("dves", "events");
  }

  @Test
  void checkpointsLengthenARun() {
    String body = "{\"slots\": 1, \"duration\": \"200ms\", \"checkpoint\": %s}";
    JsonNode ended =
        alice.awaitState(
            alice.dve(body.formatted("{\"every\": \"100ms\", \"overhead\": 1}"), "ended"), "ended");
    Instant start = Instant.parse(ended.path("start").asString());
    assertThat(Instant.parse(ended.path("end").asString()))
        .isAfterOrEqualTo(start.plusMillis(1200));
    assertThat(alice.post(DVES, body.formatted("{\"overhead\": 1}")).refusal(400))
        .contains("every");
  }

  @Test
  void aDveBorrowsGrowsIsExtendedAndIsDestroyed() {
    String dve = alice.dve("{\"slots\": 50, \"duration\": \"1h\", \"max_wait\": 600}", "running");
    assertThat(alice.get(dve).json().path("via").toString()).isEqualTo("[\"north>süd 100%\"]");

    alice.post(dve + "/resize", "{\"slots\": 52}").expect(202);
    alice.await(dve, json -> json.path("slots").asInt() == 52);
    alice.post(dve + "/extend", "{\"by\": \"10m\"}", KEY, "once").expect(202);
    alice.post(dve + "/extend", "{\"by\": \"10m\"}", KEY, "once").expect(202);
    alice.post(dve + "/extend", "{\"by\": 1}").expect(202);
    assertThat(alice.post(dve + "/extend", "{\"by\": \"5m\"}", KEY, "once").refusal(422))
        .contains(KEY);
    alice.post(dve + "/resize", "{\"slots\": 51}", KEY, "once").expect(422);
    JsonNode longer = alice.await(dve, json -> json.path("duration").asInt() % 2 == 1);
    assertThat(longer.path("duration").asInt()).isEqualTo(3600 + 600 + 1);

    alice.delete(dve).expect(200);
    JsonNode ended = alice.awaitState(dve, "ended");
    assertThat(ended.path("outcome").asString()).isEqualTo("cancelled");
    assertThat(ended.path("cost").asDouble()).isPositive();
    assertThat(alice.delete(dve).expect(200)).isEqualTo(ended);
    assertThat(alice.post(dve + "/resize", "{\"slots\": 1}").refusal(409)).contains("ended");
  }

  @Test
  void aWaitingDveSaysWhyItsChangeWasRefusedAndTakesOneThatCanBeHad() {
    String request = "{\"grid\": \"former\", \"slots\": 1, \"duration\": \"1h\"}";
    String first = alice.dve(request, "running");
    String waiting = alice.dve(request, "acquiring");

    alice.post(waiting + "/resize", "{\"slots\": 2}").expect(202);
    JsonNode refused =
        alice.await(
            waiting,
            json ->
                json.path("note").asString("").contains("more slots")
                    && json.path("slots_requested").asInt() == 1);
    assertThat(refused.path("state").asString()).isEqualTo("acquiring");

    alice.post(waiting + "/extend", "{\"by\": \"10m\"}").expect(202);
    alice.delete(first).expect(200);
    alice.awaitState(waiting, "running");
    alice.await(waiting, json -> json.path("duration").asInt() == 4200);
    alice.delete(waiting).expect(200);
    alice.awaitState(waiting, "ended");
  }

  @Test
  void oneKeyMakesOneDveEvenFromManyThreadsAndAfterItsEnd() {
    String request = "{\"slots\": 1, \"duration\": \"200ms\", \"name\": \"once\"}";
    List<String> ids =
        IntStream.range(0, 12)
            .parallel()
            .mapToObj(i -> alice.post(DVES, request, KEY, "k").expect(201).path("id").asString())
            .distinct()
            .toList();
    assertThat(ids).hasSize(1);
    JsonNode ended = alice.awaitState(DVES + "/" + ids.get(0), "ended");

    String reordered = "{\"name\":\"once\",\"duration\":\"200ms\",\"slots\":1}";
    assertThat(alice.post(DVES, reordered, KEY, "k").expect(201)).isEqualTo(ended);
    assertThat(column(alice.get(DVES).json(), "name")).containsOnlyOnce("once");
    assertThat(alice.post(DVES, request.replace("1,", "2,"), KEY, "k").refusal(422)).contains(KEY);
    assertThat(admin.post(DVES, request, KEY, "k").expect(201).path("id").asString()).isNotIn(ids);
  }

  @Test
  void usersSeeAndChangeOnlyTheirOwn() {
    CheckedClient bob = deployment.as("bob", CertificateRole.USER);
    String request = "{\"slots\": 1, \"duration\": \"unlimited\"}";
    try (Stream<JsonNode> events = bob.events("/api/v1/events")) {
      String hers = alice.dve(request, "running");
      bob.get(hers).expect(404);
      bob.delete(hers).expect(404);
      bob.post(hers + "/resize", "{\"slots\": 2}").expect(404);
      bob.post(hers + "/extend", "{\"by\": 60}").expect(404);
      bob.get(DVES + "?user=alice").expect(403);
      bob.post(DVES, "{\"slots\": 1, \"duration\": 1, \"user\": \"alice\"}").expect(403);
      assertThat(column(bob.get(DVES).json(), "id")).isEmpty();
      assertThat(column(bob.get("/api/v1/permissions").json(), "id")).isEmpty();
      assertThat(admin.get(hers).json().path("state").asString()).isEqualTo("running");
      assertThat(alice.post(hers + "/extend", "{\"by\": 60}").refusal(409)).contains("no end");

      String his = bob.dve(request, "running");
      assertThat(events.limit(3).map(event -> event.at("/event/update")))
          .allMatch(update -> his.endsWith(update.path("id").asString()))
          .extracting(update -> update.path("phase").asString())
          .containsExactly("acquiring", "starting", "running");
    }
  }

  @Test
  void pagesGoFromNewestToOldestWithNoGapWhileMoreArrive() {
    CheckedClient carol = deployment.as("carol", CertificateRole.USER);
    String request = "{\"slots\": 9999, \"duration\": 1, \"grid\": \"%s\", \"name\": \"%d\"}";
    for (int i = 0; i < 7; i++) {
      carol.dve(request.formatted(i % 2 == 0 ? "north" : "süd 100%", i), "ended");
    }
    List<String> names = new ArrayList<>();
    String after = "";
    while (after != null) {
      JsonNode page = carol.get(DVES + "?limit=3&after=" + after).expect(200);
      names.addAll(column(page, "name"));
      after = page.path("next").stringValue();
      carol.dve(request.formatted("north", 99), "ended");
    }
    assertThat(names).containsExactly("6", "5", "4", "3", "2", "1", "0");
    assertThat(column(carol.get(DVES + "?grid=s%C3%BCd%20100%25&state=ended").json(), "name"))
        .containsExactly("5", "3", "1");
    assertThat(column(carol.get(DVES + "?state=running").json(), "name")).isEmpty();
    carol.get(DVES + "?limit=0").expect(400);
    carol.dve(request.replace("%d", "%s").formatted("north", "Größe"), "ended");
    assertThat(column(carol.get(DVES + "?search=R%C3%96").json(), "name")).containsExactly("Größe");
    JsonNode found = admin.get(DVES + "?search=AROL&limit=2").json();
    assertThat(column(found, "user")).containsExactly("carol", "carol");
    assertThat(found.path("next").isString()).isTrue();
    assertThat(column(alice.get(DVES + "?search=carol").json(), "id")).isEmpty();
    String id = column(found, "id").get(1);
    assertThat(column(carol.get(DVES + "?search=" + id.substring(8)).json(), "id"))
        .containsExactly(id);
    carol.get(DVES + "?after=***").expect(400);
    carol.get(DVES + "?state=gone").expect(400);
  }

  @Test
  void anAdvanceReservationTakesATimeOrADuration() {
    String at = Instant.now().plusSeconds(3600).toString();
    for (String start : List.of(at, at.replace("Z", "+0000"), "1h")) {
      String dve =
          admin.dve(
              "{\"slots\": 3, \"duration\": 60, \"start_at\": \"" + start + "\"}", "starting");
      JsonNode permission =
          admin
              .get("/api/v1/permissions")
              .json()
              .path("items")
              .valueStream()
              .filter(each -> dve.endsWith(each.path("dve").asString()))
              .findFirst()
              .orElseThrow();
      assertThat(permission.path("via").asString())
          .startsWith(permission.path("grid").asString("?"));
      assertThat(Instant.parse(permission.path("from").asString()))
          .isBetween(Instant.parse(at).minusSeconds(120), Instant.parse(at).plusSeconds(120));
      JsonNode waiting = admin.get(dve).json();
      assertThat(waiting.path("note").asString()).contains("waits for their time");
      assertThat(plannedStart(waiting))
          .isAfterOrEqualTo(Instant.parse(permission.path("from").asString()));
    }
  }

  @Test
  void bodiesAsPeopleSaveThemAreRead() {
    String name = "😀 \u2028 é: #x \"q\" \\\\ null";
    String request =
        "\uFEFF{\r\n\t\"slots\": \"2\",\r\n\t\"duration\": \"120 min\", \"max-wait\": null, \"name\": \"%s\",\r\n"
            + "\t\"services\": [{\"name\": \"a\", \"deploy_time\": 0, \"environment\": {\"A_B\": \"%1$s\"}}]}\r\n";
    try (Stream<JsonNode> events = admin.events("/api/v1/events?types=dve-submitted&grid=north")) {
      JsonNode dve = admin.post(DVES, request.formatted(name.replace("\"", "\\\""))).expect(201);
      assertThat(dve.path("duration").asInt()).isEqualTo(7200);
      assertThat(events.findFirst().orElseThrow().at("/event/dve/spec/services/0/environment/A_B"))
          .isEqualTo(dve.path("name"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"own", "borrower"})
  void aWaitingDveSaysWhyAndItsPlannedStartFollowsItsBooking(String grid) {
    String request = "{\"grid\": \"" + grid + "\", \"slots\": 2, \"duration\": \"%s\"}";
    String first = alice.dve(request.formatted("1h"), "running");
    String second = alice.dve(request.formatted("2h"), "acquiring");
    Instant secondAt =
        plannedStart(alice.await(second, json -> json.path("planned_start").isString()));
    String third = alice.dve(request.formatted("1h"), "acquiring");
    JsonNode waiting = alice.await(third, json -> json.path("planned_start").isString());

    assertThat(waiting.path("note").asString()).contains("come free at own/s");
    assertThat(Duration.between(secondAt, plannedStart(waiting)).toMinutes()).isEqualTo(120);

    alice.delete(second).expect(200);
    alice.await(
        DVES + "?state=acquiring&grid=" + grid,
        page -> secondAt.equals(plannedStart(page.at("/items/0"))));
    alice.delete(first).expect(200);
    JsonNode running = alice.awaitState(third, "running");
    assertThat(running.path("planned_start").isNull()).isTrue();
    assertThat(running.path("note").asString()).isEmpty();
    alice.delete(third).expect(200);
    alice.awaitState(third, "ended");
  }

  private static Instant plannedStart(JsonNode dve) {
    return new Dve(dve).plannedStart().orElse(null);
  }

  @Test
  void aRefusalAfterAContractHasEndedSaysSo() {
    String contract = "/api/v1/contracts/former/own";
    admin.put(contract, "{}").expect(200);
    admin.delete(contract).expect(204);

    String refused = alice.dve("{\"grid\": \"former\", \"slots\": 2, \"duration\": 1}", "ended");

    assertThat(alice.get(refused).json().path("reason").asString())
        .endsWith("the contract with own has ended");
  }

  @Test
  void theScriptIsNotRunWithoutASpeed() {
    admin.get(DVES + "/scripted").expect(404);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                     | slots
          {"slots": 1,                                           | not JSON at line 1
          {"slots": 1, "duration": 1} x                          | not JSON
          [1]                                                    | must be a JSON object
          {"slots": 1, "slots": 2}                               | Duplicate
          {"slots": 0, "duration": 1}                            | slots
          {"slots": 1e30, "duration": 1}                         | slots
          {"slots": 1}                                           | duration
          {"slots": 1, "duration": "-5s"}                        | duration
          {"slots": 1, "duration": 1, "max_wiat": 1}             | max-wait
          {"slots": 1, "duration": 1, "max_wait": 1, "max-wait": 2} | twice
          {"slots": 1, "duration": 1, "grid": "west"}            | no grid here is named 'west'
          {"slots": 1, "duration": 1, "name": ["a"]}             | name: must be text
          {"slots": 1, "duration": 1, "name": "a\\nb"}           | one line
          {"slots": 1, "duration": 1, "deadline": "2030-01-01"}  | with its zone
          {"slots": 1, "tasks": [{"count": 500000, "duration": 1}]} | too many
          """)
  void aBadRequestNamesItsCause(String body, String cause) {
    assertThat(alice.post(DVES, body).refusal(400)).contains(cause);
  }
}
