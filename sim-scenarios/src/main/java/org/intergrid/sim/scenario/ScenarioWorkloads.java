package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.sim.scenario.workloads.Arrivals;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.workload.Traces;

/** Opens a scenario's workloads, each against the slots that its load is relative to. */
final class ScenarioWorkloads {
  private ScenarioWorkloads() {}

  /** Every workload of a scenario, in the order written. This reads and checks the logs. */
  static List<Arrivals> open(Scenario scenario, Traces traces) {
    List<Arrivals> all = new ArrayList<>();
    List<Site> everySite = scenario.sites();
    for (Grid grid : scenario.grids()) {
      if (grid.workload() != null) {
        // A grid with no sites of its own is measured against the whole federation.
        List<Site> sites = grid.sites().isEmpty() ? everySite : grid.sites();
        all.add(open(Address.manager(grid.name()), grid.workload(), sites, scenario, traces));
      }
      for (Site site : grid.sites()) {
        if (site.workload() != null) {
          all.add(
              open(Address.site(site.name()), site.workload(), List.of(site), scenario, traces));
        }
      }
    }
    return all;
  }

  private static Arrivals open(
      Address owner, WorkloadEntry entry, List<Site> sites, Scenario scenario, Traces traces) {
    long slots = 0;
    int widest = 1;
    for (Site site : sites) {
      slots += site.slots();
      widest = Math.max(widest, site.slots());
    }
    return Arrivals.open(owner, entry, slots, widest, scenario.seed(), scenario.untilMs(), traces);
  }
}
