package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.PricingPolicy;
import org.intergrid.protocol.policy.SiteSelection;
import org.intergrid.sim.scenario.keys.BrokerKeys;
import org.intergrid.sim.scenario.keys.GatewayKeys;
import org.intergrid.sim.scenario.keys.GridKeys;
import org.intergrid.sim.scenario.keys.NetworkKeys;
import org.intergrid.sim.scenario.keys.PeeringKeys;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.SlotTypeKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;
import org.intergrid.sim.scenario.values.Key;

/** Writes a small, crowded federation from a seed. Over many seeds it uses every feature. */
final class RandomScenario {
  private final SeededChoices choices;
  private final SeededChoices victims;
  private final RandomParts parts;
  private final RandomBacklog backlog;
  private final RandomFairness fairness;
  private final RandomOrders orders;
  private final RandomTerms terms;
  private final RandomProviders providers;
  private final RandomNodes nodes;
  private final RandomSlurm slurm;
  private final RandomGroups groups;
  private final List<String> grids = new ArrayList<>();
  private final List<String> sites = new ArrayList<>();
  private int widestOfAll;

  private RandomScenario(long seed, Policies policies) {
    choices = new SeededChoices(seed, "torture");
    victims = new SeededChoices(seed, "victims");
    parts = new RandomParts(choices, policies, grids, sites);
    backlog = new RandomBacklog(seed, policies, grids, sites);
    fairness = new RandomFairness(seed);
    orders = new RandomOrders(seed, policies);
    terms = new RandomTerms(seed);
    providers = new RandomProviders(seed);
    nodes = new RandomNodes(seed);
    slurm = new RandomSlurm(seed);
    groups = new RandomGroups(seed);
  }

  static String yaml(long seed, Policies policies) {
    return new RandomScenario(seed, policies).write(seed);
  }

  private String write(long seed) {
    FlowMapping top =
        flow().with(TopLevelKeys.NAME, "torture-" + seed).with(TopLevelKeys.SEED, seed);
    fairness
        .gateways(top)
        .maybeOneOf(70, GatewayKeys.MAX_HOPS, "0 1 2 2 3")
        .maybeOneOf(30, GatewayKeys.ASK_PEERS_AFTER, "0s 5s 10m");
    top.maybeOneOf(35, TopLevelKeys.UNTIL, "40m 2h 3h")
        .maybe(10, TopLevelKeys.MEASURE, "{from: 10m, to: 1h}");
    top.with(TopLevelKeys.IMAGES, "[{name: small, size: 200MB}, {name: large, size: 4GB}]");
    if (choices.chance(7)) {
      gateway(top.with(TopLevelKeys.CENTRAL_GATEWAY, true));
    }
    List<String> listed = new ArrayList<>();
    int count = choices.between(1, 4);
    for (int i = 0; i < count; i++) {
      listed.add(grid(String.valueOf((char) ('a' + i)), top.has(TopLevelKeys.CENTRAL_GATEWAY)));
    }
    // Faults of the network wrap every component in reliable links, so some seeds have none.
    boolean reliableNetwork = choices.chance(35);
    top.maybe(50, TopLevelKeys.BROKERS, brokers());
    StringBuilder text =
        new StringBuilder(top.with(TopLevelKeys.NETWORK, network(reliableNetwork)).block());
    list(text, TopLevelKeys.GRIDS, listed);
    list(
        text,
        TopLevelKeys.CLOUDS,
        terms.billed(choices.chance(15) ? List.of(cloud()) : List.of(), grids));
    List<FlowMapping> peering = new ArrayList<>();
    for (int i = grids.size() > 1 ? choices.between(1, 2) : 0; i > 0; i--) {
      peering.add(
          fairness
              .contract(parts.terms(parts.parties()))
              .maybeOneOf(10, PeeringKeys.DELAY, "20ms 3s"));
    }
    list(text, TopLevelKeys.PEERING, peering);
    RandomScript script =
        new RandomScript(choices, parts, top.has(TopLevelKeys.UNTIL), reliableNetwork);
    List<FlowMapping> steps = new ArrayList<>(script.steps(backlog, terms));
    steps.addAll(new RandomMishaps(seed).steps(grids, sites, reliableNetwork));
    list(text, TopLevelKeys.SCRIPT, steps);
    return text.toString();
  }

  private static void list(StringBuilder text, Key<?> key, List<?> items) {
    if (!items.isEmpty()) {
      text.append(key).append(":\n");
      items.forEach(item -> text.append("  - ").append(item).append('\n'));
    }
  }

