package org.intergrid.server.peering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.CheckedClient.column;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two deployments, each with its own authority, journal and cluster. */
@Timeout(300)
@Tag("slow")
class TwoDeploymentsTest {
  private static final String API = "/api/v1";
  private static final String WEST = "grids: [{name: west, sites: [{name: s, slots: 9}]}]";
  private static final String REQUEST =
      "{\"slots\": 6, \"duration\": \"1h\", \"services\": [\"web\"]}";

  @TempDir static Path folder;
  private static TestDeployment east;
  private static TestDeployment west;

  @BeforeAll
  static void start() {
    east =
        TestDeployment.start(
            folder.resolve("e"), "grids: [{name: east, sites: [{name: s, slots: 2}]}]");
    west = TestDeployment.start(folder.resolve("w"), WEST);
  }

  @AfterAll
  static void stop() {
    east.close();
    west.close();
    CheckedClient.assertEveryRouteAnswered("peers");
  }

  private static String body(Address from, Address to, Message payload) {
    Frame frame = Frame.newBuilder().setPayload(Wire.pack(payload)).build();
    return "{\"messages\": [" + new PeerFrame(from, to, frame).toJson() + "]}";
  }

  @Test
  void oneBorrowsFromTheOtherUnderAContractAndNotAfterIt() {
    CheckedClient borrower = east.admin();
    CheckedClient lender = west.admin();
    east.addPeer(west, "west");
    west.addPeer(east, "east");
    assertThat(column(lender.get(API + "/peers").json(), "name")).contains("them");
    for (CheckedClient side : List.of(lender, borrower)) {
      side.put(API + "/contracts/east/west", "{\"max_slots\": 8, \"price\": 3}").expect(200);
    }

    assertThat(borrower.get("/metrics").text()).contains("intergrid_peer_up{peer=\"them\"} 1.0");
    JsonNode listed = borrower.get(API + "/peers").json().at("/items/0");
    assertThat(listed.at("/health/status").asString()).isEqualTo("up");
    borrower.put(API + "/peers/them", listed.toString()).expect(200);
    borrower.put(API + "/peers/others", listed.toString()).expect(400);
    CheckedClient user = east.as("alice", CertificateRole.USER);
    String dve = user.dve(REQUEST, "running");
    assertThat(user.get(dve).json().path("sites").toString()).isEqualTo("[\"west/s\"]");
    assertThat(lender.get(API + "/sites/west/s").json().path("leased_slots").asInt()).isEqualTo(6);
    String signature = user.get(API + "/permissions").json().at("/items/0/signature").asString();
    assertThat(Base64.getDecoder().decode(signature)).hasSize(64);
    assertThat(
            column(west.as("alice", CertificateRole.USER).get(API + "/permissions").json(), "id"))
        .isEmpty();
    user.post(dve + "/extend", "{\"by\": 60}").expect(202);
    user.await(dve, json -> json.path("duration").asInt() == 3660);
    user.post(dve + "/resize", "{\"slots\": 8}").expect(202);
    user.await(dve, json -> json.path("slots").asInt() == 8);

    // A DVE that is booked behind another at home moves to the lender when that has room.
    String home = user.dve("{\"slots\": 2, \"duration\": \"10m\"}", "running");
    String waiting = user.dve("{\"slots\": 2, \"duration\": \"1h\"}", "acquiring");
    user.await(
        API + "/negotiations",
        page -> page.at("/items/0/chosen/0/site").asString("").equals("east/s"));
    user.post(dve + "/resize", "{\"slots\": 6}").expect(202);
    assertThat(user.awaitState(waiting, "running").path("sites").toString())
        .isEqualTo("[\"west/s\"]");
    user.delete(waiting).expect(200);
    user.delete(home).expect(200);

    // The lender's plan is out of sight, so it tells of each move.
    String offer = "{\"borrower\": \"east\", \"lender\": \"west\", \"slots\": 6, \"duration\": 60}";
    assertThat(user.post(API + "/offers", offer).expect(200).at("/quotes/0/site").asString())
        .isEqualTo("west/s");
    String ahead = user.dve(REQUEST, "acquiring");
    JsonNode planned =
        user.await(ahead, json -> json.path("planned_start").isString()).path("planned_start");
    String behind = user.dve(REQUEST, "acquiring");
    user.await(behind, json -> json.path("planned_start").isString());
    user.delete(ahead).expect(200);
    user.await(behind, json -> json.path("planned_start").equals(planned));
    user.delete(behind).expect(200);

    user.post(dve + "/resize", "{\"slots\": 5}").expect(202);
    destroyedWhileTheLenderIsDownItIsPaidForUntilThen(user);
    lender = west.admin();

    // The lender alone ends the contract. What it granted stands, and it grants no more.
    lender.delete(API + "/contracts/east/west").expect(204);
    JsonNode refused = user.get(user.dve(REQUEST, "ended")).json();
    assertThat(refused.path("outcome").asString()).isEqualTo("rejected");
    assertThat(refused.path("reason").asString()).contains("there is no contract with the lender");
    assertThat(user.post(API + "/offers", offer).expect(200).path("reason").asString())
        .contains("no contract");
    user.post(dve + "/extend", "{\"by\": 60}").expect(202);
    user.await(dve, json -> json.path("note").asString().endsWith("east and west has ended"));
    user.delete(dve).expect(200);
    assertThat(user.awaitState(dve, "ended").path("cost").asDouble()).isPositive();
    for (CheckedClient side : List.of(lender, borrower)) {
      side.await(API + "/permissions", page -> page.path("items").isEmpty());
    }

    borrower.delete(API + "/peers/them").expect(204);
    assertThat(column(borrower.get(API + "/contracts").json(), "lender")).isEmpty();
    east.as("them", CertificateRole.PEER).post(PeerSender.PATH, "{\"messages\": []}").expect(403);
  }

