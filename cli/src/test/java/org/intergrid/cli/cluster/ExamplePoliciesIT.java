package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.cli.ExampleExtensions;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * The policies in examples/plugin, built as the manual says, give the same results in one process,
 * in a sweep and on three nodes of which one is killed. One scenario uses all of them.
 */
@Tag("slow")
class ExamplePoliciesIT {
  private static final Path EXAMPLES = Checkout.ROOT.resolve("examples/plugin");

  @TempDir static Path folder;
  private static List<Object> scenario;
  private static RunFolder reference;

  @BeforeAll
  static void buildAndRunInOneProcess() throws Exception {
    Path examples = build();
    Path pacing = folder.resolve("paced.jar");
    SlowScenario.writePlugin(pacing);
    scenario =
        List.of(
            EXAMPLES.resolve("learning.yaml"),
            "--plugin",
            examples,
            "--plugin",
            pacing,
            "--set",
            "admission={policy: paced, refuses: nothing}");
    reference = new RunFolder(folder.resolve("reference"));
    assertThat(CommandProcess.run(0, folder, command("run", "--seed", 2, "--out", reference)))
        .doesNotContain("warning");
  }

  private static Path build() throws IOException {
    Path classes = folder.resolve("classes");
    Path jar = folder.resolve("examples.jar");
    List<Object> javac =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-cp",
                Checkout.ROOT.resolve("cli/target/lib/intergrid-cli.jar"),
                "-d",
                classes));
    try (Stream<Path> files = Files.list(EXAMPLES)) {
      for (Path source : files.filter(file -> file.toString().endsWith(".java")).toList()) {
        assertThat(Files.readAllLines(source))
            .as("%s keeps to the public API", source)
            .filteredOn(line -> line.startsWith("import") && line.contains("org.intergrid"))
            .allMatch(
                line ->
                    line.matches(
                        ".*\\.protocol\\.(policy\\..*|time\\.(Availability|SlotProfile|Times).*|Money;)"));
        javac.add(source);
      }
    }
    ExampleExtensions.tool("javac", javac.toArray());
    ExampleExtensions.tool("jar", "cf", jar, "-C", classes, ".");
    return jar;
  }

  private static List<Object> command(String name, Object... more) {
    return CommandProcess.with(CommandProcess.with(List.of(name), scenario.toArray()), more);
  }

  /**
   * The first alternative changes nothing. Each other leaves one example out, and so must differ.
   */
  @Test
  void everyAlternativeGivesOtherResultsAndASweepGivesTheSame() throws Exception {
    Path out = folder.resolve("sweep");
    // On one thread, the run with seed 2 comes after another, whose state it must not see.
    CommandProcess.run(0, folder, command("sweep", "--seeds", 2, "--threads", 1, "--out", out));
    List<List<String>> rows =
        Files.readAllLines(out.resolve("runs.csv")).stream()
            .map(line -> List.of(line.split(",", -1)))
            .toList();
    List<String> columns = rows.get(0);
    List<List<String>> points =
        rows.stream()
            .filter(
                row ->
                    row.get(columns.indexOf("seed")).equals("2")
                        && row.get(columns.indexOf("group")).equals("all"))
            .toList();
    JsonNode metrics = reference.summary().required("metrics");

    assertThat(points.stream().map(row -> row.get(columns.indexOf("mean_wait"))))
        .hasSizeGreaterThan(1)
        .doesNotHaveDuplicates();
    assertThat(columns)
        .filteredOn(metrics::hasNonNull)
        .hasSizeGreaterThan(5)
        .allSatisfy(
            key ->
                assertThat(Double.parseDouble(points.get(0).get(columns.indexOf(key))))
                    .as(key)
                    .isEqualTo(metrics.get(key).asDouble()));
  }

  @Test
  void threeNodesGiveTheSameFilesThoughOneIsKilled() throws Exception {
    RunFolder out = new RunFolder(folder.resolve("three nodes"));
    Path brake = Files.createFile(folder.resolve("brake"));
    try (CommandProcess run =
        new CommandProcess(
            folder,
            List.of(),
            Map.of(SlowAdmission.BRAKE, brake.toString()),
            command("run", "--seed", 2, "--out", out, "--nodes", 3))) {
      // By then the policies have learnt something, which the recovery must bring back.
      run.await("some checkpoints", () -> out.checkpoints() >= 4);
      out.nodes().get(1).destroyForcibly();
      run.await("the loss", () -> run.output().contains("is gone"));
      Files.delete(brake);
      run.awaitExit(0);
    }

    out.assertSameAs(reference);
  }
}
