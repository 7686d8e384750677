package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.cli.ExampleExtensions;
import org.intergrid.testing.Processes;
import org.intergrid.testing.Python;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Policy programs and a listener on a cluster. */
@Tag("slow")
class ExampleExtensionsIT {
  @TempDir Path folder;

  @Test
  void threeNodesGiveTheSameFilesAndMetricsThoughOneIsKilled() throws Exception {
    Path pacing = folder.resolve("paced.jar");
    SlowScenario.writePlugin(pacing);
    List<Object> command =
        CommandProcess.with(
            List.of(
                "run",
                ExampleExtensions.SCENARIO,
                "--set=admission={policy: paced, refuses: nothing}",
                "--plugin",
                pacing,
                "--plugin",
                ExampleExtensions.listenerJar(folder)),
            ExampleExtensions.programs().toArray());
    RunFolder reference = new RunFolder(folder.resolve("reference"));
    RunFolder out = new RunFolder(folder.resolve("three nodes"));
    CommandProcess.run(0, folder, CommandProcess.with(command, "--out", reference));

    Path brake = Files.createFile(folder.resolve("brake"));
    try (CommandProcess run =
        new CommandProcess(
            folder,
            List.of(),
            Map.of(SlowAdmission.BRAKE, brake.toString()),
            CommandProcess.with(command, "--out", out, "--nodes", 3))) {
      run.await("some checkpoints", () -> out.checkpoints() >= 4);
      List<ProcessHandle> started = run.handle().descendants().toList();
      out.nodes().get(1).destroyForcibly();
      run.await("the loss", () -> run.output().contains("is gone"));
      Files.delete(brake);
      run.awaitExit(0);
      assertThat(started).hasSizeGreaterThan(3).allSatisfy(each -> Processes.awaitEnd(each.pid()));
    }

    out.assertSameAs(reference);
    assertThat(out.summary().required("custom_metrics"))
        .isEqualTo(reference.summary().required("custom_metrics"));
  }

  @Test
  void aProgramThatHangsOnTheNodesStopsTheRunAndIsNotLeftBehind() throws Exception {
    Path pids = folder.resolve("pids");
    String hang =
        """
        def hang():
            import os, signal
            with open(sys.argv[1].split("=", 1)[1], "a") as pids:
                print(os.getpid(), file=pids)
            print("stuck", file=sys.stderr)
            signal.pause()

        for line in""";
    Path program =
        Files.writeString(
            folder.resolve("hangs.py"),
            Files.readString(ExampleExtensions.SCENARIO.resolveSibling("easy.py"))
                .replace("for line in", hang)
                .replace("else schedule(request)", "else hang()"));
    Path scenario =
        Files.writeString(
            folder.resolve("many.yaml"),
            "grids: [{name: g, count: 6, sites: [{name: s, slots: 4, scheduler: python-easy, workload: {model: poisson, jobs: 5, load: 1}}]}]");

    String said =
        CommandProcess.run(
            3,
            folder,
            List.of(
                "run",
                scenario,
                "--nodes=2",
                "--policy-program=%s '%s' '--pids=%s'".formatted(Python.command(), program, pids)));

    assertThat(said).contains("gave no answer within 10s", "stuck");
    assertThat(Files.readAllLines(pids))
        .isNotEmpty()
        .allSatisfy(pid -> Processes.awaitEnd(Long.parseLong(pid)));
  }
}
