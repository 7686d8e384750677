package org.intergrid.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.intergrid.cluster.tls.Authority;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.client.ApiClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Who may call what, how much, and the routes about the server itself. */
@Timeout(300)
class AccessTest {
  private static final int RATE = 5;

  @TempDir static Path folder;
  private static TestDeployment deployment;

  @BeforeAll
  static void start() {
    String scenario = "{name: small, grids: [{name: a, sites: [{name: s, slots: 4}]}]}";
    deployment = TestDeployment.start(folder, scenario, null, RATE);
  }

  @AfterAll
  static void stop() {
    deployment.close();
    CheckedClient.assertEveryRouteAnswered("system");
  }

  @Test
  void onlyHealthNeedsNoCredentials() throws Exception {
    CheckedClient nobody = deployment.anonymous();
    nobody.get("/healthz").expect(200);
    for (String path :
        List.of("/metrics", "/api/v1/openapi.json", "/api/v1/dves", "/api/v1/events")) {
      CheckedClient.Answer answer = nobody.get(path);
      answer.expect(401);
      assertThat(answer.headers().firstValue("WWW-Authenticate")).contains("Bearer");
    }
    nobody.get("/api/v1/caller", "Authorization", "Bearer " + deployment.token() + "0").expect(401);
    JsonNode caller =
        nobody.get("/api/v1/caller", "Authorization", "bearer " + deployment.token()).expect(200);
    assertThat(caller.path("role").asString()).isEqualTo("admin");
    assertThat(Files.getPosixFilePermissions(deployment.data().resolve("token")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @ParameterizedTest
  @CsvSource({"dves, '', 403, true", "dves, {}, 403, false", "nothing, '', 404, true"})
  void aRefusalThatOvertakesItsBodyEndsTheConnectionAndSaysSo(
      String route, String sent, int status, boolean closes) throws Exception {
    URI url = URI.create(deployment.url());
    SSLContext tls = deployment.tls("hasty", CertificateRole.PROVIDER);
    try (Socket socket = tls.getSocketFactory().createSocket(url.getHost(), url.getPort())) {
      String call = "POST /api/v1/%s HTTP/1.1\r\nHost: %s\r\nContent-Length: 2\r\n\r\n%s";
      socket
          .getOutputStream()
          .write(call.formatted(route, url.getAuthority(), sent).getBytes(UTF_8));
      List<String> head =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
              .lines()
              .takeWhile(line -> !line.isEmpty())
              .toList();
      assertThat(head.get(0)).startsWith("HTTP/1.1 " + status);
      assertThat(head.contains("Connection: close")).as("%s", head).isEqualTo(closes);
    }
  }

  @Test
  void aCertificateFromAnotherAuthorityNamesNobody() throws Exception {
    Path foreign =
        Authority.create(folder.resolve("foreign"))
            .issue(new Identity("root", CertificateRole.ADMIN), List.of(), Duration.ofDays(1));
    Files.copy(
        deployment.credentials("root", CertificateRole.ADMIN).resolve("ca.pem"),
        foreign.resolve("ca.pem"),
        REPLACE_EXISTING);
    ApiClient client =
        new ApiClient(
            List.of(URI.create(deployment.url())), null, new Credentials(foreign).sslContext());
    assertThatThrownBy(() -> client.get("/api/v1/caller"))
        .isInstanceOfSatisfying(
            ApiClient.Refused.class, refused -> assertThat(refused.status()).isEqualTo(401));
  }

  @ParameterizedTest
  @CsvSource({
    "USER, PUT, /api/v1/sites/a/t",
    "USER, PUT, /api/v1/contracts/a/b",
    "USER, POST, /api/v1/assertions",
    "USER, POST, /api/v1/peering/messages",
    "PROVIDER, POST, /api/v1/dves",
    "PROVIDER, GET, /api/v1/peers",
    "PEER, GET, /api/v1/dves",
    "PEER, GET, /api/v1/inventory",
    "PEER, GET, /api/v1/contracts",
    "NODE, GET, /api/v1/dves",
    "ADMIN, POST, /api/v1/peering/messages"
  })
  void aRoleIsKeptToItsRoutes(CertificateRole role, String method, String path) {
    deployment
        .as("one-" + role, role)
        .send(method, path, BodyPublishers.ofString("{}"))
        .expect(403);
  }

  @Test
  void anotherSitesPageCannotUseABrowsersCertificate() {
    CheckedClient user = deployment.as("browser", CertificateRole.USER);
    user.post("/api/v1/dves", "{}", "Origin", "https://elsewhere.invalid").expect(403);
    user.get("/api/v1/dves", "Origin", deployment.url()).expect(200);
  }

  @Test
  void aFloodGets429AndHoldsUpNobodyElse() {
    CheckedClient eager = deployment.as("eager", CertificateRole.USER);
    CheckedClient.Answer refused =
        Stream.generate(() -> eager.get("/api/v1/caller"))
            .filter(answer -> answer.status() != 200)
            .findFirst()
            .orElseThrow();
    refused.expect(429);
    assertThat(refused.headers().firstValue("Retry-After")).contains("1");
    deployment.as("calm", CertificateRole.USER).get("/api/v1/caller").expect(200);
  }

  @Test
  void whatCannotBeReadGetsAProblemDocumentToo() {
    CheckedClient user = deployment.as("clumsy", CertificateRole.USER);
    byte[] large = " ".repeat(256 * 1024 + 1).getBytes(UTF_8);
    user.send(
            "POST",
            "/api/v1/dves",
            BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
        .expect(413);
    byte[] latin = "{\"name\": \"é\"}".getBytes(ISO_8859_1);
    assertThat(user.send("POST", "/api/v1/dves", BodyPublishers.ofByteArray(latin)).refusal(400))
        .contains("UTF-8");
    user.post("/api/v1/dves", "[".repeat(10_000)).expect(400);
    user.get("/api/v1/nothing").expect(404);
    user.get("/dashboard/..%2Fapi%2Fdves.yaml").expect(404);
    for (String accepted : List.of("*/*", "text/html")) {
      CheckedClient.Answer refused = user.put("/api/v1/dves", "{}", "Accept", accepted);
      refused.expect(405);
      assertThat(refused.headers().firstValue("Allow").orElseThrow().split(", "))
          .containsExactlyInAnyOrder("GET", "HEAD", "POST");
    }
    user.get("/api/v1/dves", "X-Long", "x".repeat(9_000)).expect(431);
  }

  @Test
  void headAnswersAsGetWouldWithoutTheBody() throws Exception {
    CheckedClient user = deployment.as("heady", CertificateRole.USER);
    for (String path :
        List.of(
            "/healthz",
            "/api/v1/caller",
            "/api/v1/dves/a.none",
            "/api/v1/peers",
            "/dashboard/none.js")) {
      CheckedClient.Answer got = user.get(path);
      HttpResponse<String> head = user.head(path);
      assertThat(head.statusCode()).as(path).isEqualTo(got.status());
      for (String header : List.of("Content-Type", "Content-Length")) {
        assertThat(head.headers().firstValue(header))
            .as(path)
            .isEqualTo(got.headers().firstValue(header));
      }
    }
    assertThat(deployment.anonymous().head("/api/v1/caller").statusCode()).isEqualTo(401);
    assertThat(user.head("/").headers().firstValue("Content-Length"))
        .isNotEqualTo(Optional.of("0"));
    assertThat(user.head("/api/v1/offers").headers().firstValue("Allow")).contains("POST");
  }

  @Test
  void theActorsAreShownAndTheOnlyNodeCannotBeDrained() {
    CheckedClient user = deployment.as("watcher", CertificateRole.USER);
    JsonNode actors =
        user.await("/api/v1/cluster/actors", json -> json.toString().contains("directory:faults"));
    String address = actors.at("/nodes/0/address").asString();
    assertThat(actors.at("/nodes/0/shards").findValues("entities").toString())
        .contains("[\"directory:\"]", "\"gateway:a\",\"manager:a\",\"site:a/s\"");
    assertThat(actors.at("/singletons/0/name").asString()).isEqualTo("shard-coordinator");
    assertThat(actors.at("/singletons/0/node").asString()).isEqualTo(address);
    Instant ends =
        new Credentials(deployment.credentials("node", CertificateRole.NODE))
            .certificate()
            .getNotAfter()
            .toInstant();
    assertThat(actors.at("/nodes/0/certificate_expires").asString()).isEqualTo(ends.toString());
    assertThat(user.get("/metrics").text())
        .contains(
            "intergrid_certificate_expiry_seconds " + (double) ends.getEpochSecond(),
            "intergrid_shards 3.0",
            "intergrid_shard_moves_total 0.0");

    String drain = "/api/v1/cluster/nodes/" + address + "/drain";
    user.put(drain, "").expect(403);
    assertThat(deployment.admin().put(drain, "").refusal(409)).contains("no other node");
    assertThat(deployment.admin().put("/api/v1/cluster/nodes/x/drain", "").refusal(404))
        .contains(address);
    assertThat(deployment.admin().delete(drain).expect(200).path("state").asString())
        .isEqualTo("active");
  }

  @Test
  void theServerDescribesItself() {
    CheckedClient user = deployment.as("curious", CertificateRole.USER);
    JsonNode cluster = user.get("/api/v1/cluster").expect(200);
    assertThat(cluster.at("/nodes/0/pid").asLong()).isEqualTo(ProcessHandle.current().pid());
    assertThat(cluster.at("/nodes/0/grids").toString()).isEqualTo("[\"a\"]");
    assertThat(user.get("/metrics").text())
        .contains("intergrid_slots{grid=\"a\",state=\"free\"} 4.0")
        .contains("intergrid_calls_seconds_count{operation=\"getCluster\",status=\"200\"} 1")
        .contains("intergrid_nodes 1.0");
    JsonNode document = user.get("/api/v1/openapi.json").expect(200);
    assertThat(document.findValuesAsString("$ref"))
        .isNotEmpty()
        .noneMatch(reference -> document.at(reference.substring(1)).isMissingNode());
  }

  @Test
  void onlyAnAdminMayHaveTheTokensName() {
    deployment.as("admin", CertificateRole.USER).get("/api/v1/dves").expect(401);
  }
}