  private FlowMapping flow() {
    return new FlowMapping(choices);
  }

  private FlowMapping network(boolean reliable) {
    FlowMapping network = flow().maybeOneOf(30, NetworkKeys.WITHIN_GRID, "1ms 10ms 1s");
    network.maybeOneOf(40, NetworkKeys.BETWEEN_GRIDS, "1ms 50ms 200ms 5s");
    if (grids.size() > 1) {
      FlowMapping link =
          flow()
              .with(NetworkKeys.LINK_BETWEEN, parts.twoGrids())
              .with(NetworkKeys.LINK_DELAY, choices.word("5ms 8s"));
      network.maybe(15, NetworkKeys.LINKS, List.of(link));
    }
    if (!reliable) {
      network
          .maybeOneOf(55, NetworkKeys.LOSS, "2% 10% 30%")
          .maybeOneOf(50, NetworkKeys.DUPLICATES, "10% 50%");
      network.maybeOneOf(45, NetworkKeys.JITTER, "20ms 1s 4s");
    }
    return network;
  }

  private FlowMapping brokers() {
    return flow()
        .maybe(70, BrokerKeys.PEERS, List.copyOf(grids))
        .maybeOneOf(40, BrokerKeys.SELECTION, "ranked random")
        .maybeOneOf(70, BrokerKeys.WALL_TIME, "10m 20m")
        .maybeOneOf(30, BrokerKeys.RETRIES, "0 1")
        .maybeOneOf(30, BrokerKeys.MAX_WAIT, "10s 20m");
  }

  private FlowMapping gateway(FlowMapping owner) {
    return orders
        .gateway(owner)
        .maybe(50, GatewayKeys.SITE_SELECTION, parts.policy(SiteSelection.class))
        .maybe(50, GatewayKeys.PEER_SELECTION, parts.policy(PeerSelection.class))
        .maybe(30, GatewayKeys.PRICING, parts.policy(PricingPolicy.class))
        .maybe(15, GatewayKeys.ADMISSION, parts.policy(AdmissionPolicy.class))
        .maybeOneOf(7, GatewayKeys.MAX_REQUEST_SLOTS, "4 8")
        .maybeOneOf(7, GatewayKeys.MAX_REQUEST_DURATION, "20m 1h")
        .maybeOneOf(10, GatewayKeys.BUDGET, "1 20");
  }

  private String grid(String name, boolean central) {
    FlowMapping grid = flow().with(GridKeys.NAME, name);
    List<String> names = List.of(name);
    if (choices.chance(10)) {
      grid.with(GridKeys.COPIES, 2);
      names = List.of(name + "-1", name + "-2");
    }
    List<String> listed = new ArrayList<>();
    int widest = 0;
    for (int i = choices.between(sites.isEmpty() ? 1 : 0, 3); i > 0; i--) {
      int slots = choices.among(List.of(1, 2, 4, 4, 8, 8, 12, 16));
      widest = Math.max(widest, slots);
      String site = "s" + (listed.size() + 1);
      listed.add("\n      " + site(site, slots));
      names.forEach(each -> sites.add(each + "/" + site));
    }
    grids.addAll(names);
    widestOfAll = Math.max(widestOfAll, widest);
    if (!central) {
      gateway(grid).maybeOneOf(10, GatewayKeys.MAX_HOPS, "0 1 3");
    }
    if (choices.chance(55)) {
      FlowMapping workload =
          workload(widest > 0, choices.between(1, widest > 0 ? widest : widestOfAll));
      grid.with(
          GridKeys.WORKLOAD,
          orders.users(
              parts.requestTerms(workload).maybeOneOf(25, RequestKeys.MIN_SLOTS, "1 50%")));
      terms.withDeadlines(terms.checkpointed(workload));
    }
    return grid.maybe(3, GridKeys.ABSENT, true)
        .with(GridKeys.SITES, "[" + String.join(",", listed) + "]")
        .toString();
  }

  private FlowMapping site(String name, int slots) {
    FlowMapping site = machines(flow().with(SiteKeys.NAME, name), slots);
    site.maybe(60, SiteKeys.SCHEDULER, parts.policy(LocalScheduler.class));
    site.maybe(85, SiteKeys.PROVISIONING, provisioning());
    if (choices.chance(55)) {
      // A Lublin job may last days, and would never get through on a site that keeps failing.
      FlowMapping workload = workload(!site.has(SiteKeys.FAILURES), choices.between(1, slots));
      orders
          .site(site)
          .with(
              SiteKeys.WORKLOAD,
              terms.withDeadlines(groups.varied(slurm.submitting(orders.users(workload)))));
      site.maybeOneOf(40, SiteKeys.OVERFLOW_AFTER, "0s 1m 10m")
          .maybe(25, SiteKeys.PREEMPTION, true);
    }
    if (site.has(SiteKeys.PREEMPTION)) {
      site.with(SiteKeys.VICTIM_SELECTION, victims.word("fewest least-work newest"));
    }
    return slurm.varied(
        nodes.varied(providers.varied(site.maybe(3, SiteKeys.ABSENT, true)), slots));
  }

