package org.intergrid.sim.suite;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.suite.TestResult.TestStatus;

/** Runs one scenario as a test. Whatever goes wrong with it is its result, so the next can run. */
public final class ScenarioTester {
  private final ScenarioSource source;
  private final BiFunction<ScenarioSource, Simulation, Summary> host;
  private final List<String> problems = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private int expectations;
  private boolean broken;

  private ScenarioTester(
      ScenarioSource source, BiFunction<ScenarioSource, Simulation, Summary> host) {
    this.source = source;
    this.host = host;
  }

  /**
   * Runs the scenario, and each alternative that has an {@code expect} of its own. The others are
   * only read: they are baselines, for which the scenario's expectations were not written.
   *
   * @param host runs a simulation that was made from a source
   */
  public static TestResult test(
      ScenarioSource source, BiFunction<ScenarioSource, Simulation, Summary> host) {
    long startNanos = System.nanoTime();
    ScenarioTester tester = new ScenarioTester(source, host);
    tester.guarded("", tester::runAll);
    TestStatus status =
        tester.broken
            ? TestStatus.BROKEN
            : tester.problems.isEmpty() ? TestStatus.PASSED : TestStatus.FAILED;
    return new TestResult(
        source.file(),
        status,
        List.copyOf(tester.problems),
        List.copyOf(tester.warnings),
        tester.expectations,
        Duration.ofNanos(System.nanoTime() - startNanos));
  }

  private void runAll() {
    ScenarioBuilder builder = source.builder();
    run("", source, builder.build());
    for (String name : builder.alternatives()) {
      String prefix = "alternative " + name + ": ";
      ScenarioSource other =
          new ScenarioSource(
              source.file(),
              source.sets(),
              name,
              source.seed(),
              source.plugins(),
              source.programs());
      guarded(
          prefix,
          () -> {
            Scenario scenario = other.read();
            if (builder.changesExpectations(name)) {
              run(prefix, other, scenario);
            }
          });
    }
  }

  private void run(String prefix, ScenarioSource from, Scenario scenario) {
    Simulation simulation = Simulation.of(scenario);
    warnings.addAll(simulation.warnings());
    Summary summary = host.apply(from, simulation);
    expectations += scenario.expectations().size();
    summary.problems().forEach(line -> problems.add(prefix + line));
    // A fault that never struck has not been survived.
    summary
        .host()
        .warnings()
        .forEach(line -> problems.add(prefix + line.replaceFirst(": warning: ", ": ")));
  }

  private void guarded(String prefix, Runnable work) {
    try {
      work.run();
    } catch (BadInput | CouldNotFinish e) {
      broken = true;
      problems.add(prefix + e.getMessage());
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      broken = true;
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      problems.add(
          prefix
              + "could not finish, through a fault in InterGrid or in a plug-in:\n"
              + trace.toString().replace("\t", "  ").strip());
    }
  }
}
