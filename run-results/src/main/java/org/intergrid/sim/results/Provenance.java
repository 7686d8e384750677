package org.intergrid.sim.results;

import java.nio.file.Path;
import java.util.List;

/**
 * What it takes to repeat a run.
 *
 * @param resolvedYaml the scenario with every override applied, or empty if it has no text
 * @param baseFolder what the scenario's relative paths start from
 * @param inputs the traces that it reads
 * @param plugins the jars that its policies may come from
 * @param programs the files that the commands of its policy programs name
 */
public record Provenance(
    String resolvedYaml,
    Path baseFolder,
    List<Path> inputs,
    List<Path> plugins,
    List<Path> programs) {
  /** For a run that cannot be repeated from files. */
  public static final Provenance NONE =
      new Provenance("", Path.of(""), List.of(), List.of(), List.of());

  public Provenance {
    inputs = List.copyOf(inputs);
    plugins = List.copyOf(plugins);
    programs = List.copyOf(programs);
  }
}
