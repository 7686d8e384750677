package org.intergrid.sim.results.metrics;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Fidelity;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.Summary;

/** A tally for each site's local jobs and each grid's requests, from which every group is made. */
final class GroupTallies {
  private final Map<String, SiteTallies> sites = new HashMap<>();
  private final Map<String, Tally> requestsByGrid = new HashMap<>();
  private final Map<String, FidelityTally> loggedBySite = new HashMap<>();

  /** A site, or several together: the local jobs, and the slots provided. */
  static final class SiteTallies {
    final Tally jobs = new Tally();
    long slots;
    double providedSlotMs;
    long violatedPermissions;

    private void add(SiteTallies other) {
      jobs.add(other.jobs);
      slots += other.slots;
      providedSlotMs += other.providedSlotMs;
      violatedPermissions += other.violatedPermissions;
    }

    private Group group(double makespanMs) {
      return jobs.group(Tally.ratio(providedSlotMs, slots * makespanMs), violatedPermissions);
    }
  }

  SiteTallies site(String name) {
    return sites.computeIfAbsent(name, unused -> new SiteTallies());
  }

  Tally requests(String grid) {
    return requestsByGrid.computeIfAbsent(grid, unused -> new Tally());
  }

  void compareWithLog(JobEnded job) {
    if (job.hasLoggedWaitMs()
        && job.getOutcome() == Outcome.REJECTED
        && !job.getHomeSite().isEmpty()) {
      loggedBySite.computeIfAbsent(job.getHomeSite(), site -> new FidelityTally()).reject();
    }
    if (job.hasLoggedWaitMs()
        && job.getOutcome() == Outcome.COMPLETED
        && !job.getHomeSite().isEmpty()) {
      loggedBySite
          .computeIfAbsent(job.getHomeSite(), unused -> new FidelityTally())
          .add(
              job.getSubmitMs(),
              job.getUser(),
              job.getSlotsRequested(),
              job.getLoggedWaitMs(),
              Tally.waitMs(job));
    }
  }

  Map<String, Fidelity> fidelity() {
    Map<String, Fidelity> bySite = new LinkedHashMap<>();
    NameOrder.sorted(loggedBySite)
        .forEach(
            (site, tally) -> {
              if (!tally.isEmpty()) {
                bySite.put(site, tally.fidelity());
              }
            });
    return bySite;
  }

  /** The grids that have a DVE Manager. */
  Iterable<String> grids() {
    return requestsByGrid.keySet();
  }

  /** Every group by its key, with "all" first. Sums are made in the order of names. */
  Map<String, Group> groups() {
    Map<String, SiteTallies> bySite = NameOrder.sorted(sites);
    Map<String, SiteTallies> byGrid = new TreeMap<>(NameOrder.NATURAL);
    SiteTallies all = new SiteTallies();
    Tally local = new Tally();
    Tally requests = new Tally();
    for (Map.Entry<String, SiteTallies> site : bySite.entrySet()) {
      byGrid
          .computeIfAbsent(Address.gridOf(site.getKey()), g -> new SiteTallies())
          .add(site.getValue());
      all.add(site.getValue());
      local.add(site.getValue().jobs);
    }
    for (Map.Entry<String, Tally> grid : NameOrder.sorted(requestsByGrid).entrySet()) {
      byGrid.computeIfAbsent(grid.getKey(), g -> new SiteTallies()).jobs.add(grid.getValue());
      requests.add(grid.getValue());
    }
    all.jobs.add(requests);

    // Every utilisation is over the whole run's makespan: a lender may have no jobs of its own.
    double makespanMs = all.jobs.makespanMs();
    double offered = all.slots * makespanMs;
    Map<String, Group> groups = new LinkedHashMap<>();
    groups.put(Summary.ALL, all.group(makespanMs));
    groups.put("kind:local", local.group(Tally.ratio(local.leasedSlotMs(), offered), 0));
    groups.put(
        "kind:request",
        requests.group(Tally.ratio(requests.leasedSlotMs(), offered), all.violatedPermissions));
    for (Map.Entry<String, SiteTallies> grid : byGrid.entrySet()) {
      groups.put("grid:" + grid.getKey(), grid.getValue().group(makespanMs));
    }
    for (Map.Entry<String, SiteTallies> site : bySite.entrySet()) {
      groups.put("site:" + site.getKey(), site.getValue().group(makespanMs));
    }
    return groups;
  }

  /** The most slots that each site has had. */
  Map<String, Long> slots() {
    Map<String, Long> slots = new LinkedHashMap<>();
    for (Map.Entry<String, SiteTallies> site : NameOrder.sorted(sites).entrySet()) {
      slots.put(site.getKey(), site.getValue().slots);
    }
    return slots;
  }
}
