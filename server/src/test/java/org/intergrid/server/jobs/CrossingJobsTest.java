package org.intergrid.server.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.broker.bpdl.BpdlReader;
import org.intergrid.broker.text.SourceText;
import org.intergrid.broker.wire.Agreement;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.http.Json;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Jobs of east, which has one slot, run at west, which is another deployment. */
@Timeout(300)
@Tag("slow")
class CrossingJobsTest {
  private static final String API = "/api/v1";
  private static final String EAST =
      "grids: [{name: east, sites: [{name: s, slots: 1, driver: {policy: process, slots: 1}}]}]";
  private static final String WEST =
      """
      grids:
        - {name: west, sites: [{name: s, slots: 4, driver: {policy: process, slots: 4}}]}
        - {name: beyond}
      peering: [{borrower: beyond, lender: west}]
      brokers: {input-quota: 3MiB, users: [{name: ada, roles: [staff]}]}
      catalogue:
        - site: west/s
          environment: {WHERE: west}
          gatekeepers:
            name: g
            access-methods:
              - {name: inner, roles: [staff], queues: {name: fast, priority: 1}}
              - {name: outer, queues: {name: guests}}
      """;
  private static final String AT_WEST = "SubmitTo = \"west\"; StdOutput = \"out\"; ";

  @TempDir static Path folder;
  private static TestDeployment east;
  private static TestDeployment west;
  private static CheckedClient ada;

  @BeforeAll
  static void start() {
    east = TestDeployment.start(folder.resolve("e"), EAST);
    west = TestDeployment.start(folder.resolve("w"), WEST);
    introduce();
    for (TestDeployment side : List.of(east, west)) {
      side.admin()
          .put(API + "/contracts/east/west", "{\"max_slots\": 2, \"price\": 36}")
          .expect(200);
    }
  }

  @AfterAll
  static void stop() {
    east.close();
    west.close();
  }

  private static void introduce() {
    east.addPeer(west, "west");
    west.addPeer(east, "east");
    ada = east.as("ada", CertificateRole.USER);
  }

  /** Returns the job's path. */
  private static String submit(String jdl, byte[] input) {
    ObjectNode body = Json.object().put("description", jdl + "; InputSandbox = \"in\"");
    body.putArray("files")
        .addObject()
        .put("location", "in")
        .put("content", Base64.getEncoder().encodeToString(input));
    return API
        + "/jobs/"
        + ada.post(API + "/jobs", body.toString()).expect(201).path("id").asString();
  }

  private static String shell(String script) {
    return "Executable = \"/bin/sh\"; Arguments = {\"-c\", \"" + script + "\"}";
  }

  /** A job that waits for a file of this name, and then prints its input. */
  private static String gated(String gate) {
    return shell("until test -e " + folder.resolve(gate) + "; do sleep 0.1; done; cat in");
  }

  private static JsonNode await(String job, String state) {
    JsonNode found =
        ada.await(
            job,
            json -> json.path("state").asString().equals(state) || json.path("end").isString());
    assertThat(found.path("state").asString()).as(ada.get(job + "/log").text()).isEqualTo(state);
    return found;
  }

  @Test
  void aJobCrossesWithItsInputAndComesBackWithItsOutputAtTheContractsPrice() {
    byte[] input = new byte[2_500_000];
    new Random(1).nextBytes(input);
    String job =
        submit(
            AT_WEST
                + "OutputSandbox = {\"twice\", \"empty\"}; "
                + shell("cat in in >twice; : >empty; echo $WHERE $INTERGRID_QUEUE"),
            input);

    JsonNode done = await(job, "done");
    assertThat(done.path("site").asString()).isEqualTo("west/s");
    assertThat(done.path("broker").asString()).isEqualTo("west");
    // West's own ada has the role for the fast queue, and east's does not.
    assertThat(ada.get(job + "/output/file?name=out").text()).isEqualTo("west guests\n");
    assertThat(ada.get(job + "/output/file?name=empty").text()).isEmpty();
    var twice = DigestUtils.getSha256Digest();
    twice.update(input);
    String digest = HexFormat.of().formatHex(twice.digest(input));
    assertThat(ada.get(job + "/output").text()).contains(digest, "\"problems\":[]");
    assertThat(east.data().resolve("files").resolve(digest)).hasSize(2L * input.length);

    JsonNode dve = ada.get(API + "/dves/" + done.path("dve").asString()).expect(200);
    assertThat(dve.path("via").toString()).isEqualTo("[\"east>west\"]");
    assertThat(done.path("cost").asDouble()).isPositive().isEqualTo(dve.path("cost").asDouble());
    west.admin()
        .await(
            API + "/brokers?grid=west",
            page -> page.at("/items/0/metrics/FinishedJobs").asInt() > 0);
  }

