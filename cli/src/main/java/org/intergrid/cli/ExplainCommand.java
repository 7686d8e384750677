package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.intergrid.sim.explain.Explanation;
import org.intergrid.sim.results.files.ResultFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code intergrid explain}. */
@Command(name = "explain", description = "Tell the story of one job or request of a finished run.")
final class ExplainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "DIR", description = "The run's result folder.")
  private Path folder = Path.of("");

  @Parameters(index = "1", paramLabel = "ID", description = "An id from its jobs.csv.")
  private String id = "";

  @Option(names = "--plugin", paramLabel = "JAR", description = "A jar that the run used.")
  private List<Path> plugins = new ArrayList<>();

  @Mixin private ProgramFlags programs = new ProgramFlags();

  @Override
  public Integer call() {
    Explanation explanation = Explanation.of(ResultFolder.open(folder), id);
    PrintWriter out = spec.commandLine().getOut();
    // The facts come first, because the story needs a rerun, which may take as long as the run.
    out.println(explanation.facts());
    out.print(explanation.story(plugins, programs.programs()));
    return 0;
  }
}
