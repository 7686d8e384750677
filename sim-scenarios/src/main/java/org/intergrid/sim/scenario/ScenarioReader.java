package org.intergrid.sim.scenario;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Image;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlWriter;

/** Reads a whole scenario, whose alternative and settings have been applied. */
final class ScenarioReader {
  private ScenarioReader() {}

  static Scenario read(Mapping root, Path folder, Policies policies, List<Path> plugins) {
    Section top = new Section("", root).allowing(Keys.SCENARIO);
    String name = top.get("name").name();
    long seed = seed(top.get("seed"));
    long untilMs = top.find("until").map(Field::limitMs).orElse(Times.NEVER);
    Section measure = top.find("measure").map(field -> field.section(Keys.MEASURE)).orElse(null);
    long fromMs = measure == null ? 0 : measure.find("from").map(Field::durationMs).orElse(0L);
    long toMs = Times.NEVER;
    if (measure != null && measure.has("to")) {
      toMs = measure.get("to").limitMs();
      if (toMs <= fromMs) {
        throw measure.get("to").bad("must come after 'from'");
      }
    }

    PolicyReader policyReader = new PolicyReader(policies);
    List<Image> images = RequestReader.images(top.items("images"));
    RequestReader requests = new RequestReader(policyReader, images);
    GridReader grids = new GridReader(top, policyReader, new WorkloadReader(folder, requests));
    boolean central = grids.central() != null;
    KnownNames roster = new KnownNames(grids.grids());
    PeeringReader peering = new PeeringReader(roster, seed);
    NetworkReader network = new NetworkReader(top);
    List<Contract> agreed = contracts(top, peering, network);

    Brokering brokering = new Brokering(top, roster, folder, central);
    ScriptReader steps =
        new ScriptReader(
            top.items("script"), roster, requests, peering, brokering, untilMs, central);
    Membership membership = steps.membership(agreed);
    List<Grid> atStart = grids.grids().stream().map(grid -> atStart(grid, membership)).toList();
    List<Contract> contracts = central ? List.of() : membership.inForce();
    Script script = steps.read(membership);
    requests.checkNames(roster);
    ExpectationReader expectations = new ExpectationReader(roster, script, brokering);

    return new Scenario(
        name,
        seed,
        network.timing(peering),
        network.faults(steps.blackouts()),
        untilMs,
        fromMs,
        toMs,
        atStart,
        grids.central(),
        contracts,
        images,
        script,
        brokering,
        top.items("expect").stream().map(expectations::read).toList(),
        policies,
        YamlWriter.write(root),
        folder,
        plugins);
  }

  private static long seed(Field field) {
    try {
      return Long.parseLong(field.text());
    } catch (NumberFormatException e) {
      throw field.bad("'" + field.text() + "' is not a whole number of at most 18 digits");
    }
  }

  private static List<Contract> contracts(
      Section top, PeeringReader peering, NetworkReader network) {
    List<Contract> contracts = new ArrayList<>();
    top.items("clouds").forEach(cloud -> contracts.addAll(peering.cloud(cloud.openSection())));
    for (Field item : top.items("peering")) {
      Section entry = item.section(Keys.PEERING);
      List<PeeringReader.Parties> parties = peering.parties(entry);
      contracts.addAll(PeeringReader.contracts(entry, parties));
      entry.find("delay").ifPresent(delay -> network.delay(delay, parties));
    }
    return contracts;
  }

  private static Grid atStart(Grid grid, Membership membership) {
    List<Site> sites = new ArrayList<>();
    for (Site site : grid.sites()) {
      boolean present = membership.takesPart(site);
      sites.add(present ? site : site.with(site.config().toBuilder().setAbsent(true)));
    }
    return grid.withSites(List.copyOf(sites));
  }
}