  @Test
  void jobsOverflowToTheLenderOnlyAsFarAsTheContractAllows() throws IOException {
    String jdl = "StdOutput = \"out\"; " + gated("overflow");
    List<String> first =
        List.of(submit(jdl, new byte[1]), submit(jdl, new byte[1]), submit(jdl, new byte[1]));
    assertThat(first.stream().map(job -> await(job, "running").path("site").asString()))
        .containsExactlyInAnyOrder("east/s", "west/s", "west/s");
    String fourth = submit(jdl, new byte[1]);
    await(fourth, "scheduled");
    String cancelled = submit(AT_WEST + gated("never"), new byte[1]);
    await(cancelled, "scheduled");
    ada.delete(cancelled).expect(200);
    await(cancelled, "cancelled");

    Files.createFile(folder.resolve("overflow"));

    Instant firstEnd =
        first.stream()
            .map(job -> Instant.parse(await(job, "done").path("end").asString()))
            .min(Instant::compareTo)
            .orElseThrow();
    assertThat(Instant.parse(await(fourth, "done").path("start").asString()))
        .isAfter(firstEnd.minusSeconds(1));
  }

  @Test
  void aJobBeyondTheContractOrTheLendersQuotaIsRefusedWithTheReason() {
    assertThat(
            await(submit(AT_WEST + "CpuNumber = 3; " + shell("true"), new byte[1]), "refused")
                .path("reason")
                .asString())
        .contains("contract");
    assertThat(
            await(submit(AT_WEST + shell("true"), new byte[4 << 20]), "refused")
                .path("reason")
                .asString())
        .contains("west: the input passes its input-quota");
  }

  @Test
  void aJobSurvivesTheRestartOfBothSides() throws IOException {
    String job =
        submit(
            AT_WEST
                + "OutputData = {[OutputFile = \"out\"; LogicalFileName = \"made\"]}; "
                + gated("restart"),
            "kept".getBytes(UTF_8));
    await(job, "running");
    ada.post(API + "/replicas", "{\"name\": \"added\", \"sites\": [\"east/s\"]}").expect(200);

    east.close();
    west.close();
    Files.createFile(folder.resolve("restart"));
    west = TestDeployment.start(folder.resolve("w"), WEST);
    west.admin().await(API + "/sites/west/s", site -> site.path("leased_slots").asInt() == 0);
    east = TestDeployment.start(folder.resolve("e"), EAST);
    introduce();

    assertThat(await(job, "done").path("attempts").asInt()).isEqualTo(1);
    assertThat(ada.get(job + "/output/file?name=out").text()).isEqualTo("kept");
    assertThat(CheckedClient.column(ada.get(API + "/replicas").json(), "name"))
        .containsExactly("added", "made");
  }

  @Test
  void brokersExchangeBpdlAndAPeerSeesOnlyItsOwnContract() {
    String body = Json.object().put("description", AT_WEST + shell("true")).toString();
    assertThat(ada.post(API + "/job-matches", body).expect(200).at("/queues/0/id").asString())
        .isEqualTo("west/s/g/outer/guests");
    assertThat(ada.get(API + "/brokers").expect(200).at("/items/0/remote/0/bpdl_known").asBoolean())
        .isTrue();

    CheckedClient peer = west.as("them", CertificateRole.PEER);
    String bpdl = peer.get(API + "/brokers/west/bpdl").text();
    assertThat(BpdlReader.read(new SourceText("west", bpdl)).getAgreementsList())
        .extracting(Agreement::getTarget)
        .containsExactly("urn:intergrid:broker:east");
    assertThat(bpdl).contains("contract:maxSlots=\"2\"", "contract:minPrice=\"36\"");
    assertThat(west.admin().get(API + "/brokers/west/bpdl").text())
        .contains("broker:east", "broker:beyond");
    peer.get(API + "/brokers/beyond/bpdl").expect(403);
    peer.post(
            PeerJobRoutes.MATCHES,
            "{\"borrower\": \"beyond\", \"lender\": \"west\", \"question\": \"\"}")
        .expect(403);
    peer.put(API + "/peering/files/" + "a".repeat(32) + "/" + "b".repeat(64), "x").expect(404);
  }
}
