package org.intergrid.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.sim.suite.JunitXml;
import org.intergrid.sim.suite.ScenarioFinder;
import org.intergrid.sim.suite.ScenarioTester;
import org.intergrid.sim.suite.TestResult;
import org.intergrid.sim.suite.TestResult.TestStatus;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code intergrid test}. */
@Command(
    name = "test",
    description = "Run scenarios as tests of their expectations and of the audit.")
final class TestCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Scenario files, or folders to search for them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Write the results as JUnit XML too.")
  private @Nullable Path junit;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Run each on an Akka cluster of N JVMs.")
  private @Nullable Integer nodes;

  @Mixin private ExtensionFlags extensions = new ExtensionFlags();

  @Override
  public Integer call() {
    BiFunction<ScenarioSource, Simulation, Summary> host = host();
    List<PolicyProgram> enabled = extensions.programs();
    ScenarioFinder found = new ScenarioFinder(paths);
    // Emptying the file first finds a bad path early, and removes an earlier run's verdict.
    writeJunit("");
    PrintWriter out = spec.commandLine().getOut();
    found
        .passedOver()
        .forEach(file -> out.println(Figures.printable("skip   " + file + " (not a scenario)")));
    List<TestResult> results = new ArrayList<>();
    for (Path file : found.scenarios()) {
      TestResult result =
          ScenarioTester.test(
              new ScenarioSource(file, List.of(), null, null, extensions.plugins(), enabled), host);
      results.add(result);
      print(result, out);
    }
    writeJunit(JunitXml.of(results));
    long passed = count(results, TestStatus.PASSED);
    long broken = count(results, TestStatus.BROKEN);
    out.println(
        passed
            + " passed, "
            + count(results, TestStatus.FAILED)
            + " failed"
            + (broken > 0 ? ", " + broken + " could not be run." : "."));
    return passed == results.size() ? 0 : Main.CHECK_FAILED;
  }

  private BiFunction<ScenarioSource, Simulation, Summary> host() {
    if (nodes == null) {
      return (source, simulation) -> simulation.run();
    }
    if (nodes < 1) {
      throw new BadInput("--nodes: give 1 or more");
    }
    ClusterOptions cluster = ClusterOptions.local(nodes);
    return (source, simulation) ->
        ClusterRunner.runInScratch(source, simulation, cluster, spec.commandLine().getErr());
  }

  private static long count(List<TestResult> results, TestStatus status) {
    return results.stream().filter(result -> result.status() == status).count();
  }

  private static void print(TestResult result, PrintWriter out) {
    String line =
        switch (result.status()) {
          case PASSED ->
              "pass   "
                  + result.file()
                  + (result.expectations() == 0
                      ? " (it expects nothing, so only the audit was checked)"
                      : "");
          case FAILED -> "FAIL   " + result.file();
          case BROKEN -> "ERROR  " + result.file();
        };
    out.println(Figures.printable(line));
    Stream.concat(result.problems().stream(), result.warnings().stream())
        .flatMap(String::lines)
        .forEach(one -> out.println("       " + Figures.printable(one)));
    out.flush();
  }

  private void writeJunit(String text) {
    if (junit == null) {
      return;
    }
    // As in 'test --junit tests/*.yaml', where the shell makes the first scenario the flag's value.
    if (junit.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.ya?ml")) {
      throw new BadInput(
          junit.toString(),
          0,
          "--junit would write XML over this; name a file such as results.xml");
    }
    try {
      Path folder = junit.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(junit, text);
    } catch (IOException e) {
      throw new BadInput(
          junit.toString(),
          0,
          "cannot be written: "
              + (e instanceof FileSystemException refusal && refusal.getReason() != null
                  ? refusal.getReason()
                  : "a folder on its path is missing, is a file or is read-only"));
    }
  }
}
