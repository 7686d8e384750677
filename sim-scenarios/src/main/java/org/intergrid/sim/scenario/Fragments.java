package org.intergrid.sim.scenario;

import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.sim.scenario.keys.PeeringKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.peering.ContractTerms;
import org.intergrid.sim.scenario.peering.Parties;
import org.intergrid.sim.scenario.policies.PolicyReader;
import org.intergrid.sim.scenario.requests.RequestReader;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.workloads.WorkloadReader;
import org.intergrid.sim.scenario.yaml.YamlText;

/**
 * Reads one part of a scenario on its own, as YAML or JSON, with the keys and checks of a file. It
 * serves a live federation, whose grids and sites may be more than its scenario's.
 */
public final class Fragments {
  private final Scenario scenario;

  public Fragments(Scenario scenario) {
    this.scenario = scenario;
  }

  /** A request. Its {@code name} and {@code grid} are allowed, and left to the caller. */
  public RequestSpec request(String text) {
    return requests().request(section(text, "request", RequestKeys.REQUEST_KEYS));
  }

  /** One site of a grid, with no {@code count} and no {@code workload}. */
  public Site site(String grid, String text) {
    Section section = section(text, "site", SiteKeys.SITE_KEYS);
    section.refuse("only a scenario file may give this", SiteKeys.COPIES, SiteKeys.WORKLOAD);
    WorkloadReader workloads = new WorkloadReader(scenario.folder(), requests());
    Site site = new SiteReader(new PolicyReader(scenario.policies()), workloads).site(section);
    return site.with(
        site.config().toBuilder()
            .setName(grid + "/" + section.get(SiteKeys.NAME))
            .setGateway(scenario.gatewayOf(grid)));
  }

  /** A contract's terms, between grids of which one may be another deployment's. */
  public Contract contract(String borrower, String lender, String text) {
    Section terms = section(text, "contract", PeeringKeys.CONTRACT_TERM_KEYS);
    long lenderSlots =
        scenario.grids().stream()
            .filter(grid -> grid.name().equals(lender))
            .mapToLong(Grid::slots)
            .sum();
    Portion limit = terms.get(PeeringKeys.MAX_SLOTS).orElse(null);
    if (limit != null && limit.isPercentage() && lenderSlots == 0) {
      throw limit
          .field()
          .bad("the scenario gives the lender no slots to take a share of; give a count");
    }
    return new ContractTerms(terms).between(new Parties(borrower, lender), lenderSlots);
  }

  private RequestReader requests() {
    return new RequestReader(new PolicyReader(scenario.policies()), scenario.images());
  }

  private static Section section(String text, String origin, KeySet keys) {
    return keys.read(new Field("", YamlText.parseInline(text, origin)));
  }
}
