package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.PricingPolicy;
import org.intergrid.protocol.policy.SiteSelection;

/** Writes a small, crowded federation from a seed. Over many seeds it uses every feature. */
final class RandomScenario {
  private final SeededChoices dice;
  private final RandomParts parts;
  private final List<String> grids = new ArrayList<>();
  private final List<String> sites = new ArrayList<>();
  private int widestOfAll;

  private RandomScenario(long seed, Policies policies) {
    dice = new SeededChoices(seed, "torture");
    parts = new RandomParts(dice, policies, grids, sites);
  }

  static String yaml(long seed, Policies policies) {
    return new RandomScenario(seed, policies).write(seed);
  }

  private String write(long seed) {
    FlowMapping top = flow().with("name", "torture-" + seed).with("seed", seed);
    top.perhaps(70, "max-hops", "0 1 2 2 3").perhaps(30, "ask-peers-after", "0s 5s 10m");
    top.perhaps(35, "until", "40m 2h 3h").maybe(10, "measure", "{from: 10m, to: 1h}");
    top.with("images", "[{name: small, size: 200MB}, {name: large, size: 4GB}]");
    if (dice.chance(7)) {
      gateway(top.with("central-gateway", true));
    }
    List<String> listed = new ArrayList<>();
    int count = dice.between(1, 4);
    for (int i = 0; i < count; i++) {
      listed.add(grid(String.valueOf((char) ('a' + i)), top.has("central-gateway")));
    }
    // Faults of the network wrap every component in reliable links, so some seeds have none.
    boolean soundNetwork = dice.chance(35);
    top.maybe(50, "brokers", brokers());
    StringBuilder text = new StringBuilder(top.with("network", network(soundNetwork)).block());
    list(text, "grids", listed);
    list(text, "clouds", dice.chance(15) ? List.of(cloud()) : List.of());
    List<FlowMapping> peering = new ArrayList<>();
    for (int i = grids.size() > 1 ? dice.between(1, 2) : 0; i > 0; i--) {
      peering.add(parts.terms(parts.parties()).perhaps(10, "delay", "20ms 3s"));
    }
    list(text, "peering", peering);
    RandomScript script = new RandomScript(dice, parts, top.has("until"), soundNetwork);
    list(text, "script", script.steps());
    return text.toString();
  }

  private static void list(StringBuilder text, String key, List<?> items) {
    if (!items.isEmpty()) {
      text.append(key).append(":\n");
      items.forEach(item -> text.append("  - ").append(item).append('\n'));
    }
  }

  private FlowMapping flow() {
    return new FlowMapping(dice);
  }

  private FlowMapping network(boolean sound) {
    FlowMapping network = flow().perhaps(30, "within-grid", "1ms 10ms 1s");
    network.perhaps(40, "between-grids", "1ms 50ms 200ms 5s");
    if (grids.size() > 1) {
      FlowMapping link =
          flow().with("between", parts.twoGrids()).with("delay", dice.word("5ms 8s"));
      network.maybe(15, "links", List.of(link));
    }
    if (!sound) {
      network.perhaps(55, "loss", "2% 10% 30%").perhaps(50, "duplicates", "10% 50%");
      network.perhaps(45, "jitter", "20ms 1s 4s");
    }
    return network;
  }

  private FlowMapping brokers() {
    return flow()
        .maybe(70, "peers", List.copyOf(grids))
        .perhaps(40, "selection", "ranked random")
        .perhaps(70, "wall-time", "10m 20m")
        .perhaps(30, "retries", "0 1")
        .perhaps(30, "max-wait", "10s 20m");
  }

  private FlowMapping gateway(FlowMapping owner) {
    return owner
        .maybe(50, "site-selection", parts.policy(SiteSelection.class))
        .maybe(50, "peer-selection", parts.policy(PeerSelection.class))
        .maybe(30, "pricing", parts.policy(PricingPolicy.class))
        .maybe(15, "admission", parts.policy(AdmissionPolicy.class))
        .perhaps(7, "max-request-slots", "4 8")
        .perhaps(7, "max-request-duration", "20m 1h")
        .perhaps(10, "budget", "1 20");
  }

