package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.server.LoadExperiment;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.Simulation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code intergrid load}. */
@Command(description = "Run a scenario to its end on the live actors, and write its results.")
final class LoadCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Option(
      names = "--speed",
      required = true,
      paramLabel = "N",
      description = "How many times faster than the wall clock the scenario's runs.")
  private double speed;

  @Option(names = "--nodes", paramLabel = "N", description = "How many JVMs to start. Default: 1.")
  private int nodes = 1;

  @Option(
      names = "--journal",
      paramLabel = "JDBC_URL",
      description = "Keep the journal in PostgreSQL. Default: embedded, in DIR/server.")
  private @Nullable String journal;

  @Option(
      names = "--kill",
      paramLabel = "NODE@TIME",
      description = "End a node as kill -9 does, at a time on the scenario's clock, as in 2@30m.")
  private List<String> kills = new ArrayList<>();

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Of the dashboard and the web API. Default: any.")
  private int port;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the results. Default: results/NAME-load.")
  private @Nullable Path out;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    Simulation simulation = Simulation.of(scenario.source().read());
    simulation.warnings().forEach(err::println);
    Path folder = out == null ? Path.of("results", simulation.scenario().name() + "-load") : out;
    LoadExperiment.LoadPlan plan =
        new LoadExperiment.LoadPlan(
            scenario.source(),
            speed,
            nodes,
            journal,
            port,
            kills.stream().map(LoadCommand::kill).toList(),
            folder);
    Summary summary;
    try (LoadExperiment experiment = new LoadExperiment(plan, simulation, err::println);
        ProgressBar bar = ProgressBar.onTerminal(err, "jobs")) {
      Runtime.getRuntime().addShutdownHook(new Thread(experiment::close, "stop-load"));
      bar.follow(experiment::ended, simulation::jobCount);
      summary = experiment.run();
    }
    int status = RunCommand.report(summary, folder, spec.commandLine());
    // The results are whole, but they are not those of the policies that the scenario names.
    return Objects.requireNonNull(summary.host().live()).faults().isEmpty()
        ? status
        : Main.CHECK_FAILED;
  }

  private static LoadExperiment.PlannedKill kill(String text) {
    String[] parts = text.split("@", -1);
    if (parts.length != 2) {
      throw new BadInput("--kill: give a node and a time, as in 2@30m");
    }
    return new LoadExperiment.PlannedKill(
        FlagValues.read("--kill", () -> Quantities.count(parts[0])),
        FlagValues.durationMs("--kill", parts[1]));
  }
}
