package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.intergrid.sim.compare.Comparison;
import org.intergrid.sim.compare.ComparisonTable;
import org.intergrid.sim.results.files.ResultFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code intergrid compare}. */
@Command(
    name = "compare",
    description = "Pair two runs job by job, and show who gained and who lost.")
final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "BEFORE", description = "The baseline's result folder.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "AFTER", description = "The other run's result folder.")
  private Path after = Path.of("");

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write a row for each job and for each group, as CSV files, to this folder.")
  private @Nullable Path out;

  @Override
  public Integer call() {
    Comparison comparison = Comparison.of(ResultFolder.open(before), ResultFolder.open(after), out);
    PrintWriter printed = spec.commandLine().getOut();
    printed.print(ComparisonTable.of(comparison));
    if (out != null) {
      printed.println();
      printed.println("Every job and group is in " + out);
    }
    printed.flush();
    comparison.warnings().forEach(spec.commandLine().getErr()::println);
    return 0;
  }
}
