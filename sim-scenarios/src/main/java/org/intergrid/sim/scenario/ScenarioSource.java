package org.intergrid.sim.scenario;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.protocol.PublicApi;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.jspecify.annotations.Nullable;

/**
 * All that another JVM needs to read the same scenario.
 *
 * @param sets each as {@code KEY=VALUE}
 * @param seed in place of the scenario's own
 */
@PublicApi
public record ScenarioSource(
    Path file,
    List<String> sets,
    @Nullable String alternative,
    @Nullable Long seed,
    List<Path> plugins,
    List<PolicyProgram> programs) {
  public ScenarioSource {
    sets = List.copyOf(sets);
    plugins = List.copyOf(plugins);
    programs = List.copyOf(programs);
  }

  /** With no policy programs. */
  public ScenarioSource(
      Path file,
      List<String> sets,
      @Nullable String alternative,
      @Nullable Long seed,
      List<Path> plugins) {
    this(file, sets, alternative, seed, plugins, List.of());
  }

  /** A file as it stands. */
  public static ScenarioSource of(Path file) {
    return new ScenarioSource(file, List.of(), null, null, List.of());
  }

  public ScenarioBuilder builder() {
    ScenarioBuilder builder = ScenarioBuilder.fromFile(file).plugins(plugins).programs(programs);
    if (alternative != null) {
      builder.alternative(alternative);
    }
    sets.forEach(builder::set);
    return seed == null ? builder : builder.seed(seed);
  }

  public Scenario read() {
    return builder().build();
  }

  /** Text that {@link #fromArguments} takes, in any working folder. */
  public List<String> toArguments() {
    List<String> arguments = new ArrayList<>(List.of("file=" + file.toAbsolutePath()));
    sets.forEach(set -> arguments.add("set=" + set));
    plugins.forEach(jar -> arguments.add("plugin=" + jar.toAbsolutePath()));
    programs.forEach(program -> arguments.add("program=" + program.toText()));
    if (alternative != null) {
      arguments.add("alternative=" + alternative);
    }
    if (seed != null) {
      arguments.add("seed=" + seed);
    }
    return arguments;
  }

  public static ScenarioSource fromArguments(List<String> arguments) {
    return new ScenarioSource(
        values(arguments, "file=").map(Path::of).findFirst().orElseThrow(),
        values(arguments, "set=").toList(),
        values(arguments, "alternative=").findFirst().orElse(null),
        values(arguments, "seed=").map(Long::valueOf).findFirst().orElse(null),
        values(arguments, "plugin=").map(Path::of).toList(),
        values(arguments, "program=").map(PolicyProgram::fromText).toList());
  }

  private static Stream<String> values(List<String> arguments, String prefix) {
    return arguments.stream()
        .filter(argument -> argument.startsWith(prefix))
        .map(argument -> argument.substring(prefix.length()));
  }
}