  private Object provisioning() {
    String policy = choices.word("fixed-share fixed-share fixed-share estimates free-windows none");
    FlowMapping provisioning = flow().with(PolicyKeys.POLICY, policy);
    return switch (policy) {
      case "fixed-share" ->
          provisioning
              .parameter("share", choices.word("25% 50% 100% 100%"))
              .maybeParameter(35, "horizon", "30m 2h 1d");
      case "estimates" ->
          provisioning
              .maybeParameter(70, "period", "1m 20m 1h")
              .maybeParameter(30, "horizon", "1h 6h")
              .maybeParameter(20, "share", "50%");
      case "free-windows" ->
          provisioning
              .parameter("period", choices.word("10m 30m"))
              .maybeParameter(40, "horizon", "1h 4h");
      default -> policy;
    };
  }

  private FlowMapping machines(FlowMapping site, int slots) {
    FlowMapping type =
        flow()
            .maybeOneOf(70, SlotTypeKeys.SPEED, "0.5 1.5 3")
            .maybeOneOf(50, SlotTypeKeys.CORES, "2 8");
    type.maybeOneOf(30, SlotTypeKeys.MEMORY, "4GB 64GB")
        .maybeOneOf(30, SlotTypeKeys.ARCHITECTURE, "x86 arm");
    FlowMapping failures = flow().with(SiteKeys.MEAN_TIME_BETWEEN, choices.word("1h 4h"));
    failures
        .with(SiteKeys.MEAN_REPAIR, choices.word("10s 10m"))
        .maybe(50, SiteKeys.FAILED_SLOTS, choices.between(1, slots));
    return site.with(SiteKeys.SLOTS, slots)
        .maybeOneOf(45, SiteKeys.BOOT_TIME, "1s 30s 3m")
        .maybe(30, SiteKeys.SLOT_TYPE, type.maybe(30, SlotTypeKeys.LABELS, "[gpu]"))
        .maybeOneOf(30, SiteKeys.BANDWIDTH, "10MB/s 1GB/s")
        .maybeOneOf(25, SiteKeys.IMAGE_CACHE, "1GB 5GB")
        .maybeOneOf(8, SiteKeys.FETCH_FAILURE, "20% 100%")
        .maybeOneOf(12, SiteKeys.BOOT_FAILURE, "20% 50% 100%")
        .maybeOneOf(8, SiteKeys.DEPLOY_FAILURE, "30% 100%")
        .maybe(15, SiteKeys.FAILURES, failures);
  }

  private FlowMapping cloud() {
    FlowMapping cloud = machines(flow().with(SiteKeys.NAME, "cloud"), choices.between(8, 64));
    return parts
        .terms(cloud)
        .with(SiteKeys.PRICE, 3)
        .maybe(30, SiteKeys.BORROWERS, choices.among(grids));
  }

  private FlowMapping workload(boolean mayBeLublin, int slots) {
    FlowMapping workload = nodes.asking(flow().maybeOneOf(50, WorkloadKeys.OVERESTIMATE, "1.5 4"));
    if (mayBeLublin && choices.chance(12)) {
      return workload
          .with(WorkloadKeys.MODEL, "lublin")
          .with(WorkloadKeys.JOBS, choices.between(2, 6))
          .with(WorkloadKeys.MEAN_GAP, "10m");
    }
    boolean bags = choices.chance(20);
    workload
        .with(WorkloadKeys.MODEL, bags ? "bag-of-tasks" : "poisson")
        .maybe(bags ? 100 : 0, WorkloadKeys.TASKS, 4);
    workload
        .with(WorkloadKeys.JOBS, choices.between(3, 14))
        .with(WorkloadKeys.SLOTS, slots)
        .with(WorkloadKeys.MEAN_GAP, choices.word("1s 2m 8m"))
        .with(WorkloadKeys.MEAN_RUN, choices.word("2s 3m 10m"))
        .maybe(25, WorkloadKeys.RUN_TIMES, "fixed");
    return backlog.overestimated(workload);
  }
}
