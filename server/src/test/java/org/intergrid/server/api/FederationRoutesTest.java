package org.intergrid.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.CheckedClient.column;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sites, assertions and contracts, changed while the federation runs. */
@Timeout(300)
class FederationRoutesTest {
  private static final String API = "/api/v1";

  @TempDir static Path folder;
  private static TestDeployment deployment;
  private static CheckedClient admin;

  @BeforeAll
  static void start() {
    deployment =
        TestDeployment.start(
            folder,
            """
            grids:
              - {name: empty}
              - {name: bare, sites: [{name: s, slots: 8, boot-time: 1s, provisioning: none}]}
              - {name: plain, sites: [{name: s, slots: 8, provisioning: none}]}
              - {name: poor}
              - {name: rich, sites: [{name: s, slots: 20, provisioning: {policy: fixed-share, share: 100%}}]}
              - name: "R&D <x"
                sites: [{name: s, slots: 6, slot-type: {cores: 2, memory: 4GB, architecture: amd64}}]
            """);
    admin = deployment.admin();
  }

  @AfterAll
  static void stop() {
    deployment.close();
    CheckedClient.assertEveryRouteAnswered("sites", "assertions", "gateways", "contracts");
  }

  private static String request(String grid, int slots) {
    return "{\"grid\": \"%s\", \"slots\": %d, \"duration\": \"1h\"}".formatted(grid, slots);
  }

  @Test
  void aSiteIsAddedUsedRemovedAndAddedAgain() {
    CheckedClient provider = deployment.as("empty", CertificateRole.PROVIDER);
    String site = API + "/sites/empty/new%20100%25";
    admin.dve(request("empty", 2), "ended");

    provider.put(site, "{\"slots\": 3}").expect(201);
    provider.put(site, "{\"slots\": 5, \"boot_time\": \"10ms\"}").expect(200);
    String dve = admin.dve(request("empty", 5), "running");
    assertThat(provider.get(site).expect(200).path("leased_slots").asInt()).isEqualTo(5);
    assertThat(column(provider.get(API + "/permissions").json(), "site"))
        .containsExactly("empty/new 100%");

    provider.delete(site).expect(204);
    assertThat(admin.awaitState(dve, "ended").path("outcome").asString()).isNotEqualTo("completed");
    provider.get(site).expect(404);
    provider.delete(site).expect(404);
    assertThat(column(provider.get(API + "/sites?limit=2").json(), "name"))
        .containsExactly("R&D <x/s", "bare/s");
    assertThat(column(provider.get(API + "/inventory?grid=empty").json(), "site")).isEmpty();

    provider.put(site, "{\"slots\": 1}").expect(201);
    admin.delete(admin.dve(request("empty", 1), "running"));
  }

  @Test
  void whatIsReadCanBeSentBackAndChangesNothing() {
    String site = API + "/sites/poor/kept";
    String nodes = API + "/sites/poor/nodes";
    admin
        .put(
            site,
            "{\"slots\": 8, \"boot_time\": 0.25, \"provisioning\": {\"policy\": \"fixed-share\", \"share\": \"75%\"}}")
        .expect(201);
    admin.put(nodes, "{\"nodes\": [{\"names\": \"n\", \"cores\": 2}]}").expect(201);
    try {
      for (String path : List.of(site, nodes)) {
        JsonNode before = admin.get(path).json();
        String assertion = path.replace("/sites/", "/assertions/");
        JsonNode registration = admin.get(assertion).json().path("registration_id");
        assertThat(admin.put(path, before.toString()).expect(200)).isEqualTo(before);
        assertThat(admin.get(assertion).json().path("registration_id")).isEqualTo(registration);
      }
      ObjectNode edited = ((ObjectNode) admin.get(site).json()).put("slots", 16);
      assertThat(admin.put(site, edited.toString()).expect(200).path("boot_time").asDouble())
          .isEqualTo(0.25);
      assertThat(admin.get(API + "/assertions/poor/kept").json().path("free_slots").asInt())
          .isEqualTo(12);
      assertThat(admin.put(nodes, edited.toString()).refusal(400)).startsWith("name:");
      assertThat(admin.put(site, edited.put("preemption", true).toString()).refusal(400))
          .contains("all of the site's settings");
    } finally {
      admin.delete(site);
      admin.delete(nodes);
    }

    String contract = API + "/contracts/bare/empty";
    for (String terms :
        List.of(
            "",
            "{\"max_slots\": 3, \"max_debt\": 0.0001, \"price\": {\"min\": 0.01, \"max\": 2}}",
            "{\"max_debt\": 123456789.7}")) {
      admin.put(contract, terms).expect(200);
      JsonNode listed = admin.get(API + "/contracts?grid=bare").json().at("/items/0");
      assertThat(admin.put(contract, listed.toString()).expect(200)).isEqualTo(listed);
      assertThat(admin.put(API + "/contracts/bare/rich", listed.toString()).refusal(400))
          .startsWith("lender:");
    }
    admin.delete(contract).expect(204);
  }

