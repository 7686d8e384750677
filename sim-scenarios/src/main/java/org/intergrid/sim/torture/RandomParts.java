package org.intergrid.sim.torture;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;

/** The pieces that a random federation and its script both use. */
final class RandomParts {
  private static final String USERS = "ann bob eve";

  final List<String> grids;
  final List<String> sites;

  private final SeededChoices dice;
  private final Policies policies;

  /** The lists fill as the federation is written. */
  RandomParts(SeededChoices dice, Policies policies, List<String> grids, List<String> sites) {
    this.dice = dice;
    this.policies = policies;
    this.grids = grids;
    this.sites = sites;
  }

  /** Any policy of a kind that is at hand, so that a plug-in's are tried too. */
  <P extends Policy<P>> FlowMapping policy(Class<P> kind) {
    P policy = dice.among(policies.all(kind));
    FlowMapping flow = new FlowMapping(dice).with("policy", policy.name());
    for (Parameter parameter : policy.parameters()) {
      switch (parameter.name()) {
        case "deny" -> flow.perhaps(50, "deny", USERS);
        case "max-slots" -> flow.perhaps(70, "max-slots", "4 12");
        default -> {}
      }
    }
    return flow;
  }

  List<String> twoGrids() {
    int first = dice.between(0, grids.size() - 1);
    int second = (first + dice.between(1, grids.size() - 1)) % grids.size();
    return List.of(grids.get(first), grids.get(second));
  }

  /** Whom a contract is between. */
  FlowMapping parties() {
    FlowMapping entry = new FlowMapping(dice);
    List<String> pair = twoGrids();
    String shape = dice.word("mesh mesh ring ring star random links both-ways one-way");
    return switch (shape) {
      case "one-way" -> entry.with("borrower", pair.get(0)).with("lender", pair.get(1));
      case "both-ways" -> entry.with("between", pair);
      case "links" -> entry.with("links", List.of(pair, twoGrids()));
      case "random" -> entry.with("topology", shape).with("degree", dice.between(1, 2));
      case "star" -> entry.with("topology", shape).maybe(50, "hub", pair.get(0));
      default -> entry.with("topology", shape);
    };
  }

  FlowMapping terms(FlowMapping contract) {
    return contract
        .perhaps(45, "max-slots", "0 2 4 6 8 50%")
        .maybe(45, "price", dice.among(List.of("1", "0.37", "{min: 0.5, max: 4}")));
  }

  /** What a scripted request and a grid's workload may both ask for. */
  FlowMapping requestTerms(FlowMapping request) {
    FlowMapping needs =
        new FlowMapping(dice).perhaps(25, "cores", "2 4").perhaps(20, "speed", "1 2");
    needs.perhaps(15, "memory", "8GB").perhaps(15, "architecture", "x86 arm");
    needs.maybe(15, "labels", "[gpu]").maybe(25, "sites", List.of(dice.among(sites)));
    needs.maybe(25, "grids", List.of(dice.among(grids)));
    FlowMapping service =
        new FlowMapping(dice).with("name", "web").perhaps(70, "deploy-time", "1s 1m");
    return request
        .perhaps(60, "placement", "single-site single-grid anywhere anywhere")
        .perhaps(40, "max-wait", "0s 5s 1m 20m 2h")
        .perhaps(25, "retries", "0 1 6")
        .perhaps(40, "user", USERS)
        .perhaps(25, "image", "small large")
        .maybe(20, "services", List.of(service.maybe(10, "awaited", true)))
        .maybe(12, "needs", needs)
        .perhaps(8, "max-price", "0.6 2")
        .perhaps(8, "budget", "0.5 5");
  }
}
