package org.intergrid.sim.scenario;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Image;
import org.intergrid.sim.results.RunConditions;
import org.intergrid.sim.scenario.keys.PeeringKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.peering.NetworkReader;
import org.intergrid.sim.scenario.peering.Parties;
import org.intergrid.sim.scenario.peering.PeeringReader;
import org.intergrid.sim.scenario.policies.Extensions;
import org.intergrid.sim.scenario.policies.PolicyReader;
import org.intergrid.sim.scenario.requests.ExpectationReader;
import org.intergrid.sim.scenario.requests.RequestReader;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.workloads.WorkloadReader;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlWriter;
import org.jspecify.annotations.Nullable;

/** Reads a whole scenario, whose alternative and settings have been applied. */
final class ScenarioReader {
  private ScenarioReader() {}

  static Scenario read(
      Mapping root,
      Path folder,
      Extensions extensions,
      List<Path> plugins,
      @Nullable String alternative,
      List<String> settings) {
    Section top = TopLevelKeys.SCENARIO_KEYS.read(new Field("", root));
    String name = top.get(TopLevelKeys.NAME);
    long seed = top.get(TopLevelKeys.SEED);
    long untilMs = top.get(TopLevelKeys.UNTIL).orElse(Times.NEVER);
    Section measure = top.nested(TopLevelKeys.MEASURE);
    long fromMs = measure.get(TopLevelKeys.MEASURE_FROM);
    long toMs = measure.get(TopLevelKeys.MEASURE_TO).orElse(Times.NEVER);
    if (toMs <= fromMs) {
      throw measure.field(TopLevelKeys.MEASURE_TO).bad("must come after 'from'");
    }

    PolicyReader policyReader = new PolicyReader(extensions.policies());
    List<Image> images = RequestReader.images(top.items(TopLevelKeys.IMAGES));
    RequestReader requests = new RequestReader(policyReader, images);
    GridReader grids = new GridReader(top, policyReader, new WorkloadReader(folder, requests));
    boolean central = grids.central() != null;
    GridIndex index = new GridIndex(grids.grids());
    KnownNames names = index.names();
    PeeringReader peering = new PeeringReader(names, index.withoutClouds(), index.slots(), seed);
    NetworkReader network = new NetworkReader(top);
    List<Contract> agreed = contracts(top, peering, network);

    Brokering brokering = new Brokering(top, grids.grids(), names, folder, central);
    ScriptReader steps =
        new ScriptReader(
            top.items(TopLevelKeys.SCRIPT), index, requests, peering, brokering, untilMs, central);
    Membership membership = steps.membership(agreed);
    List<Grid> atStart = grids.grids().stream().map(grid -> atStart(grid, membership)).toList();
    List<Contract> contracts = central ? List.of() : membership.inForce();
    Script script = steps.read(membership);
    brokering.noteContracts(contracts, script);
    requests.checkNames(names);

    Set<String> submitted = new LinkedHashSet<>();
    for (Script.Request request : script.requests()) {
      submitted.add(request.name());
    }
    submitted.addAll(brokering.jobIds());
    ExpectationReader expectations =
        new ExpectationReader(names, submitted, !extensions.listeners().isEmpty());
    NetworkFaults faults =
        network.faults(steps.network().blackouts(), steps.network().messageSteps());
    return new Scenario(
        name,
        seed,
        network.timing(peering),
        faults,
        untilMs,
        fromMs,
        toMs,
        atStart,
        grids.central(),
        contracts,
        images,
        script,
        brokering,
        top.items(TopLevelKeys.EXPECT).stream().map(expectations::read).toList(),
        extensions.policies(),
        YamlWriter.write(root),
        folder,
        plugins,
        extensions,
        policyReader.warnings(),
        policyReader.anyOwnPolicy(),
        new RunConditions(alternative, settings, faults));
  }

  private static List<Contract> contracts(
      Section top, PeeringReader peering, NetworkReader network) {
    List<Contract> contracts = new ArrayList<>();
    for (Section cloud : top.items(TopLevelKeys.CLOUDS)) {
      contracts.addAll(peering.cloud(cloud));
    }
    for (Section entry : top.items(TopLevelKeys.PEERING)) {
      List<Parties> parties = peering.parties(entry);
      contracts.addAll(peering.contracts(entry, parties));
      if (entry.has(PeeringKeys.DELAY)) {
        network.setDelay(entry.get(PeeringKeys.DELAY), parties);
      }
    }
    return contracts;
  }

  /** The grid with its sites marked absent where they take no part at time 0. */
  private static Grid atStart(Grid grid, Membership membership) {
    List<Site> sites = new ArrayList<>();
    for (Site site : grid.sites()) {
      boolean present = membership.takesPart(site);
      sites.add(present ? site : site.with(site.config().toBuilder().setAbsent(true)));
    }
    return grid.withSites(List.copyOf(sites));
  }
}