  @Test
  void headOfAStreamEndsAndKeepsNoPlace() {
    CheckedClient user = deployment.as("streaming", CertificateRole.USER);
    // One caller may follow 16 streams at once.
    for (int i = 0; i < 17; i++) {
      assertThat(user.head("/api/v1/events").headers().firstValue("Content-Type"))
          .contains("text/event-stream");
    }
  }

  @Test
  void aSiteIsDrainedByItsProviderAndBroughtBack() {
    CheckedClient provider = deployment.as("poor", CertificateRole.PROVIDER);
    String site = API + "/sites/poor/leaving";
    provider.put(site + "/drain", "").expect(404);
    provider.put(API + "/sites/rich/s/drain", "").expect(403);
    provider.put(site, "{\"slots\": 4}").expect(201);
    String running = admin.dve(request("poor", 2), "running");

    JsonNode draining = provider.put(site + "/drain", "").expect(200);
    assertThat(draining.path("state").asString()).isEqualTo("draining");
    assertThat(draining.path("busy_until").isString()).isTrue();
    String waiting = admin.dve(request("poor", 1), "acquiring");
    admin.awaitState(running, "running");
    admin.delete(running).expect(200);
    provider.await(site, json -> json.path("state").asString().equals("drained"));
    admin.awaitState(waiting, "acquiring");

    assertThat(provider.delete(site + "/drain").expect(200).path("state").asString())
        .isEqualTo("active");
    admin.awaitState(waiting, "running");
    admin.delete(waiting).expect(200);
    admin.awaitState(waiting, "ended");
    provider.put(site + "/drain", "").expect(200);
    provider.delete(site).expect(204);
    assertThat(provider.put(site, "{\"slots\": 1}").expect(201).path("state").asString())
        .isEqualTo("active");
    provider.delete(site).expect(204);
  }

  @Test
  void aProviderIsKeptToItsSitesAndToSimulatedMachines() {
    CheckedClient provider = deployment.as("s@bare", CertificateRole.PROVIDER);
    provider.put(API + "/sites/bare/t", "{\"slots\": 1}").expect(403);
    provider.delete(API + "/sites/rich/s").expect(403);
    provider.delete(API + "/assertions/rich/s").expect(403);
    assertThat(
            admin
                .put(API + "/sites/bare/t", "{\"slots\": 1, \"driver\": \"process\"}")
                .refusal(403))
        .contains("operator");
    assertThat(
            admin
                .put(API + "/sites/bare/t", "{\"slots\": 1, \"workload\": {\"trace\": \"x\"}}")
                .refusal(400))
        .contains("scenario file");
    assertThat(admin.put(API + "/sites/bare/a.b", "{\"slots\": 1}").refusal(400))
        .contains("names may not");
    admin.put(API + "/sites/nowhere/t", "{\"slots\": 1}").expect(404);
  }

  @Test
  void anAssertionIsRegisteredRenewedAndWithdrawn() {
    CheckedClient provider = deployment.as("s@bare", CertificateRole.PROVIDER);
    String all = API + "/assertions";
    String own = all + "/bare/s";
    provider.get(own).expect(404);
    assertThat(provider.post(all, "{\"site\": \"bare/s\", \"slots\": 9}").refusal(400))
        .contains("only 8");
    assertThat(
            provider
                .post(all, "{\"site\": \"bare/s\", \"slots\": 2, \"until\": \"500ms\"}")
                .refusal(409))
        .contains("boot");

    JsonNode first =
        provider.post(all, "{\"site\": \"bare/s\", \"slots\": 2, \"until\": \"1d\"}").expect(201);
    provider.post(all, "{\"site\": \"bare/s\", \"slots\": 2}").expect(409);
    String dve = admin.dve(request("bare", 2), "running");
    JsonNode running = admin.get(dve).json();

    JsonNode renewed = provider.put(own, "{\"slots\": 6}").expect(200);
    assertThat(renewed.path("registration_id")).isNotEqualTo(first.path("registration_id"));
    assertThat(provider.get(own).expect(200).path("free_slots").asInt()).isEqualTo(4);
    JsonNode fewer = provider.put(own, "{\"slots\": 3, \"until\": \"1d\"}").expect(200);
    assertThat(fewer.path("free_slots").asInt()).isEqualTo(1);

    provider.delete(own).expect(204);
    assertThat(provider.get(API + "/sites/bare/s").json().path("leased_slots").asInt())
        .isEqualTo(2);
    assertThat(admin.get(dve).json()).isEqualTo(running);
    provider.get(own).expect(404);
    assertThat(admin.get(admin.dve(request("bare", 1), "ended")).json().path("outcome").asString())
        .isEqualTo("rejected");
  }

