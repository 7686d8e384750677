package org.intergrid.sim.relations;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;

/**
 * A busy ring of grids, and requests that run for a fraction of their estimates. The requests are
 * scripted, so that they stay the same whatever is added to the federation.
 */
final class RandomFederation {
  private static final int REQUESTS_A_GRID = 150;
  private static final int SITES_A_GRID = 2;
  private static final int SLOTS = 16;
  private static final double MEAN_RUN_SECONDS = 3600;

  /** One more freedom than the plain federation has. */
  enum Addition {
    CONTRACT,
    HOP,
    SITE,
    PLACEMENT
  }

  private record DrawnRequest(long at, int grid, int slots, long run, long estimate) {}

  private final int grids;
  private final int favoured;
  private final String provisioning;
  private final List<DrawnRequest> requests = new ArrayList<>();

  RandomFederation(long seed) {
    // The first draws of neighbouring seeds are alike, unless the seeds are spread out.
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    grids = 5 + random.nextInt(2);
    favoured = random.nextInt(grids);
    provisioning = random.nextInt(3) == 0 ? "estimates" : "{policy: fixed-share, share: 100%}";
    double load = 0.8 + 0.1 * random.nextDouble();
    double meanGap = (SLOTS + 1) / 2.0 * MEAN_RUN_SECONDS / (load * SITES_A_GRID * SLOTS);
    for (int grid = 0; grid < grids; grid++) {
      double at = 0;
      for (int i = 0; i < REQUESTS_A_GRID; i++) {
        at += exponential(random, meanGap);
        long run = 1 + (long) exponential(random, MEAN_RUN_SECONDS);
        long estimate = (long) (run * (2 + 4 * random.nextDouble()));
        requests.add(new DrawnRequest((long) at, grid, 1 + random.nextInt(SLOTS), run, estimate));
      }
    }
    requests.sort(Comparator.comparingLong(DrawnRequest::at));
  }

  private static double exponential(Random random, double mean) {
    return -mean * StrictMath.log(1 - random.nextDouble());
  }

  /** In seconds. Every request must complete, or the means would be of different work. */
  double meanWait(Set<Addition> added) {
    Summary summary = Simulation.of(ScenarioBuilder.fromText(yaml(added)).build()).run();
    if (summary.violationCount() > 0 || summary.all().count(Outcome.COMPLETED) < requests.size()) {
      throw new AssertionError("with " + added + ": " + summary.violations() + summary.reasons());
    }
    return summary.all().metric(Metric.MEAN_WAIT).orElseThrow();
  }

  private String yaml(Set<Addition> added) {
    StringBuilder text = new StringBuilder("name: relations\n");
    text.append("max-hops: ").append(added.contains(Addition.HOP) ? 2 : 1).append("\ngrids:\n");
    for (int grid = 0; grid < grids; grid++) {
      int sites = SITES_A_GRID + (added.contains(Addition.SITE) && grid == favoured ? 1 : 0);
      text.append(
          "  - {name: g%s, sites: [{name: s, count: %s, slots: %s, provisioning: %s}]}\n"
              .formatted(grid, sites, SLOTS, provisioning));
    }
    text.append("peering:\n  - {topology: ring}\n");
    if (added.contains(Addition.CONTRACT)) {
      text.append("  - {between: [g%s, g%s]}\n".formatted(favoured, (favoured + 2) % grids));
    }
    text.append("script:\n");
    String placement = added.contains(Addition.PLACEMENT) ? "anywhere" : "single-site";
    for (int i = 0; i < requests.size(); i++) {
      DrawnRequest request = requests.get(i);
      text.append(
          "  - {at: %s, request: {name: r%s, grid: g%s, slots: %s, duration: %s, run-time: %s, placement: %s}}\n"
              .formatted(
                  request.at,
                  i,
                  request.grid,
                  request.slots,
                  request.estimate,
                  request.run,
                  placement));
    }
    return text.toString();
  }
}
