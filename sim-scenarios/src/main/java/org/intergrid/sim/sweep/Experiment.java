package org.intergrid.sim.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.scenario.policies.Extensions;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.sim.scenario.yaml.YamlText;
import org.intergrid.sim.workload.Traces;
import org.jspecify.annotations.Nullable;

/**
 * A scenario with its logs and plug-ins, each read once, so that editing a file during a sweep does
 * not change it. Any number of threads may make runs of it at once.
 */
public final class Experiment {
  /** The packed form is one byte array of base64 text, so it must stay well below 2 GiB. */
  private static final long MOST_PACKED_BYTES = 512L << 20;

  private final String yaml;
  private final Path file;
  private final List<Path> plugins;
  private final List<PolicyProgram> programs;
  private final Traces traces;
  private final Set<Path> logs = new TreeSet<>();
  private volatile @Nullable Extensions extensions;

  /** What {@link #pack} writes. The files are keyed by their paths on the host that packed them. */
  private record PackedExperiment(
      String yaml,
      String file,
      List<String> plugins,
      List<PolicyProgram> programs,
      Map<String, byte[]> files) {}

  Experiment(Path file, List<Path> plugins, List<PolicyProgram> programs) {
    this(YamlText.load(file), file, plugins, programs, new Traces());
  }

  private Experiment(
      String yaml, Path file, List<Path> plugins, List<PolicyProgram> programs, Traces traces) {
    this.yaml = yaml;
    this.file = file;
    this.plugins = plugins;
    this.programs = programs;
    this.traces = traces;
  }

  List<String> alternatives() {
    return builder().alternatives();
  }

  private ScenarioBuilder builder() {
    Path folder = Objects.requireNonNullElse(file.getParent(), Path.of(""));
    return ScenarioBuilder.fromText(yaml, file.toString(), folder)
        .plugins(plugins)
        .programs(programs);
  }

  /** A run's scenario, which still has the scenario's own seed and not the run's. */
  ScenarioBuilder builder(SweepRun sweepRun) {
    ScenarioBuilder builder = builder();
    Extensions loaded = extensions;
    if (loaded != null) {
      builder.extensions(loaded);
    }
    if (sweepRun.alternative() != null) {
      builder.alternative(sweepRun.alternative());
    }
    sweepRun.sets().forEach(builder::set);
    return builder;
  }

  /** Checks a run and reads its logs. */
  Simulation prepare(SweepRun sweepRun) {
    Scenario scenario = builder(sweepRun).seed(sweepRun.seed()).build();
    extensions = scenario.extensions();
    Simulation simulation = Simulation.of(scenario, traces);
    synchronized (logs) {
      simulation.inputs().forEach(log -> logs.add(log.toAbsolutePath()));
    }
    return simulation;
  }

  /** Whatever goes wrong, in a plug-in too, is this run's result and harms no other. */
  public RunResult run(SweepRun sweepRun) {
    try {
      return RunResult.of(prepare(sweepRun).run());
    } catch (OutOfMemoryError e) {
      return RunResult.error("out of memory; use fewer --threads, or raise -Xmx in JAVA_OPTS");
    } catch (CouldNotFinish e) {
      return RunResult.error(String.valueOf(e.getMessage()).replaceAll("\n *", " | "));
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      return RunResult.error(e instanceof BadInput ? String.valueOf(e.getMessage()) : e.toString());
    }
  }

  /**
   * The experiment as bytes, for another process.
   *
   * @param withFiles whether to include the logs and plug-ins, which other hosts do not have
   */
  public byte[] pack(boolean withFiles) {
    List<Path> jars = plugins.stream().map(Path::toAbsolutePath).toList();
    List<Path> wanted = new ArrayList<>(jars);
    synchronized (logs) {
      wanted.addAll(logs);
    }
    Map<String, byte[]> files = new LinkedHashMap<>();
    long bytes = 0;
    for (Path each : withFiles ? wanted : List.<Path>of()) {
      try {
        bytes += Files.size(each);
        if (bytes > MOST_PACKED_BYTES) {
          throw new BadInput(
              each.toString(), 0, "other hosts can be sent 512 MiB of files; compress the logs");
        }
        files.put(each.toString(), Files.readAllBytes(each));
      } catch (IOException e) {
        throw new BadInput(each.toString(), 0, "cannot be read: " + e.getMessage());
      }
    }
    List<String> jarNames = jars.stream().map(Path::toString).toList();
    return SweepJson.MAPPER.writeValueAsBytes(
        new PackedExperiment(yaml, file.toAbsolutePath().toString(), jarNames, programs, files));
  }

  /** The reverse of {@link #pack}. Files go into the scratch folder, under names chosen here. */
  public static Experiment unpack(byte[] packed, Path scratch) throws IOException {
    PackedExperiment contents = SweepJson.MAPPER.readValue(packed, PackedExperiment.class);
    Map<Path, Path> copies = new LinkedHashMap<>();
    for (Map.Entry<String, byte[]> sent : contents.files().entrySet()) {
      String name = copies.size() + (contents.plugins().contains(sent.getKey()) ? ".jar" : ".log");
      copies.put(Path.of(sent.getKey()), Files.write(scratch.resolve(name), sent.getValue()));
    }
    List<Path> jars =
        contents.plugins().stream()
            .map(Path::of)
            .map(jar -> copies.getOrDefault(jar, jar))
            .toList();
    return new Experiment(
        contents.yaml(), Path.of(contents.file()), jars, contents.programs(), new Traces(copies));
  }
}