  @Test
  void aSiteAssertsSeveralWindowsAndARequestIsBookedIntoTheOneThatFits() {
    CheckedClient provider = deployment.as("s@plain", CertificateRole.PROVIDER);
    String terms =
        """
        {"site": "plain/s", "windows": [{"slots": 2, "until": "1h"},
          {"slots": 4, "from": "2h", "until": "6h"}, {"slots": %d, "from": "3h", "until": "5h"}]}""";
    assertThat(provider.post(API + "/assertions", terms.formatted(5)).refusal(400))
        .contains("add up to 9 slots");
    assertThat(
            provider.post(API + "/assertions", terms.formatted(3).replace("5h", "1h")).refusal(400))
        .startsWith("/windows/2/until");
    provider.post(API + "/assertions", "{\"site\": \"plain/s\"}").expect(400);

    JsonNode asserted = provider.post(API + "/assertions", terms.formatted(3)).expect(201);

    assertThat(asserted.path("windows").findValuesAsString("slots"))
        .containsExactly("2", "4", "7", "4");
    assertThat(asserted.path("capacity").asInt()).isEqualTo(7);
    admin.dve("{\"grid\": \"plain\", \"slots\": 6, \"duration\": \"1h\"}", "acquiring");
    JsonNode booked =
        provider.await(
            API + "/assertions/plain/s",
            json -> json.path("free").findValuesAsString("slots").contains("1"));
    assertThat(booked.path("free").findValuesAsString("slots"))
        .containsExactly("2", "0", "4", "1", "7", "4", "0");
  }

  @Test
  void aContractIsMadeBoundsItsLoansAndEnds() {
    String contract = API + "/contracts/poor/rich";
    String offer =
        "{\"borrower\": \"poor\", \"lender\": \"rich\", \"slots\": 10, \"duration\": 60}";
    assertThat(admin.post(API + "/offers", offer).expect(200).path("reason").asString())
        .contains("contract");

    JsonNode terms = admin.put(contract, "{\"max_slots\": \"50%\", \"price\": 1.5}").expect(200);
    assertThat(terms.path("max_slots").asInt()).isEqualTo(10);
    assertThat(admin.post(API + "/offers", offer).json().at("/quotes/0/price").asDouble())
        .isEqualTo(1.5);
    admin.dve(request("poor", 11), "ended");
    String loan = admin.dve(request("poor", 10), "running");
    assertThat(column(admin.get(API + "/contracts?grid=poor").json(), "slots_in_use"))
        .containsExactly("10");
    assertThat(column(admin.get(API + "/grids").json(), "free_slots")).endsWith("10");

    String waiting = admin.dve(request("poor", 1), "acquiring");
    JsonNode negotiation =
        admin
            .await(
                API + "/negotiations?grid=poor", page -> column(page, "state").contains("booking"))
            .at("/items/0");
    assertThat(waiting).endsWith(negotiation.path("dve").asString());
    assertThat(negotiation.at("/chosen/0/site").asString()).isEqualTo("rich/s");

    admin.delete(contract).expect(204);
    admin.delete(contract).expect(404);
    admin.awaitState(waiting, "ended");
    admin.awaitState(loan, "running");
    admin.put(API + "/contracts/poor/unknown", "").expect(404);
    admin.put(API + "/contracts/poor/poor", "").expect(400);
  }

  @Test
  void theInventoryIsAlsoGlue2() throws Exception {
    String xml = admin.get(API + "/inventory/glue2?grid=R%26D%20%3Cx").text();
    Document document =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)));
    var path = XPathFactory.newInstance().newXPath();
    assertThat(path.evaluate("/Domains/AdminDomain/Name", document)).isEqualTo("R&D <x");
    assertThat(path.evaluate("//ComputingShare/FreeSlots", document)).isEqualTo("6");
    assertThat(path.evaluate("//ExecutionEnvironment/MainMemorySize", document)).isEqualTo("4000");
    assertThat(path.evaluate("//ExecutionEnvironment/Platform", document)).isEqualTo("amd64");
    Glue2Test.validateFlat(admin.get(API + "/inventory/glue2?form=flat").text());
    assertThat(admin.get(API + "/inventory/glue2?form=ldap").refusal(400))
        .contains("nested and flat");
  }
}
