package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A run across hosts, under mutual TLS and on PostgreSQL, through a restart and a partition. */
@Tag("slow")
class TwoHostsIT {
  private static final String SEED = TwoHosts.FIRST + ":2551";

  @TempDir Path folder;

  @Test
  void theDatabaseRestartsAHostIsCutOffAndThenTheDatabaseStaysAway() throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "network namespaces need root");
    assumeTrue(TwoHosts.postgresBinaries().isPresent(), "PostgreSQL's server is not installed");
    assumeTrue(Files.exists(Path.of("/usr/sbin/nft")), "nftables is not installed");
    SlowScenario scenario = new SlowScenario(folder);
    RunFolder out = new RunFolder(folder.resolve("out"));
    CommandProcess.run(0, folder, List.of("certs", "init", "certs"));
    CommandProcess.run(
        0, folder, List.of("certs", "node", "certs", "first", "--host", TwoHosts.FIRST));
    CommandProcess.run(
        0, folder, List.of("certs", "node", "certs", "second", "--host", TwoHosts.SECOND));
    List<Object> command =
        scenario.command(out, "--journal", TwoHosts.JOURNAL, "--journal-timeout", "30s");
    List<Object> launch =
        CommandProcess.with(
            command, "--nodes", 2, "--remote-nodes", 1, "--bind", SEED, "--certs", "certs/first");
    List<Object> join =
        List.of(
            "join",
            SEED,
            "--journal",
            TwoHosts.JOURNAL,
            "--bind",
            TwoHosts.SECOND,
            "--certs",
            "certs/second");

    try (TwoHosts hosts = new TwoHosts()) {
      hosts.setUp();
      Map<String, String> secret =
          Map.of("INTERGRID_JOURNAL_PASSWORD_FILE", hosts.passwordFile().toString());
      Map<String, String> braked = new HashMap<>(scenario.braked());
      braked.put("INTERGRID_JOURNAL_PASSWORD", TwoHosts.PASSWORD);
      try (CommandProcess run = new CommandProcess(folder, hosts.onFirst(), braked, launch);
          CommandProcess joiner =
              new CommandProcess(folder, hosts.onSecondWithout(scenario.inputs), braked, join)) {
        out.awaitCheckpoint(run);
        assertThat(run.handle().descendants().map(node -> node.info().commandLine().orElseThrow()))
            .hasSize(2)
            .noneMatch(line -> line.contains("s3cret"));

        hosts.stopPostgres();
        run.await("a failed write", () -> out.logged("Failed to persist") > 0);
        hosts.startPostgres();
        out.awaitCheckpoint(run);

        hosts.partition();
        run.await("the cut-off node's downing", () -> run.output().contains(" is gone"));
        out.awaitCheckpoint(run);
        assertThat(joiner.awaitExit(3)).contains("no longer in the cluster");

        hosts.stopPostgres();
        assertThat(run.awaitExit(3)).contains("the journal is not available", "--resume");
      }
      out.assertNoResults();
      hosts.startPostgres();
      try (CommandProcess resumed =
          new CommandProcess(
              folder,
              hosts.onFirst(),
              secret,
              CommandProcess.with(command, "--resume", "--nodes", 1))) {
        resumed.awaitExit(0);
      }
    }

    out.assertSameAs(scenario.reference);
    JsonNode joined =
        out.summary()
            .get("nodes")
            .valueStream()
            .filter(node -> node.get("address").asString().startsWith(TwoHosts.SECOND))
            .findFirst()
            .orElseThrow();
    assertThat(joined.get("components").asLong()).isPositive();
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .noneMatch(file -> CommandProcess.read(file).contains("s3cret"));
    }
  }
}
