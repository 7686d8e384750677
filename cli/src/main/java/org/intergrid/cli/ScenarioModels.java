package org.intergrid.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.cluster.stepped.ModelSource;
import org.intergrid.engine.Model;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.scenario.ScenarioBundle;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.scenario.Simulation;

/** Builds a scenario's model on a node: from its files, or on another host from a bundle. */
public final class ScenarioModels implements ModelSource {
  private static final String BUNDLE = "bundle=";

  @Override
  public Model open(List<String> arguments) {
    String first = arguments.get(0);
    try {
      ScenarioSource source =
          first.startsWith(BUNDLE)
              ? ScenarioBundle.open(Path.of(first.substring(BUNDLE.length())))
              : ScenarioSource.fromArguments(arguments);
      return Simulation.of(source.read()).model();
    } catch (IOException e) {
      throw new CouldNotFinish("cannot open the scenario that was sent: " + e.getMessage(), e);
    }
  }

  @Override
  public byte[] pack(List<String> arguments) throws IOException {
    ScenarioSource source = ScenarioSource.fromArguments(arguments);
    return ScenarioBundle.pack(source, Simulation.of(source.read()).inputs());
  }

  @Override
  public List<String> unpack(byte[] bundle, Path folder) throws IOException {
    return List.of(BUNDLE + Files.write(folder.resolve("scenario.zip"), bundle));
  }
}