  private static void destroyedWhileTheLenderIsDownItIsPaidForUntilThen(CheckedClient user) {
    String dve = user.dve("{\"slots\": 3, \"duration\": \"1h\"}", "running");
    west.close();
    user.delete(dve).expect(200);
    Instant destroyed = Instant.now();
    west = TestDeployment.start(folder.resolve("w"), WEST);
    east.addPeer(west, "west");

    JsonNode ended = user.awaitState(dve, "ended");

    long usedMs =
        Duration.between(Instant.parse(ended.path("start").asString()), destroyed).toMillis();
    assertThat(ended.path("cost").asDouble())
        .isPositive()
        .isLessThanOrEqualTo(3 * 3 * usedMs / 3_600_000.0 + 1e-6);
  }

  @Test
  void aCallerNeedsAContractAndSpeaksOnlyForItsOwnGrids() {
    CheckedClient third = west.as("third", CertificateRole.PEER);
    Address own = Address.gateway("far");
    Address lender = Address.gateway("west");
    Message contract = Contract.newBuilder().setBorrower("far").setLender("west").build();
    String offer = "{\"borrower\": \"far\", \"lender\": \"west\", \"slots\": 1, \"duration\": 60}";
    assertThat(third.post(PeerSender.PATH, body(own, lender, contract)).refusal(403))
        .contains("no contract");

    // Its acknowledgements go to the other test server, which does not know this caller.
    west.putPeer("third", east.url(), east.credentials("stranger", CertificateRole.PEER), "far")
        .expect(200);
    assertThat(third.post(PeerSender.PATH, body(own, lender, contract)).refusal(403))
        .contains("no contract");
    third.post(API + "/offers", offer).expect(403);

    west.admin().put(API + "/contracts/far/west", "{\"max_slots\": 1}").expect(200);
    assertThat(third.post(API + "/offers", offer).expect(200).path("quotes")).hasSize(1);
    third.post(API + "/offers", offer.replace("far", "east")).expect(403);
    third.post(PeerSender.PATH, body(Address.gateway("east"), lender, contract)).expect(403);
    third.post(PeerSender.PATH, body(Address.WORKLOAD, lender, contract)).expect(403);
    JsonNode answer = third.post(PeerSender.PATH, body(own, lender, contract)).expect(202);
    assertThat(answer.at("/refused/0/reason").asString()).contains("may not send a Contract");
    assertThat(column(third.get(API + "/contracts").json(), "max_slots")).containsExactly("1");
    third
        .post(
            PeerSender.PATH,
            "{\"messages\": [{\"from\": \"gateway:far\", \"to\": \"gateway:west\", \"frame\": \"/w==\"}]}")
        .expect(400);
  }

  @Test
  void aPeerNeedsTlsPeerCredentialsAndGridsOfItsOwn() {
    Path certs = west.credentials("fourth", CertificateRole.PEER);
    assertThat(east.putPeer("x", "http://127.0.0.1:1", certs, "x").refusal(400)).contains("TLS");
    assertThat(east.putPeer("x", west.url(), folder, "x").refusal(400)).contains("cert.pem");
    assertThat(
            east.putPeer("x", west.url(), west.credentials("alice", CertificateRole.USER), "x")
                .refusal(400))
        .contains("role peer");
    east.putPeer("x", west.url(), certs, "east").expect(409);
    east.putPeer("x", west.url(), certs, "x").expect(200);
    east.putPeer("y", west.url(), certs, "x").expect(409);
    assertThat(east.admin().get(API + "/peers").json().findValuesAsString("status"))
        .endsWith("refused");
  }
}
