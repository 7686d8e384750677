package org.intergrid.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.export.BatsimExport;
import org.intergrid.sim.export.SwfExport;
import org.intergrid.sim.results.files.ResultFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code intergrid export}. */
@Command(name = "export", description = "Print a finished run in another tool's format.")
final class ExportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "DIR", description = "The run's result folder.")
  private Path folder = Path.of("");

  @Option(
      names = "--format",
      required = true,
      paramLabel = "swf|batsim",
      description = "The Standard Workload Format, or Batsim's jobs file.")
  private String format = "";

  @Override
  public Integer call() throws IOException {
    Writer out = spec.commandLine().getOut();
    switch (format.toLowerCase(Locale.ROOT)) {
      case "swf" -> SwfExport.write(ResultFolder.open(folder), out);
      case "batsim" -> BatsimExport.write(ResultFolder.open(folder), out);
      default -> throw new BadInput("--format: '" + format + "' is unknown; use swf or batsim");
    }
    return 0;
  }
}
