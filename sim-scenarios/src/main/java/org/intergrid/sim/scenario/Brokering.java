package org.intergrid.sim.scenario;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.jspecify.annotations.Nullable;

/**
 * A scenario's brokers, catalogues and broker jobs. Where it has none of their keys, nothing of the
 * broker is loaded until a live federation asks for the defaults.
 */
public final class Brokering {
  private final Section top;
  private final KnownNames roster;
  private final Path folder;
  private final boolean central;
  private final Map<String, Section> ownKeys = new HashMap<>();
  private final Set<Path> files = new LinkedHashSet<>();
  private @Nullable BrokerReader brokers;
  private @Nullable BrokerJobReader jobs;

  Brokering(Section top, KnownNames roster, Path folder, boolean central) {
    this.top = top;
    this.roster = roster;
    this.folder = folder;
    this.central = central;
    for (Field item : top.items("grids")) {
      Section grid = item.openSection();
      if (grid.has("broker")) {
        Section keys = grid.get("broker").section(Keys.BROKER);
        GridReader.names(grid, ScenarioLimits.GRIDS).forEach(name -> ownKeys.put(name, keys));
      }
    }
    if (!ownKeys.isEmpty() || top.has("brokers") || top.has("catalogue") || top.has("replicas")) {
      roster.grids().forEach(grid -> config(grid.name()));
    }
  }

  /** Whether a simulation has brokers: they would have nothing to do without jobs. */
  boolean isUsed() {
    return jobs != null;
  }

  /** The configuration of a grid's broker, but for what depends on the host. */
  public synchronized BrokerConfig config(String grid) {
    if (brokers == null) {
      brokers = new BrokerReader(top, ownKeys, roster, folder, files);
    }
    return brokers.config(grid).setGateway(central ? Scenario.CENTRAL : grid).build();
  }

  Message configMessage(String grid, long patienceMs) {
    return config(grid).toBuilder().setPatienceMs(patienceMs).build();
  }

  BrokerJobReader jobs() {
    if (jobs == null) {
      jobs = new BrokerJobReader(this::config, folder, files);
    }
    return jobs;
  }

  Set<String> jobIds() {
    return jobs == null ? Set.of() : jobs.ids();
  }

  /** A job's DVE has the job's id, so no request may have it too. */
  void refuseNamesake(Script.Request request) {
    String name = request.name();
    if (jobs != null && jobs.ids().contains(name.replaceFirst("~\\d+$", ""))) {
      throw request.place().bad("'" + name + "' is also a job's name; choose another");
    }
  }

  /** The job and BPDL files that were read. */
  Set<Path> files() {
    return files;
  }
}
