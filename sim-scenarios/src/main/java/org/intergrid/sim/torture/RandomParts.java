package org.intergrid.sim.torture;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.rma.policy.Slurm;
import org.intergrid.sim.scenario.keys.PeeringKeys;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.SlotTypeKeys;
import org.intergrid.sim.scenario.keys.SoftwareKeys;

/** The pieces that a random federation and its script both use. */
final class RandomParts {
  private static final String USERS = "ann bob eve";

  final List<String> grids;
  final List<String> sites;

  private final SeededChoices choices;
  private final Policies policies;

  /** The lists fill as the federation is written. */
  RandomParts(SeededChoices choices, Policies policies, List<String> grids, List<String> sites) {
    this.choices = choices;
    this.policies = policies;
    this.grids = grids;
    this.sites = sites;
  }

  /** Any policy of a kind that is at hand, so that a plug-in's are tried too. */
  <P extends Policy<P>> FlowMapping policy(Class<P> kind) {
    // Slurm needs nodes and settings, so RandomSlurm draws it.
    P policy =
        choices.among(policies.all(kind).stream().filter(one -> !(one instanceof Slurm)).toList());
    FlowMapping flow = new FlowMapping(choices).with(PolicyKeys.POLICY, policy.name());
    for (Parameter parameter : policy.parameters()) {
      switch (parameter.name()) {
        case "deny" -> flow.maybeParameter(50, parameter.name(), USERS);
        case "max-slots" -> flow.maybeParameter(70, parameter.name(), "4 12");
        default -> {}
      }
    }
    return flow;
  }

  List<String> twoGrids() {
    int first = choices.between(0, grids.size() - 1);
    int second = (first + choices.between(1, grids.size() - 1)) % grids.size();
    return List.of(grids.get(first), grids.get(second));
  }

  /** Whom a contract is between. */
  FlowMapping parties() {
    FlowMapping entry = new FlowMapping(choices);
    List<String> pair = twoGrids();
    String shape = choices.word("mesh mesh ring ring star random links both-ways one-way");
    return switch (shape) {
      case "one-way" ->
          entry.with(PeeringKeys.BORROWER, pair.get(0)).with(PeeringKeys.LENDER, pair.get(1));
      case "both-ways" -> entry.with(PeeringKeys.BETWEEN, pair);
      case "links" -> entry.with(PeeringKeys.LINKS, List.of(pair, twoGrids()));
      case "random" ->
          entry.with(PeeringKeys.TOPOLOGY, shape).with(PeeringKeys.DEGREE, choices.between(1, 2));
      case "star" ->
          entry.with(PeeringKeys.TOPOLOGY, shape).maybe(50, PeeringKeys.HUB, pair.get(0));
      default -> entry.with(PeeringKeys.TOPOLOGY, shape);
    };
  }

  FlowMapping terms(FlowMapping contract) {
    return contract
        .maybeOneOf(45, PeeringKeys.MAX_SLOTS, "0 2 4 6 8 50%")
        .maybe(45, PeeringKeys.PRICE, choices.among(List.of("1", "0.37", "{min: 0.5, max: 4}")));
  }

  /** What a scripted request and a grid's workload may both ask for. */
  FlowMapping requestTerms(FlowMapping request) {
    FlowMapping needs =
        new FlowMapping(choices)
            .maybeOneOf(25, SlotTypeKeys.CORES, "2 4")
            .maybeOneOf(20, SlotTypeKeys.SPEED, "1 2");
    needs
        .maybeOneOf(15, SlotTypeKeys.MEMORY, "8GB")
        .maybeOneOf(15, SlotTypeKeys.ARCHITECTURE, "x86 arm");
    needs
        .maybe(15, SlotTypeKeys.LABELS, "[gpu]")
        .maybe(25, SlotTypeKeys.NEEDED_SITES, List.of(choices.among(sites)));
    needs.maybe(25, SlotTypeKeys.NEEDED_GRIDS, List.of(choices.among(grids)));
    FlowMapping service =
        new FlowMapping(choices)
            .with(SoftwareKeys.SERVICE_NAME, "web")
            .maybeOneOf(70, SoftwareKeys.DEPLOY_TIME, "1s 1m");
    return request
        .maybeOneOf(60, RequestKeys.PLACEMENT, "single-site single-grid anywhere anywhere")
        .maybeOneOf(40, RequestKeys.MAX_WAIT, "0s 5s 1m 20m 2h")
        .maybeOneOf(25, RequestKeys.RETRIES, "0 1 6")
        .maybeOneOf(40, RequestKeys.USER, USERS)
        .maybeOneOf(25, RequestKeys.IMAGE, "small large")
        .maybe(20, RequestKeys.SERVICES, List.of(service.maybe(10, SoftwareKeys.AWAITED, true)))
        .maybe(12, RequestKeys.NEEDS, needs)
        .maybeOneOf(8, RequestKeys.MAX_PRICE, "0.6 2")
        .maybeOneOf(8, RequestKeys.BUDGET, "0.5 5");
  }
}
