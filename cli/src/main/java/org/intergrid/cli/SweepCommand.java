package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.sweep.Axis;
import org.intergrid.sim.sweep.Sweep;
import org.intergrid.sim.sweep.SweepResults;
import org.intergrid.sim.sweep.SweepTable;
import org.intergrid.sim.sweep.Workers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code intergrid sweep}. */
@Command(
    name = "sweep",
    description = "Run every alternative and varied value with the same seeds, and compare them.")
final class SweepCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Option(
      names = "--vary",
      paramLabel = "KEY=A,B,C",
      description = "Try each of these values for a key. May be repeated.")
  private List<String> varied = new ArrayList<>();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      required = true,
      description = "How many seeds to run at each point, counting up from the scenario's.")
  private int seeds;

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description = "The alternative, or varied KEY=VALUE, to take paired differences against.")
  private @Nullable String baseline;

  @Option(
      names = "--groups",
      split = ",",
      paramLabel = "SORT",
      description = "Keep only these groups, beside all: any of grid, kind, site, width and user.")
  private List<String> groups = new ArrayList<>();

  @Option(names = "--out", paramLabel = "DIR", description = "Default: results/NAME.")
  private @Nullable Path out;

  @Option(names = "--resume", description = "Keep the runs in DIR whose inputs have not changed.")
  private boolean resume;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many runs go on at once in this process (default: one for each core).")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Mixin private ClusterFlags cluster = new ClusterFlags();

  @Override
  public Integer call() {
    if (threads < 1) {
      throw new BadInput("--threads must be at least 1");
    }
    PrintWriter err = spec.commandLine().getErr();
    ScenarioSource source = scenario.source();
    Sweep sweep =
        new Sweep(source, varied.stream().map(Axis::parse).toList(), seeds, baseline, groups);
    sweep.warnings().forEach(err::println);
    Path folder = out != null ? out : Path.of("results", sweep.name());
    Workers workers =
        cluster.wanted() ? new ClusterWorkers(cluster.options(), folder) : Workers.threads(threads);
    SweepResults results;
    try (ProgressBar bar = ProgressBar.onTerminal(err, "runs")) {
      results = sweep.run(folder, resume, workers, (done, total) -> bar.follow(done, () -> total));
    }
    spec.commandLine().getOut().print(SweepTable.of(results));
    spec.commandLine().getOut().println("Results are in " + folder);
    results.warnings().forEach(err::println);
    results.problems().forEach(err::println);
    if (!results.finished()) {
      return Main.COULD_NOT_FINISH;
    }
    return results.passed() ? 0 : Main.CHECK_FAILED;
  }
}
