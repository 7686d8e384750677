package org.intergrid.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.policies.Plugins;
import org.intergrid.sim.torture.Torture;
import org.intergrid.sim.torture.Verdict;
import org.intergrid.text.ShellWords;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code intergrid torture}. */
@Command(name = "torture", description = "Try random federations under random faults and restarts.")
final class TortureCommand implements Callable<Integer> {
  private static final int MOST_SAVED = 20;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--seeds", paramLabel = "N", description = "How many seeds to try.")
  private @Nullable Long seeds;

  @Option(names = "--from", paramLabel = "SEED", description = "The first seed. Default: 1.")
  private long from = 1;

  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description = "Try this scenario, such as a saved failure, in place of seeds.")
  private @Nullable Path scenario;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where failures' scenarios are saved. Default: results/torture.")
  private Path out = Path.of("results", "torture");

  @Option(names = "--plugin", paramLabel = "JAR", description = "Draw on this jar's policies too.")
  private List<Path> plugins = new ArrayList<>();

  @Mixin private ProgramFlags programs = new ProgramFlags();

  private final AtomicLong tried = new AtomicLong();
  private long failed;
  private long jobs;
  private long events;
  private long restarts;

  @Override
  public Integer call() {
    if (scenario != null && seeds == null) {
      count(
          Torture.trial(
              ScenarioBuilder.fromFile(scenario)
                  .plugins(plugins)
                  .programs(programs.programs())
                  .build()));
    } else if (scenario == null && seeds != null) {
      trySeeds(seeds);
    } else {
      throw new BadInput("give either --seeds N or --scenario FILE");
    }
    printed()
        .printf(
            "%s of %s passed: %s jobs, %s events, %s restarts.%n",
            Figures.grouped(tried.get() - failed),
            Figures.grouped(tried.get()) + (tried.get() == 1 ? " seed" : " seeds"),
            Figures.grouped(jobs),
            Figures.grouped(events),
            Figures.grouped(restarts));
    return failed == 0 ? 0 : Main.CHECK_FAILED;
  }

  private void trySeeds(long count) {
    if (count < 1 || from > Long.MAX_VALUE - (count - 1)) {
      throw new BadInput("--seeds: must be at least 1, and end below 2^63 counting from --from");
    }
    Torture torture = new Torture(Plugins.open(plugins, programs.programs(), List.of()).policies());
    try (ProgressBar bar = ProgressBar.onTerminal(spec.commandLine().getErr(), "seeds")) {
      bar.follow(tried::get, () -> count);
      torture.run(
          from,
          count,
          verdict -> {
            count(verdict);
            if (verdict.finding() != null && failed <= MOST_SAVED) {
              printed().println("  Repeat it: " + commandToRepeat(save(torture, verdict)));
            }
          });
    }
  }

  private String commandToRepeat(Path saved) {
    StringBuilder command = new StringBuilder("intergrid torture --scenario " + forShell(saved));
    plugins.forEach(jar -> command.append(" --plugin ").append(forShell(jar)));
    return command + programs.forShell();
  }

  private static String forShell(Path file) {
    String text = file.toString();
    return text.matches("[\\w./-]+") ? text : ShellWords.quote(text);
  }

  private void count(Verdict verdict) {
    tried.incrementAndGet();
    jobs += verdict.jobs();
    events += verdict.events();
    restarts += verdict.restarts();
    if (verdict.finding() != null) {
      failed++;
      printed().println("seed " + verdict.seed() + " failed: " + verdict.finding());
    }
  }

  private Path save(Torture torture, Verdict verdict) {
    String name = "torture-" + verdict.seed() + ".yaml";
    String comment = String.valueOf(verdict.finding()).lines().findFirst().orElse("");
    String text = "# " + Figures.printable(comment) + "\n" + torture.yaml(verdict.seed());
    try (StagedFiles files = new StagedFiles(out)) {
      files.create(name).write(text.getBytes(StandardCharsets.UTF_8));
      files.commit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.resolve(name);
  }

  private PrintWriter printed() {
    return spec.commandLine().getOut();
  }
}
