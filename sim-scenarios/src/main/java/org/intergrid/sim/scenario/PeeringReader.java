package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;

/** Reads who may borrow from whom, and on what terms. */
final class PeeringReader {
  private static final List<String> TOPOLOGIES = List.of("mesh", "ring", "star", "random", "links");

  /** A borrower and its lender. */
  record Parties(Grid borrower, Grid lender) {}

  private final KnownNames roster;
  private final long seed;
  private long made;

  PeeringReader(KnownNames roster, long seed) {
    this.roster = roster;
    this.seed = Draws.mix(seed, "topology");
  }

  /** The contracts of one entry. */
  List<Contract> contracts(Section entry) {
    return contracts(entry, parties(entry));
  }

  static List<Contract> contracts(Section terms, List<Parties> parties) {
    Contract.Builder contract = Contract.newBuilder();
    terms.find("price").ifPresent(field -> price(field, contract));
    Field limit = terms.find("max-slots").filter(field -> !field.is("unlimited")).orElse(null);
    if (limit != null) {
      contract.setMaxSlots(limit.countOrShareOf(0));
    }
    Map<String, Integer> limits = new HashMap<>();
    List<Contract> contracts = new ArrayList<>(parties.size());
    for (Parties pair : parties) {
      Grid lender = pair.lender();
      if (limit != null) {
        contract.setMaxSlots(
            limits.computeIfAbsent(lender.name(), x -> limit.countOrShareOf((int) lender.slots())));
      }
      contracts.add(contract.setBorrower(pair.borrower().name()).setLender(lender.name()).build());
    }
    return contracts;
  }

  private static void price(Field field, Contract.Builder contract) {
    if (!field.isMapping()) {
      contract.setMinPrice(field.money()).setMaxPrice(field.money());
      return;
    }
    Section range = field.section(Keys.PRICE);
    contract.setMinPrice(range.find("min").map(Field::money).orElse(0L));
    contract.setMaxPrice(range.get("max").money());
    if (contract.getMinPrice() > contract.getMaxPrice()) {
      throw field.bad("'min' is above 'max'; swap them");
    }
  }

  /** A cloud lends to the grids that it names, or else to all. */
  List<Contract> cloud(Section cloud) {
    Grid lender = roster.grid(cloud.get("name"));
    List<Grid> borrowers = cloud.find("borrowers").map(roster::group).orElseGet(this::everyGrid);
    return contracts(cloud, oneWay(borrowers, List.of(lender), cloud));
  }

  /** Whom an entry is about. A link gives two pairs, one each way. */
  List<Parties> parties(Section entry) {
    if (entry.has("topology") || entry.has("links")) {
      entry.refuse("cannot stand beside a topology", "between", "borrower", "lender");
      return topology(entry);
    }
    entry.refuse("belongs with 'topology'", "grids", "hub", "degree");
    if (entry.has("between")) {
      entry.refuse("cannot stand beside 'between', which goes both ways", "borrower", "lender");
      return bothWays(entry.get("between"), entry);
    } else if (!entry.has("borrower") && !entry.has("lender")) {
      throw entry.bad("needs 'topology', 'between', or 'borrower' and 'lender'");
    }
    return oneWay(roster.group(entry.get("borrower")), roster.group(entry.get("lender")), entry);
  }

  /** Every pair with a grid from each of two sides. */
  List<Parties> bothWays(Field between, Section entry) {
    List<List<Grid>> sides = roster.sides(between);
    List<Parties> parties = oneWay(sides.get(0), sides.get(1), entry);
    parties.addAll(oneWay(sides.get(1), sides.get(0), entry));
    return parties;
  }

  private List<Parties> oneWay(List<Grid> borrowers, List<Grid> lenders, Section entry) {
    count((long) borrowers.size() * lenders.size(), entry);
    List<Parties> parties = new ArrayList<>();
    for (Grid borrower : borrowers) {
      for (Grid lender : lenders) {
        if (!borrower.name().equals(lender.name())) {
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
    String shape =
        entry
            .find("topology")
            .map(field -> TOPOLOGIES.get(field.choice(TOPOLOGIES)))
            .orElse("links");
    Map<String, String> ownKeys = Map.of("star", "hub", "random", "degree", "links", "links");
    for (String other : TOPOLOGIES) {
      if (!other.equals(shape) && ownKeys.containsKey(other)) {
        entry.refuse("belongs with 'topology: " + other + "'", ownKeys.getOrDefault(other, ""));
      }
    }
    List<Parties> parties = new ArrayList<>();
    if (shape.equals("links")) {
      entry.refuse("cannot stand beside 'links', which names its own grids", "grids");
      entry.get("links").items().forEach(link -> parties.addAll(bothWays(link, entry)));
      return parties;
    }
    List<Grid> grids =
        new ArrayList<>(entry.find("grids").map(roster::group).orElseGet(this::everyGrid));
    for (Topologies.Edge edge : edges(shape, grids, entry)) {
      parties.add(new Parties(grids.get(edge.first()), grids.get(edge.second())));
      parties.add(new Parties(grids.get(edge.second()), grids.get(edge.first())));
    }
    return parties;
  }

  /** A hub that is not among the grids is added to them. */
  private List<Topologies.Edge> edges(String shape, List<Grid> grids, Section entry) {
    int size = grids.size();
    if (shape.equals("mesh")) {
      count(size * (size - 1L), entry);
      return Topologies.mesh(size);
    } else if (shape.equals("random")) {
      int degree = Math.min(entry.get("degree").count(1, ScenarioLimits.GRIDS), size - 1);
      count((long) size * degree, entry);
      return Topologies.random(size, degree, seed);
    }
    count(2L * size, entry);
    if (shape.equals("ring")) {
      return Topologies.ring(size);
    }
    Grid hub = entry.find("hub").map(roster::grid).orElse(grids.get(0));
    int index = grids.stream().map(Grid::name).toList().indexOf(hub.name());
    if (index < 0) {
      grids.add(hub);
    }
    return Topologies.star(grids.size(), index < 0 ? size : index);
  }

  private List<Grid> everyGrid() {
    return roster.grids().stream().filter(grid -> !grid.cloud()).toList();
  }

  private void count(long more, Section entry) {
    made += more;
    ScenarioLimits.check(
        made, ScenarioLimits.CONTRACTS, "contracts and link delays", entry.place());
  }
}
