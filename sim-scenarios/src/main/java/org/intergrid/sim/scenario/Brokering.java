package org.intergrid.sim.scenario;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.sim.scenario.brokers.BrokerJobReader;
import org.intergrid.sim.scenario.brokers.BrokerReader;
import org.intergrid.sim.scenario.keys.GridKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Place;
import org.jspecify.annotations.Nullable;

/**
 * A scenario's brokers, catalogues and broker jobs. Where it has none of their keys, nothing of the
 * broker is loaded until a live federation asks for the defaults.
 */
public final class Brokering {
  private final Section top;
  private final List<Grid> grids;
  private final KnownNames names;
  private final Path folder;
  private final boolean central;
  private final Map<String, Section> ownKeys = new HashMap<>();
  private final Set<Path> files = new LinkedHashSet<>();
  private final Set<String> borrowers = new HashSet<>();
  private final Map<String, Set<String>> borrowersByLender = new HashMap<>();
  private @Nullable BrokerReader brokers;
  private @Nullable BrokerJobReader jobs;

  Brokering(Section top, List<Grid> grids, KnownNames names, Path folder, boolean central) {
    this.top = top;
    this.grids = grids;
    this.names = names;
    this.folder = folder;
    this.central = central;
    for (Section grid : top.get(TopLevelKeys.GRIDS)) {
      if (grid.has(GridKeys.BROKER)) {
        Section keys = grid.get(GridKeys.BROKER);
        GridReader.gridNames(grid).forEach(name -> ownKeys.put(name, keys));
      }
    }
    if (!ownKeys.isEmpty()
        || top.has(TopLevelKeys.BROKERS)
        || top.has(TopLevelKeys.CATALOGUE)
        || top.has(TopLevelKeys.REPLICAS)) {
      // Reading every configuration now reports its mistakes with the rest of the scenario's.
      names.grids().forEach(this::config);
    }
  }

  /** Notes which grids' jobs are bound by contracts, those that the script makes included. */
  synchronized void noteContracts(List<Contract> atStart, Script script) {
    atStart.forEach(this::note);
    for (Script.Step step : script.steps()) {
      if (step.message() instanceof Contract contract) {
        note(contract);
      }
    }
  }

  private void note(Contract contract) {
    borrowers.add(contract.getBorrower());
    borrowersByLender
        .computeIfAbsent(contract.getLender(), lender -> new LinkedHashSet<>())
        .add(contract.getBorrower());
  }

  /** Whether a simulation has brokers: they would have nothing to do without jobs. */
  boolean isUsed() {
    return jobs != null;
  }

  /** The configuration of a grid's broker, but for what depends on the host. */
  public synchronized BrokerConfig config(String grid) {
    if (brokers == null) {
      List<String> realSites =
          grids.stream()
              .flatMap(one -> one.sites().stream())
              .filter(Site::hasRealDriver)
              .map(Site::name)
              .toList();
      brokers = new BrokerReader(top, ownKeys, names, realSites, folder, files);
    }
    BrokerConfig.Builder config = brokers.config(grid);
    for (Grid each : grids) {
      if (each.name().equals(grid)) {
        config.setMaxHops(each.gateway().getMaxHops());
      }
      for (Site site : each.sites()) {
        if (site.config().getBootMs() > 0) {
          config.putBootMs(site.name(), site.config().getBootMs());
        }
      }
    }
    // A grid that borrows is bound towards every peer, so it need not know its borrowers.
    if (!borrowers.contains(grid)) {
      config.addAllBorrowers(borrowersByLender.getOrDefault(grid, Set.of()));
    }
    return config
        .setBorrows(borrowers.contains(grid))
        .setGateway(central ? Scenario.CENTRAL : grid)
        .build();
  }

  /** The whole configuration, typed so that the caller need not load the broker's classes. */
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

  Map<Place, String> jobsTooLate() {
    return jobs == null ? Map.of() : jobs.tooLate();
  }

  /** A job's DVE has the job's id, so no request may have it too. */
  void refuseNameOfJob(Script.Request request) {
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
