package org.intergrid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.intergrid.cli.slurm.SlurmExports;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Figures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code intergrid init}. */
@Command(name = "init", description = "Print a commented scenario to start from.")
final class InitCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Mixin private CentreFlags centres = new CentreFlags();

  @Option(names = "--common-span", description = "Cut every log to the span of the shortest.")
  private boolean commonSpan;

  @Mixin private LogReadingFlags options = new LogReadingFlags();

  @Override
  public Integer call() throws IOException {
    Map<Integer, SlurmExports> exports = centres.exports();
    if (centres.logs().isEmpty()) {
      if (commonSpan) {
        throw new BadInput("--common-span cuts logs, so it needs --from-trace");
      }
      spec.commandLine().getOut().print(starter());
      return 0;
    }
    ScenarioOfLogs scenario =
        new ScenarioOfLogs(centres.logs(), exports, options.reading(), commonSpan);
    spec.commandLine().getOut().print(scenario.write());
    for (String warning : scenario.warnings()) {
      spec.commandLine().getErr().println("warning: " + Figures.printable(warning));
    }
    return 0;
  }

  private static String starter() throws IOException {
    try (InputStream in = InitCommand.class.getResourceAsStream("starter.yaml")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    }
  }
}
