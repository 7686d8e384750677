package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.intergrid.testing.Await.until;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.intergrid.cli.Invocation;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.client.Dve;
import org.intergrid.server.client.DveClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What was acknowledged is not lost, and is not done twice, when JVMs are killed. */
@Tag("slow")
class SurvivalIT {
  private static final int GRIDS = 6;

  /** A gateway, a DVE Manager, a broker and two sites for each grid, and the directory. */
  private static final int COMPONENTS = 5 * GRIDS + 1;

  private static final String SCENARIO =
      """
      grids:
        - name: g
          count: 6
          sites: [{name: s, count: 2, slots: 2000, provisioning: {policy: fixed-share, share: 100%}}]
      peering: [{topology: ring, price: 100}]
      """;

  /** A failure leaves the nodes' logs behind. */
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void aSingleNodeLosesNothingAndEndsLeasesThatRanOutMeanwhile() throws Exception {
    Path scenario = Files.writeString(folder.resolve("scenario.yaml"), SCENARIO);
    Map<String, Object> brief = Map.of("slots", 7, "duration", "6s");
    Callers callers;
    Dve lease;
    try (ServeProcess server = new ServeProcess(scenario, folder.resolve("data"))) {
      DveClient dves = new DveClient(server.client());
      callers = new Callers(server);
      try (callers) {
        callers.awaitMore(40);
        lease = dves.await(dves.create(brief, "brief").id(), Dve::isRunning, ServeProcess.PATIENCE);
        server.kill();
      }
    }
    Instant end = Instant.parse(lease.json().path("start").asString()).plusSeconds(6);
    until("the lease has run out", () -> Instant.now().isAfter(end));

    try (ServeProcess server = new ServeProcess(scenario, folder.resolve("data"))) {
      DveClient dves = new DveClient(server.client());
      Dve ended = dves.await(lease.id(), Dve::hasEnded, ServeProcess.PATIENCE);
      assertThat(ended.outcome()).isEqualTo("completed");
      assertThat(Instant.parse(ended.json().path("end").asString())).isEqualTo(end);
      assertThat(dves.create(brief, "brief").json()).isEqualTo(ended.json());
      callers.checkAgainst(server.client(), 1);
    }
  }

  @Test
  void threeNodesUnderLoadAreDrainedKilledAndReplaced() throws Exception {
    Path scenario = Files.writeString(folder.resolve("scenario.yaml"), SCENARIO);
    try (ServeProcess server = new ServeProcess(scenario, folder.resolve("data"), "--nodes", "3")) {
      OperationsPage page = new OperationsPage(folder);
      until("every node has components", () -> hostsOfAll(server) == 3);
      Callers callers = new Callers(server);
      try (callers) {
        callers.awaitMore(40);
        String oldest = server.nodes().path(0).path("address").asString();
        assertThat(page.with("NODE", oldest).run("Draining a node", 0).succeeded().out())
            .endsWith(oldest + " is drained\n");
        until("the components are on two nodes", () -> hostsOfAll(server) == 2);
        assertThat(Invocation.of("cluster", "--entities", "--data", folder.resolve("data")).out())
            .contains(
                "oldest, drained",
                "singleton  shard-coordinator",
                "g-1 (5 components)",
                "    site:g-1/s-2");
        assertThat(
                metric(server, 1, "intergrid_shard_moves_total")
                    + metric(server, 2, "intergrid_shard_moves_total"))
            .isGreaterThanOrEqualTo(2);
        assertThat(
                metric(server, 1, "intergrid_messages_total{to=\"other-node\"}")
                    + metric(server, 0, "intergrid_messages_total{to=\"other-node\"}"))
            .isPositive();
        assertThat(metric(server, 1, "intergrid_journal_write_seconds_bucket{le=\"+Inf\"}"))
            .isPositive();
        long killed = server.killNode(0);
        callers.awaitMore(40);
        until("the node is replaced", () -> server.output().contains("is ready in place of"));
        assertThat(server.output()).contains("node 1 (process " + killed + ") died");
        assertThat(server.nodes().findValuesAsString("node")).containsExactly("2", "3", "1");
        assertThat(server.urls())
            .map(URI::toString)
            .isEqualTo(server.nodes().findValuesAsString("url"));
        JsonNode replacement = server.client().get("/api/v1/cluster/actors").at("/nodes/2");
        assertThat(replacement.path("state").asString()).isEqualTo("drained");
        assertThat(
                page.with("NODE", replacement.path("address").asString())
                    .run("Draining a node", 1)
                    .succeeded()
                    .out())
            .contains("is active");
        until("the new node has components", () -> hostsOfAll(server) == 3);
        server.killNode(1);
        // Its replacement may be in time to take some.
        until("others take its components", () -> hostsOfAll(server) >= 2);
        callers.awaitMore(40);
      }
      List<Long> pids = server.killAllNodes();
      until(
          "a new cluster is founded",
          () ->
              server.nodes().findValues("pid").stream()
                  .anyMatch(pid -> !pids.contains(pid.asLong())));
      until(
          "its address is published",
          () -> server.urls().get(0).toString().equals(server.nodes().at("/0/url").asString("")));
      callers.checkAgainst(server.client(), 0);
    }
  }

