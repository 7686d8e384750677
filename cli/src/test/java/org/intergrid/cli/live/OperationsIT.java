package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.cli.live.ServeProcess.PATIENCE;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.cli.Invocation;
import org.intergrid.cli.cluster.TwoHosts;
import org.intergrid.cluster.journal.Database;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.NodeLog;
import org.intergrid.server.client.Dve;
import org.intergrid.server.client.DveClient;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slick.jdbc.hikaricp.HikariCPJdbcDataSource;

/**
 * The steps of the operators' page. The upgrade and a node's drain are tested where there are an
 * old journal and nodes.
 */
@Tag("slow")
class OperationsIT {
  private static final Map<String, Object> AN_HOUR = Map.of("slots", 2, "duration", "1h");

  @TempDir Path folder;
  private Path scenario;
  private Path data;
  private OperationsPage page;

  @BeforeEach
  void prepare() throws IOException {
    scenario =
        Files.writeString(
            folder.resolve("live.yaml"), "grids: [{name: east, sites: [{name: main, slots: 4}]}]");
    data = folder.resolve("data");
    page = new OperationsPage(folder);
  }

  private static String running(DveClient dves) {
    return dves.await(dves.create(AN_HOUR).id(), Dve::isRunning, PATIENCE).id();
  }

  private Path credentials(String authority, String node, String... flags) {
    Path ca = folder.resolve(authority);
    if (!Files.exists(ca)) {
      Invocation.of("certs", "init", ca).succeeded();
    }
    Invocation.of(
            Stream.concat(
                    Stream.of("certs", "node", ca, node, "--host", "127.0.0.1"), Stream.of(flags))
                .toArray())
        .succeeded();
    return ca.resolve(node);
  }

