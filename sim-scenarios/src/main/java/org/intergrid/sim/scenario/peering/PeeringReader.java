package org.intergrid.sim.scenario.peering;

import static org.intergrid.sim.scenario.keys.PeeringKeys.BETWEEN;
import static org.intergrid.sim.scenario.keys.PeeringKeys.BORROWER;
import static org.intergrid.sim.scenario.keys.PeeringKeys.DEGREE;
import static org.intergrid.sim.scenario.keys.PeeringKeys.GRIDS;
import static org.intergrid.sim.scenario.keys.PeeringKeys.HUB;
import static org.intergrid.sim.scenario.keys.PeeringKeys.LENDER;
import static org.intergrid.sim.scenario.keys.PeeringKeys.LINKS;
import static org.intergrid.sim.scenario.keys.PeeringKeys.TOPOLOGY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.sim.scenario.keys.PeeringKeys.Topology;
import org.intergrid.sim.scenario.keys.ScenarioLimits;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;

/** Reads who may borrow from whom, and on what terms. */
public final class PeeringReader {
  private final KnownNames names;
  private final List<String> gridsWithoutClouds;
  private final Map<String, Long> slotsByGrid;
  private final long seed;
  private long pairCount;

  public PeeringReader(
      KnownNames names, List<String> gridsWithoutClouds, Map<String, Long> slotsByGrid, long seed) {
    this.names = names;
    this.gridsWithoutClouds = gridsWithoutClouds;
    this.slotsByGrid = slotsByGrid;
    this.seed = Draws.mix(seed, "topology");
  }

  /** A contract on an entry's terms for each of these pairs. */
  public List<Contract> contracts(Section entry, List<Parties> parties) {
    ContractTerms terms = new ContractTerms(entry);
    List<Contract> contracts = new ArrayList<>(parties.size());
    for (Parties pair : parties) {
      contracts.add(terms.between(pair, Objects.requireNonNull(slotsByGrid.get(pair.lender()))));
    }
    return contracts;
  }

  /** A cloud lends to the grids that it names, or else to all. */
  public List<Contract> cloud(Section cloud) {
    List<String> borrowers = groupOrAll(cloud, SiteKeys.BORROWERS);
    return contracts(cloud, oneWay(borrowers, List.of(cloud.get(SiteKeys.NAME)), cloud));
  }

  /** Whom an entry is about. A link gives two pairs, one each way. */
  public List<Parties> parties(Section entry) {
    if (entry.has(TOPOLOGY) || entry.has(LINKS)) {
      entry.refuse("cannot stand beside a topology", BETWEEN, BORROWER, LENDER);
      return topology(entry);
    }
    entry.refuse("belongs with 'topology'", GRIDS, HUB, DEGREE);
    if (entry.has(BETWEEN)) {
      entry.refuse("cannot stand beside 'between', which goes both ways", BORROWER, LENDER);
      return bothWays(entry.get(BETWEEN), entry);
    } else if (!entry.has(BORROWER) && !entry.has(LENDER)) {
      throw entry.bad("needs 'topology', 'between', or 'borrower' and 'lender'");
    }
    return oneWay(names.group(entry.get(BORROWER)), names.group(entry.get(LENDER)), entry);
  }

  /** Every pair with a grid from each of two groups. */
  List<Parties> bothWays(Field between, Section entry) {
    List<List<String>> sides = names.twoGroups(between);
    List<Parties> parties = oneWay(sides.get(0), sides.get(1), entry);
    parties.addAll(oneWay(sides.get(1), sides.get(0), entry));
    return parties;
  }

  private List<Parties> oneWay(List<String> borrowers, List<String> lenders, Section entry) {
    countPairs((long) borrowers.size() * lenders.size(), entry);
    List<Parties> parties = new ArrayList<>();
    for (String borrower : borrowers) {
      for (String lender : lenders) {
        if (!borrower.equals(lender)) {
          parties.add(new Parties(borrower, lender));
        }
      }
    }
    if (parties.isEmpty()) {
      throw entry.bad("a grid needs no contract with itself; name another grid");
    }
    return parties;
  }

  private List<Parties> topology(Section entry) {
    Topology shape = entry.given(TOPOLOGY).orElse(Topology.LINKS);
    refuseUnless(shape, Topology.STAR, HUB, entry);
    refuseUnless(shape, Topology.RANDOM, DEGREE, entry);
    refuseUnless(shape, Topology.LINKS, LINKS, entry);
    List<Parties> parties = new ArrayList<>();
    if (shape == Topology.LINKS) {
      entry.refuse("cannot stand beside 'links', which names its own grids", GRIDS);
      for (Field link : entry.get(LINKS)) {
        parties.addAll(bothWays(link, entry));
      }
      return parties;
    }
    List<String> grids = new ArrayList<>(groupOrAll(entry, GRIDS));
    for (Topologies.Edge edge : edges(shape, grids, entry)) {
      parties.add(new Parties(grids.get(edge.first()), grids.get(edge.second())));
      parties.add(new Parties(grids.get(edge.second()), grids.get(edge.first())));
    }
    return parties;
  }

  /** Refuses a key that only another topology takes. */
  private static void refuseUnless(Topology shape, Topology owner, Key<?> key, Section entry) {
    if (shape != owner && entry.has(key)) {
      throw entry.field(key).bad("belongs with 'topology: " + ChoiceKind.word(owner) + "'");
    }
  }

  /** The links among these grids. A star's hub is added to the list if it is not there. */
  private List<Topologies.Edge> edges(Topology shape, List<String> grids, Section entry) {
    int size = grids.size();
    if (shape == Topology.MESH) {
      countPairs(size * (size - 1L), entry);
      return Topologies.mesh(size);
    } else if (shape == Topology.RANDOM) {
      int degree = Math.min(entry.get(DEGREE), size - 1);
      countPairs((long) size * degree, entry);
      return Topologies.random(size, degree, seed);
    }
    countPairs(2L * size, entry);
    if (shape == Topology.RING) {
      return Topologies.ring(size);
    }
    String hub = entry.has(HUB) ? names.grid(entry.get(HUB)) : grids.get(0);
    if (!grids.contains(hub)) {
      grids.add(hub);
    }
    return Topologies.star(grids.size(), grids.indexOf(hub));
  }

  private List<String> groupOrAll(Section entry, Key<Field> key) {
    return entry.has(key) ? names.group(entry.get(key)) : gridsWithoutClouds;
  }

  /** Checks the scenario's limit before so many more pairs are made. */
  private void countPairs(long more, Section entry) {
    pairCount += more;
    ScenarioLimits.check(
        pairCount, ScenarioLimits.CONTRACTS, "contracts and link delays", entry.place());
  }
}
