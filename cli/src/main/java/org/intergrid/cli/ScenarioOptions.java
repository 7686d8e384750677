package org.intergrid.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.sim.scenario.ScenarioSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that pick a scenario and change it. */
final class ScenarioOptions {
  @Parameters(index = "0", paramLabel = "SCENARIO", description = "A scenario file, in YAML.")
  private Path file = Path.of("");

  @Option(names = "--seed", paramLabel = "N", description = "In place of the scenario's seed.")
  private @Nullable Long seed;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Changes one key, as in grids.*.sites.s1.slots=64. The value is YAML.")
  private List<String> sets = new ArrayList<>();

  @Option(
      names = "--alternative",
      paramLabel = "NAME",
      description = "Applies one of the scenario's alternatives, before any --set.")
  private @Nullable String alternative;

  @Mixin private ExtensionFlags extensions = new ExtensionFlags();

  ScenarioSource source() {
    return new ScenarioSource(
        file, sets, alternative, seed, extensions.plugins(), extensions.programs());
  }
}