  @Test
  void aRunningServerIsBackedUpAndRestoredWithItsDrainItsFilesAndItsToken() throws Exception {
    String waiting;
    try (ServeProcess server = new ServeProcess(scenario, data)) {
      DveClient dves = new DveClient(server.client());
      assertThat(page.run("Seeing the actors", 0).succeeded().out())
          .contains("singleton  shard-coordinator", "east (4 components)");
      assertThat(page.run("Draining a site", 0).succeeded().out())
          .endsWith("site east/main is drained\n");
      waiting = dves.create(AN_HOUR).id();
      Files.writeString(
          Files.createDirectories(data.resolve("drivers/site")).resolve("state"), "a lease");
      Files.createSymbolicLink(data.resolve("drivers/site/link"), scenario);
      page.run("Backing up", 0).succeeded();
      dves.create(AN_HOUR);
      assertThat(Invocation.of("backup", "--data", data, "--out", folder.resolve("backup")).err())
          .contains("already exists");
      assertThat(Invocation.of("backup", "--data", data, "--out", data.resolve("files/b")).err())
          .contains("inside");
      assertThat(Invocation.of("backup", "--data", folder, "--out", folder.resolve("b")).status())
          .isEqualTo(2);
    }
    for (String part :
        List.of("data", "data/journal", "data/logs", "data/files", "data/drivers", "backup")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(part))))
          .as(part)
          .isEqualTo("rwx------");
    }

    Path lost = Files.move(data, folder.resolve("lost"));
    page.run("Restoring", 0).succeeded();
    assertThat(data.resolve("token")).hasSameTextualContentAs(lost.resolve("token"));
    assertThat(data.resolve("drivers/site/state")).hasContent("a lease");
    assertThat(data.resolve("drivers/site/link")).isSymbolicLink();
    try (ServeProcess server = new ServeProcess(scenario, data)) {
      DveClient dves = new DveClient(server.client());
      assertThat(dves.list(Map.of("state", "acquiring")))
          .extracting(Dve::id)
          .containsExactly(waiting);
      assertThat(server.client().get("/api/v1/sites/east/main").path("state").asString())
          .isEqualTo("drained");
      assertThat(page.run("Draining a site", 1).succeeded().out()).contains("is active");
      assertThat(dves.await(waiting, Dve::isRunning, PATIENCE).sites())
          .containsExactly("east/main");
    }
  }

  @Test
  void postgresIsVerifiedOnEveryConnectionAndIsDumpedAndRestored() throws Exception {
    assumeTrue(TwoHosts.postgresBinaries().isPresent(), "PostgreSQL is not installed");
    // The pool logs each refusal at length.
    NodeLog.writeTo(folder.resolve("log"));
    Path database = credentials("ca", "database");
    try (TlsPostgres postgres = new TlsPostgres(TwoHosts.postgresBinaries().orElseThrow())) {
      postgres.start(database);
      String url =
          "jdbc:postgresql://127.0.0.1:%d/postgres?user=intergrid&sslmode=verify-full&sslrootcert=%s"
              .formatted(postgres.port, database.resolve("ca.pem"));
      String stranger = credentials("other", "database").toString();
      assertRefused(url.replace(database.toString(), stranger), "SSL error");
      assertRefused(
          url.replace("127.0.0.1", "localhost"), "hostname localhost could not be verified");
      page.with("PATH", postgres.binaries + ":" + System.getenv("PATH"));

      String kept;
      try (ServeProcess server = new ServeProcess(scenario, data, "--journal", url);
          Connection connection = Database.postgres(url, Map.of()).connect();
          Statement sql = connection.createStatement()) {
        kept = running(new DveClient(server.client()));
        assertThat(page.run("Backing up", 0).succeeded().out()).contains("dump its database too");
        page.with("JOURNAL", url).run("With PostgreSQL", 0).succeeded();
        running(new DveClient(server.client()));
        sql.execute("CREATE DATABASE restored");
      }

      String restored = url.replace("/postgres?", "/restored?");
      page.run("Restoring", 0).succeeded();
      page.with("JOURNAL", restored).run("Into PostgreSQL", 0).succeeded();
      try (ServeProcess server = new ServeProcess(scenario, data, "--journal", restored)) {
        DveClient dves = new DveClient(server.client());
        assertThat(dves.list(Map.of())).extracting(Dve::id).containsExactly(kept);
        running(dves);
      }
    }
  }

  /** Akka's journal has a pool, and all else connects by itself. */
  private static void assertRefused(String url, String cause) {
    Database database = Database.postgres(url, Map.of());
    assertThatThrownBy(() -> Journal.open(database)).hasStackTraceContaining(cause);
    Config pool =
        ConfigFactory.parseMap(database.poolSettings())
            .getConfig("db")
            .withFallback(ConfigFactory.parseString("initializationFailTimeout = 1"));
    assertThatThrownBy(
            () ->
                HikariCPJdbcDataSource.forConfig(pool, null, "pool", Journal.class.getClassLoader())
                    .close())
        .hasStackTraceContaining(cause);
  }

  @Test
  void certificatesThatRunOutSoonAreShownAndRenewed() throws Exception {
    Path node = credentials("ca", "node1", "--days", "5");
    Invocation.of(
            "certs", "client", folder.resolve("ca"), "operator", "--role", "admin", "--days", 29)
        .succeeded();
    Invocation due = page.run("Renewing certificates", 0);
    assertThat(due.status()).isEqualTo(1);
    assertThat(due.out().lines())
        .map(line -> line.replaceAll("until \\S+Z", "until T"))
        .containsExactly(
            "ca: authority, until T",
            "ca/node1: node, until T: RENEW",
            "ca/operator: admin, until T: RENEW");

    page.run("Renewing certificates", 1).succeeded();
    page.run("The authority", 0).succeeded();
    Invocation.of("certs", "show", folder.resolve("ca"), "--within", 360).succeeded();
    assertThat(node.resolve("ca.pem")).hasSameTextualContentAs(folder.resolve("ca/ca.pem"));
  }

  @Test
  void theUnitIsValidAndSparesTheMachines() throws IOException {
    Path analyze = Path.of("/usr/bin/systemd-analyze");
    assumeTrue(Files.isExecutable(analyze), "systemd-analyze is not installed");
    String unit = Files.readString(Checkout.ROOT.resolve("cli/src/release/intergrid.service"));
    Path installed =
        Files.writeString(
            folder.resolve("intergrid.service"),
            unit.replace(
                "/opt/intergrid/bin/intergrid", "\"" + Checkout.ROOT.resolve("intergrid") + "\""));

    // A key that it does not know, or a bad value, gets only a line of text.
    assertThat(
            Invocation.ofProgram(folder, Map.of(), analyze, "verify", installed).succeeded().err())
        .doesNotContain("intergrid.service");
    assertThat(unit.lines())
        .contains("KillMode=process", "OOMPolicy=continue")
        .noneMatch(line -> line.matches("(PrivateTmp|DynamicUser|RuntimeDirectory)=.*"));
  }
}
