package org.intergrid.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that let a scenario use its author's own code. */
final class ExtensionFlags {
  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "A jar with policies or listeners of your own.")
  private List<Path> plugins = new ArrayList<>();

  @Mixin private ProgramFlags programs = new ProgramFlags();

  List<Path> plugins() {
    return plugins;
  }

  List<PolicyProgram> programs() {
    return programs.programs();
  }
}