  private String grid(String name, boolean central) {
    FlowMapping grid = flow().with("name", name);
    List<String> names = List.of(name);
    if (dice.chance(10)) {
      grid.with("count", 2);
      names = List.of(name + "-1", name + "-2");
    }
    List<String> listed = new ArrayList<>();
    int widest = 0;
    for (int i = dice.between(sites.isEmpty() ? 1 : 0, 3); i > 0; i--) {
      int slots = dice.among(List.of(1, 2, 4, 4, 8, 8, 12, 16));
      widest = Math.max(widest, slots);
      String site = "s" + (listed.size() + 1);
      listed.add("\n      " + site(site, slots));
      names.forEach(each -> sites.add(each + "/" + site));
    }
    grids.addAll(names);
    widestOfAll = Math.max(widestOfAll, widest);
    if (!central) {
      gateway(grid).perhaps(10, "max-hops", "0 1 3");
    }
    if (dice.chance(55)) {
      FlowMapping workload =
          workload(widest > 0, dice.between(1, widest > 0 ? widest : widestOfAll));
      grid.with("workload", parts.requestTerms(workload).perhaps(25, "min-slots", "1 50%"));
    }
    return grid.maybe(3, "absent", true)
        .with("sites", "[" + String.join(",", listed) + "]")
        .toString();
  }

  private FlowMapping site(String name, int slots) {
    FlowMapping site = machines(flow().with("name", name), slots);
    site.maybe(60, "scheduler", parts.policy(LocalScheduler.class));
    site.maybe(85, "provisioning", provisioning());
    if (dice.chance(55)) {
      // A Lublin job may last days, and would never get through on a site that keeps failing.
      site.with("workload", workload(!site.has("failures"), dice.between(1, slots)));
      site.perhaps(40, "overflow-after", "0s 1m 10m").maybe(25, "preemption", true);
    }
    return site.maybe(3, "absent", true);
  }

  private Object provisioning() {
    String policy = dice.word("fixed-share fixed-share fixed-share estimates free-windows none");
    FlowMapping provisioning = flow().with("policy", policy);
    return switch (policy) {
      case "fixed-share" ->
          provisioning
              .with("share", dice.word("25% 50% 100% 100%"))
              .perhaps(35, "horizon", "30m 2h 1d");
      case "estimates" ->
          provisioning
              .perhaps(70, "period", "1m 20m 1h")
              .perhaps(30, "horizon", "1h 6h")
              .perhaps(20, "share", "50%");
      case "free-windows" ->
          provisioning.with("period", dice.word("10m 30m")).perhaps(40, "horizon", "1h 4h");
      default -> policy;
    };
  }

  private FlowMapping machines(FlowMapping site, int slots) {
    FlowMapping type = flow().perhaps(70, "speed", "0.5 1.5 3").perhaps(50, "cores", "2 8");
    type.perhaps(30, "memory", "4GB 64GB").perhaps(30, "architecture", "x86 arm");
    FlowMapping failures = flow().with("mean-time-between", dice.word("1h 4h"));
    failures.with("mean-repair", dice.word("10s 10m")).maybe(50, "slots", dice.between(1, slots));
    return site.with("slots", slots)
        .perhaps(45, "boot-time", "1s 30s 3m")
        .maybe(30, "slot-type", type.maybe(30, "labels", "[gpu]"))
        .perhaps(30, "bandwidth", "10MB/s 1GB/s")
        .perhaps(25, "image-cache", "1GB 5GB")
        .perhaps(8, "fetch-failure", "20% 100%")
        .perhaps(12, "boot-failure", "20% 50% 100%")
        .perhaps(8, "deploy-failure", "30% 100%")
        .maybe(15, "failures", failures);
  }

  private FlowMapping cloud() {
    FlowMapping cloud = machines(flow().with("name", "cloud"), dice.between(8, 64));
    return parts.terms(cloud).with("price", 3).maybe(30, "borrowers", dice.among(grids));
  }

  private FlowMapping workload(boolean mayBeLublin, int slots) {
    FlowMapping workload = flow().perhaps(50, "overestimate", "1.5 4");
    if (mayBeLublin && dice.chance(12)) {
      return workload
          .with("model", "lublin")
          .with("jobs", dice.between(2, 6))
          .with("mean-gap", "10m");
    }
    boolean bags = dice.chance(20);
    workload.with("model", bags ? "bag-of-tasks" : "poisson").maybe(bags ? 100 : 0, "tasks", 4);
    return workload
        .with("jobs", dice.between(3, 14))
        .with("slots", slots)
        .with("mean-gap", dice.word("1s 2m 8m"))
        .with("mean-run", dice.word("2s 3m 10m"))
        .maybe(25, "run-times", "fixed");
  }
}