  private double metric(ServeProcess server, int node, String name) throws IOException {
    ApiClient one =
        new ApiClient(
            List.of(server.urls().get(node)), Files.readString(folder.resolve("data/token")), null);
    try (InputStream text = one.open("GET", "/metrics", BodyPublishers.noBody(), Map.of())) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> line.startsWith(name + " "))
          .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
          .findFirst()
          .orElseThrow();
    }
  }

  /** On how many nodes the components run, or 0 while some are missing. */
  private static long hostsOfAll(ServeProcess server) throws IOException {
    JsonNode nodes = server.client().get("/api/v1/cluster").path("nodes");
    int[] counts = nodes.valueStream().mapToInt(node -> node.path("components").asInt()).toArray();
    return IntStream.of(counts).sum() < COMPONENTS
        ? 0
        : IntStream.of(counts).filter(count -> count > 0).count();
  }

  /** Threads that ask for DVEs, each under its own key, and note which were acknowledged. */
  private final class Callers implements AutoCloseable {
    private final AtomicInteger keys = new AtomicInteger();
    private final Map<Integer, String> acknowledged = new ConcurrentHashMap<>();
    private final Set<Integer> unanswered = ConcurrentHashMap.newKeySet();
    private final List<Thread> threads;
    private volatile boolean stopped;

    Callers(ServeProcess server) {
      threads = IntStream.range(0, 4).mapToObj(i -> new Thread(() -> call(server))).toList();
      threads.forEach(Thread::start);
    }

    /** Every third must borrow. Every other ends by itself, and the rest stay. */
    private static Map<String, Object> request(int key) {
      int provider = key % 3 == 0 ? (key + 1) % GRIDS : key % GRIDS;
      return Map.of(
          "grid",
          "g-" + (key % GRIDS + 1),
          "slots",
          1,
          "duration",
          key % 2 == 0 ? "2s" : "1h",
          "needs",
          Map.of("grids", List.of("g-" + (provider + 1))));
    }

    /** A starved node may be expelled, and its replacement has another port, so each call looks. */
    private void call(ServeProcess server) {
      while (!stopped) {
        int key = keys.getAndIncrement();
        try {
          DveClient dves = new DveClient(server.client());
          acknowledged.put(key, dves.create(request(key), "key-" + key).id());
        } catch (CouldNotFinish | ApiClient.Refused | IOException e) {
          unanswered.add(key);
        }
        LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
      }
    }

    void awaitMore(int count) throws Exception {
      int wanted = acknowledged.size() + count;
      until(wanted + " requests are acknowledged", () -> acknowledged.size() >= wanted);
    }

    void checkAgainst(ApiClient api, int others) throws Exception {
      DveClient dves = new DveClient(api);
      assertThat(dves.list(Map.of())).extracting(Dve::id).containsAll(acknowledged.values());
      acknowledged.forEach(
          (key, id) -> assertThat(dves.create(request(key), "key-" + key).id()).isEqualTo(id));
      unanswered.forEach(key -> dves.create(request(key), "key-" + key));
      assertThat(dves.list(Map.of())).hasSize(keys.get() + others);

      int staying = keys.get() / 2;
      until("the brief DVEs have ended, and the others run", () -> settled(dves, staying));
      assertThat(dves.list(Map.of("state", "ended")))
          .extracting(Dve::outcome)
          .containsOnly("completed");
      until("only those hold slots", () -> api.list("/api/v1/permissions").size() == staying);
      assertThat(
              api.list("/api/v1/sites").stream()
                  .mapToInt(site -> site.path("leased_slots").asInt())
                  .sum())
          .isEqualTo(staying);
      checkHistory(api, dves.list(Map.of("state", "ended")), staying);
    }

    /** It has each DVE that ended, once, and the money that those paid. */
    private void checkHistory(ApiClient api, List<Dve> ended, int staying) throws IOException {
      Path out = folder.resolve("report");
      assertThat(
              Invocation.of("report", "--data", folder.resolve("data"), "--out", out)
                  .succeeded()
                  .out())
          .contains("Audit: clean.", "count only in the use of slots: " + staying + ".");
      for (String file : List.of("jobs.csv", "leases.csv")) {
        assertThat(
                Files.readAllLines(out.resolve(file)).stream()
                    .skip(1)
                    .map(row -> row.split(",")[0]))
            .containsOnlyOnceElementsOf(ended.stream().map(Dve::id).toList());
      }
      assertThat(Files.readAllLines(out.resolve("jobs.csv"))).hasSize(1 + ended.size());
      assertThat(
              api.list("/api/v1/accounts").stream()
                  .mapToDouble(item -> item.path("amount").asDouble())
                  .sum())
          .isPositive()
          .isCloseTo(
              ended.stream().mapToDouble(dve -> dve.json().path("cost").asDouble()).sum(),
              within(1e-7));
      assertThat(api.get("/api/v1/audit").path("items")).isEmpty();
    }

    private static boolean settled(DveClient dves, int staying) {
      List<Dve> live = dves.list(Map.of()).stream().filter(dve -> !dve.hasEnded()).toList();
      return live.size() == staying && live.stream().allMatch(Dve::isRunning);
    }

    @Override
    public void close() throws InterruptedException {
      stopped = true;
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }
}
