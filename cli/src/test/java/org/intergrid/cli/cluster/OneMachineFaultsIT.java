package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.testing.Processes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs on the embedded journal die, freeze and run out of disk, and no result changes. */
@Tag("slow")
class OneMachineFaultsIT {
  @TempDir static Path folder;
  private static SlowScenario scenario;

  @BeforeAll
  static void runInOneProcess() throws Exception {
    scenario = new SlowScenario(folder);
  }

  @Test
  void nodesFreezeAndDieAndThenEverythingIsKilled() throws Exception {
    RunFolder out = new RunFolder(folder.resolve("faults"));
    // The plug-in keeps no state, so its nodes may run ahead as those of other scenarios do.
    Map<String, String> environment = new HashMap<>(scenario.braked());
    environment.put("JAVA_TOOL_OPTIONS", "-Dintergrid.stepped.run-ahead.with-user-code=on");
    try (CommandProcess run =
        new CommandProcess(folder, List.of(), environment, scenario.command(out, "--nodes", 4))) {
      out.awaitCheckpoint(run);
      assertThat(CommandProcess.run(2, folder, scenario.command(out, "--nodes", 1)))
          .contains("another run");

      ProcessHandle frozen = out.nodes().get(3);
      CommandProcess.tool("sh", "-c", "kill -STOP " + frozen.pid());
      run.await("the frozen node's downing", () -> !out.nodes().contains(frozen));
      out.awaitCheckpoint(run);
      CommandProcess.tool("sh", "-c", "kill -CONT " + frozen.pid());
      Processes.awaitEnd(frozen.pid());

      // The oldest of three, and then the younger of two.
      for (int victim : new int[] {0, 1}) {
        out.nodes().get(victim).destroyForcibly();
        long losses = 2 + victim;
        run.await(
            "the loss",
            () -> run.output().lines().filter(l -> l.contains("is gone")).count() == losses);
        out.awaitCheckpoint(run);
      }

      ProcessHandle last = out.nodes().get(0);
      run.handle().destroyForcibly();
      Processes.awaitEnd(last.pid());
    }
    assertThat(out.path().resolve("jobs.csv")).doesNotExist();
    assertThat(CommandProcess.run(2, folder, scenario.command(out, "--resume", "--seed", 2)))
        .contains("seed (1, not 2)");
    assertThat(
            CommandProcess.run(2, folder, scenario.command(out, "--resume", "--set", "max-hops=2")))
        .contains("differs in its scenario;");

    CommandProcess.run(0, folder, scenario.command(out, "--resume", "--nodes", 2));
    out.assertSameAs(scenario.reference);
    assertThat(out.summary().get("nodes").valueStream().map(node -> node.get("left").isNull()))
        .containsExactly(false, false, false, false, true, true);
  }

  @Test
  void aFullDiskStopsTheRunAndItCanBeResumed() throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "mounting a small disk needs root");
    Path disk = Files.createDirectory(folder.resolve("disk"));
    CommandProcess.tool("mount", "-t", "tmpfs", "-o", "size=128m", "none", disk);
    try {
      RunFolder out = new RunFolder(disk.resolve("out"));
      try (CommandProcess run =
          new CommandProcess(
              folder, List.of(), scenario.braked(), scenario.command(out, "--nodes", 1))) {
        out.awaitCheckpoint(run);
        // First its only node dies, and the launcher starts another.
        out.nodes().get(0).destroyForcibly();
        run.await("a new node", () -> run.output().contains("starting its nodes again"));
        out.awaitCheckpoint(run);
        fill(disk.resolve("ballast"));
        assertThat(run.awaitExit(3))
            .contains("no space is left", "--resume")
            .doesNotContain("\tat ");
      }
      out.assertNoResults();
      Files.delete(disk.resolve("ballast"));
      CommandProcess.run(0, folder, scenario.command(out, "--resume"));
      out.assertSameAs(scenario.reference);
    } finally {
      CommandProcess.tool("umount", "--lazy", disk);
    }
  }

  private static void fill(Path file) {
    try (OutputStream ballast = Files.newOutputStream(file)) {
      while (true) {
        ballast.write(new byte[1 << 16]);
      }
    } catch (IOException full) {
      assertThat(file.toFile().getUsableSpace()).isLessThan(1 << 16);
    }
  }
}
