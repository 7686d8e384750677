package org.intergrid.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.server.http.Json;
import org.intergrid.testing.Await;
import org.intergrid.testing.Loopback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Real guests (SRS 1.2, 3.5): a DVE with one at home and one at a lender, and a stranger's DVE at
 * that lender. The lender's guests may open connections. The tests share them, as boots are slow.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class GuestNetworkTest {
  private static final String IMAGES = System.getenv("INTERGRID_TEST_IMAGES");
  private static final String SCENARIO =
      """
      name: network
      grids:
        - name: home
          sites:
            - {name: a, slots: 1, driver: {policy: qemu, repository: '%1$s', accelerator: tcg}}
        - name: lender
          sites:
            - name: b
              slots: 2
              driver:
                {policy: qemu, repository: '%1$s', accelerator: tcg, outbound: true, address: 127.0.0.2}
      peering: [{borrower: home, lender: lender}]
      """
          .formatted(IMAGES);

  /** A web server whose front page is the guest's name, and which runs the test's commands. */
  private static final String SERVE =
      """
      mkdir cgi-bin; hostname >index.html
      printf '#!/bin/sh\\necho; sh -c "$(httpd -d "$QUERY_STRING")" 2>&1\\n' >cgi-bin/run
      chmod +x cgi-bin/run; cp "$INTERGRID_MACHINES_FILE" machines-at-start
      exec httpd -f -p "$(hostname -i):80"
      """;

  @TempDir static Path folder;
  private static TestDeployment deployment;
  private static CheckedClient client;
  private static String dve;
  private static String strangersDve;
  private static JsonNode home;
  private static JsonNode borrowed;
  private static JsonNode stranger;

  @BeforeAll
  @Timeout(300)
  static void boot() {
    assumeTrue(IMAGES != null, "set INTERGRID_TEST_IMAGES to what drivers/guest/build.sh made");
    deployment = TestDeployment.start(folder, SCENARIO);
    client = deployment.admin();
    strangersDve = create(request(1).put("grid", "lender"));
    client.await(strangersDve, json -> !json.path("sites").isEmpty());
    dve = create(request(2).put("placement", "anywhere"));
    stranger = awaitSlots(strangersDve, 1).at("/machines/0");
    JsonNode running = awaitSlots(dve, 2);
    assertThat(running.path("sites").valueStream().map(JsonNode::asString))
        .containsExactlyInAnyOrder("home/a", "lender/b");
    home = machineAt(running, "127.0.0.1:");
    borrowed = machineAt(running, "127.0.0.2:");
  }

  @AfterAll
  @Timeout(300)
  static void destroy() {
    if (deployment != null) {
      try (TestDeployment last = deployment) {
        CheckedClient.column(client.get("/api/v1/dves").json(), "id")
            .forEach(id -> client.delete("/api/v1/dves/" + id));
        for (String site : List.of("home%2Fa", "lender%2Fb")) {
          Path leases = last.data().resolve("drivers/" + site + "/leases");
          Await.until("its leases are removed", () -> leases.toFile().list().length == 0);
        }
      }
    }
  }

  private static ObjectNode request(int slots) {
    ObjectNode request = Json.object().put("slots", slots).put("duration", "20m");
    request.put("image", "tiny").put("retries", 0);
    ObjectNode web = request.putArray("services").addObject().put("name", "web").put("port", 80);
    web.set("command", Json.strings(List.of("sh", "-c", SERVE)));
    return request;
  }

  private static String create(ObjectNode request) {
    return "/api/v1/dves/"
        + client.post("/api/v1/dves", request.toString()).expect(201).path("id").asString();
  }

  private static JsonNode awaitSlots(String path, int slots) {
    JsonNode found =
        client.await(
            path, json -> json.path("slots").asInt() == slots || !json.path("end").isNull());
    assertThat(found.path("state").asString()).as("%s", found).isEqualTo("running");
    return found;
  }

  private static JsonNode machineAt(JsonNode running, String host) {
    return running
        .path("machines")
        .valueStream()
        .filter(machine -> endpoint(machine).startsWith(host))
        .findFirst()
        .orElseThrow();
  }

  private static String endpoint(JsonNode machine) {
    return machine.at("/endpoints/web").asString();
  }

  private static String name(JsonNode machine) {
    return machine.path("host_name").asString();
  }

  private static String alias(JsonNode machine) {
    return machine.path("alias").asString();
  }

  private static String address(JsonNode machine) {
    return machine.path("address").asString();
  }

  private static String run(JsonNode machine, String command) throws IOException {
    String url =
        "http://" + endpoint(machine) + "/cgi-bin/run?" + URLEncoder.encode(command, UTF_8);
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  private static String fetch(JsonNode from, String host) throws IOException {
    return run(from, "wget -qO- http://" + host + "/");
  }

  /** For a change that the guest hears of a moment after the API does. */
  private static void awaitFetch(JsonNode from, String host, String wanted) {
    Await.until(host + " gives " + wanted, () -> fetch(from, host).contains(wanted));
  }

  @Test
  @Order(1)
  void guestsAtTwoSitesReachEachOtherByName() throws Exception {
    for (List<JsonNode> pair : List.of(List.of(home, borrowed), List.of(borrowed, home))) {
      JsonNode from = pair.get(0);
      JsonNode to = pair.get(1);
      for (String host : List.of(name(to), alias(to), alias(to) + ".dve.internal", address(to))) {
        assertThat(fetch(from, host)).as(host).isEqualTo(name(to));
      }
      assertThat(run(from, "cat ../machines-at-start").lines())
          .contains(alias(to) + " " + name(to) + " " + address(to));
      assertThat(run(from, "nslookup " + address(to))).contains(name(to) + ".dve.internal");
      assertThat(from.path("note").asString()).isEmpty();
    }
    String digest = run(home, "seq 300000 | tee ../numbers | md5sum");
    assertThat(run(borrowed, "wget -qO- http://" + alias(home) + "/numbers | md5sum"))
        .matches("\\p{XDigit}{32} +-")
        .isEqualTo(digest);
  }

  @Test
  @Order(2)
  void anotherDvesGuestReachesThemNeitherByNameNorByAddressNorThroughTheHost() throws Exception {
    HttpServer host =
        Loopback.webServer(
            exchange -> {
              exchange.sendResponseHeaders(200, 4);
              try (var out = exchange.getResponseBody()) {
                out.write("host".getBytes(UTF_8));
              }
            });
    try {
      String open = "10.0.2.2:" + host.getAddress().getPort();
      assertThat(fetch(stranger, open)).isEqualTo("host");
      assertThat(fetch(home, open)).contains("refused");
    } finally {
      host.stop(0);
    }
    assertThat(fetch(stranger, endpoint(home).replace("127.0.0.1", "10.0.2.2")))
        .contains("refused");
    String node = client.get("/api/v1/cluster").json().at("/nodes/0/address").asString();
    assertThat(fetch(stranger, "10.0.2.2" + node.substring(node.lastIndexOf(':'))))
        .contains("refused");
    for (JsonNode machine : List.of(home, borrowed)) {
      assertThat(run(stranger, "nslookup " + name(machine) + ".dve.internal")).contains("NXDOMAIN");
    }
    // Every DVE has a node-0, at the same address.
    assertThat(fetch(stranger, "node-0")).isEqualTo(name(stranger));
    assertThat(fetch(stranger, "10.77.0.10")).isEqualTo(name(stranger));
    assertThat(fetch(stranger, "node-1")).contains("bad address");
    assertThat(fetch(stranger, "10.77.0.11")).contains("No route to host");
  }

  @Test
  @Order(3)
  void aGuestHasTheProcessorThatEnterpriseLinuxNeeds() throws Exception {
    // These are the levels x86-64-v2 and x86-64-v3, in Linux's words.
    assertThat(run(home, "grep -m 1 ^flags /proc/cpuinfo").split("\\s+"))
        .contains("cx16", "lahf_lm", "popcnt", "pni", "sse4_1", "sse4_2", "ssse3")
        .contains("avx", "avx2", "bmi1", "bmi2", "f16c", "fma", "abm", "movbe", "xsave");
  }

  @Test
  @Order(4)
  void aGuestThatAsksByDhcpOrLooksForCloudInitsDiskGetsTheSameSettings() throws Exception {
    String ask =
        """
        printf '#!/bin/sh\\necho $1 $ip/$mask $hostname $dns $search [$router]\\n' >/tmp/show
        chmod +x /tmp/show; udhcpc -fnq -O search -i eth1 -s /tmp/show
        """;
    assertThat(run(home, ask))
        .contains("bound %s/16 %s 10.77.0.1 dve.internal []".formatted(address(home), name(home)));
    assertThat(run(home, "head -c 2000000 /dev/vdb | strings"))
        .contains("CIDATA", "#cloud-config", "local-hostname: '" + name(home), address(home));
  }

  @Test
  @Order(5)
  void theKeysAreInFilesOfTheDriversAloneAndOnlyALocalCallerIsToldOfTheLoopback() throws Exception {
    try (Stream<Path> files = Files.walk(deployment.data().resolve("drivers"), 4)) {
      assertThat(files.filter(file -> file.toString().matches(".*(link\\.key|\\.dve|\\.uplink)")))
          .hasSize(8)
          .allSatisfy(
              file ->
                  assertThat(Files.getPosixFilePermissions(file))
                      .allMatch(permission -> permission.name().startsWith("OWNER")));
    }
    JsonNode fromAfar = client.get(dve, "X-Forwarded-For", "192.0.2.1").json();
    assertThat(fromAfar.path("machines"))
        .hasSize(2)
        .allMatch(machine -> machine.path("endpoints").isEmpty())
        .allMatch(machine -> machine.path("note").asString().contains("own host can reach web"));
  }

  @Test
  @Order(6)
  void theNetworkComesBackWithTheDrivers() throws Exception {
    deployment.close();
    assertThat(run(home, "hostname")).isEqualTo(name(home));
    deployment = TestDeployment.start(folder, SCENARIO);
    client = deployment.admin();

    awaitFetch(home, alias(borrowed), name(borrowed));
    awaitFetch(borrowed, alias(home), name(home));
  }

  @Test
  @Order(7)
  void theNetworkFollowsAShrinkAndGrowth() throws Exception {
    client.post(dve + "/resize", "{\"slots\": 1}").expect(202);
    assertThat(awaitSlots(dve, 1).path("machines")).containsExactly(home);
    awaitFetch(home, name(borrowed), "bad address");

    client.post(dve + "/resize", "{\"slots\": 2}").expect(202);
    JsonNode grown = machineAt(awaitSlots(dve, 2), "127.0.0.2:");
    assertThat(name(grown)).isNotEqualTo(name(borrowed));
    assertThat(fetch(home, name(grown))).isEqualTo(name(grown));
    assertThat(fetch(grown, alias(home))).isEqualTo(name(home));
    if (!endpoint(grown).equals(endpoint(borrowed))) {
      assertThatThrownBy(() -> run(borrowed, "true")).isInstanceOf(ConnectException.class);
    }
  }
}
