package org.intergrid.sim.results.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.sim.audit.tables.ShortLists;
import org.intergrid.sim.audit.tables.StringTable;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.WidthClasses;
import org.intergrid.sim.results.rows.LeaseRow;
import org.jspecify.annotations.Nullable;

/**
 * A tally for each site's local jobs, each grid's requests, each width and each user, from which
 * every group is made.
 */
final class GroupTallies {
  private final RunInfo info;
  private final UsageSpan span;
  private final StringTable<SiteTally> sites = new StringTable<>();
  private final StringTable<Tally> requestsByGrid = new StringTable<>();
  private final Tally[] widths = new Tally[WidthClasses.COUNT];
  private final UserTallies users = new UserTallies();

  private final Set<String> foreignSites = new HashSet<>();

  // A lease's event names only its job, so the lease waits here until the job's end says whose it
  // is.
  private final StringTable<List<LeaseRow>> leasesByJob = new StringTable<>();

  GroupTallies(RunInfo info) {
    this.info = info;
    span = new UsageSpan(info);
    Arrays.setAll(widths, unused -> new Tally());
  }

  SiteTally site(String name) {
    return sites.computeIfAbsent(name, unused -> new SiteTally());
  }

  Tally requests(String grid) {
    return requestsByGrid.computeIfAbsent(grid, unused -> new Tally());
  }

  void firstSubmitted(long atMs) {
    span.submitted(atMs);
  }

  void capacityChanged(String site, long atMs, CapacityChanged change) {
    site(site).working.changed(atMs, change, span);
  }

  /** A request, or a local job that overflows, seeks slots from its grid's gateway. */
  void traded(String grid, SubmitDve dve) {
    (dve.getHomeSite().isEmpty() ? requests(grid) : site(dve.getHomeSite()).jobs).traded();
    widths[WidthClasses.classOf(dve.getSpec().getSlots())].traded();
    Tally user = users.of(grid, dve.getSpec().getUser());
    if (user != null) {
      user.traded();
    }
  }

  /** A lease has ended, and its job has not. */
  void leased(LeaseRow lease) {
    List<LeaseRow> earlier = Objects.requireNonNullElse(leasesByJob.get(lease.id()), List.of());
    leasesByJob.put(lease.id(), ShortLists.plus(earlier, lease));
  }

  /** Another deployment's site has no group, and no part in utilisation. */
  void markForeign(String site) {
    foreignSites.add(site);
  }

  /** Takes the lease that ends with the job, if it ran at its own site. */
  void ended(JobEnded job, @Nullable LeaseRow atHome, long needlessWaitMs) {
    boolean measured = info.measures(job.getSubmitMs());
    boolean request = job.getHomeSite().isEmpty();
    Tally owner = request ? requests(job.getGrid()) : site(job.getHomeSite()).jobs;
    Tally width = widths[WidthClasses.classOf(job.getSlotsRequested())];
    Tally user = users.of(job.getGrid(), job.getUser());
    Tally[] tallies = user == null ? new Tally[] {owner, width} : new Tally[] {owner, width, user};
    for (Tally tally : tallies) {
      tally.ended(job, needlessWaitMs, measured);
    }
    List<LeaseRow> earlier = leasesByJob.remove(job.getId());
    if (earlier != null) {
      for (LeaseRow lease : earlier) {
        count(lease, request, measured, tallies);
      }
    }
    if (atHome != null) {
      count(atHome, request, measured, tallies);
    }
    // A job that the broker refused was never submitted anywhere, and may yet be the first.
    span.submitted(job.getSubmitMs());
    span.jobEnded(job.getEndMs());
  }

  private void count(LeaseRow lease, boolean request, boolean measured, Tally... holders) {
    if (!foreignSites.isEmpty() && foreignSites.contains(lease.site())) {
      for (Tally holder : holders) {
        holder.held(lease, request);
      }
      return;
    }
    SiteTally site = site(lease.site());
    double slotMs = span.slotMs(lease);
    site.provided.add(slotMs, site.cloud);
    if (measured && lease.borrowed()) {
      site.lentSlotMs += lease.slotMs();
    }
    for (Tally holder : holders) {
      holder.use().add(slotMs, site.cloud);
      if (measured) {
        holder.held(lease, request);
      }
    }
  }

  /** Counts the leases that no job's end has claimed, for their sites and their holders' grids. */
  private void countUnclaimedLeases() {
    for (List<LeaseRow> leases : new TreeMap<>(leasesByJob.toMap()).values()) {
      for (LeaseRow lease : leases) {
        leasesByJob.remove(lease.id());
        boolean request = !lease.via().isEmpty();
        Tally holder = request ? requests(lease.via().get(0)) : site(lease.site()).jobs;
        count(lease, request, info.measures(lease.startMs()), holder);
      }
    }
  }

  /** Every group by its key, with "all" first. Sums are made in the order of names. */
  Map<String, Group> groups() {
    countUnclaimedLeases();
    Map<String, SiteTally> bySite = NameOrder.sorted(sites.toMap());
    Tally local = new Tally();
    bySite.values().forEach(site -> local.add(site.jobs));
    Tally requests = new Tally();
    NameOrder.sorted(requestsByGrid.toMap()).values().forEach(requests::add);
    Tally all = new Tally();
    all.add(local);
    all.add(requests);
    double makespanMs = all.makespanMs();
    Provision federation = new Provision(span, makespanMs);
    bySite.values().forEach(federation::add);

    Map<String, Group> groups = new LinkedHashMap<>();
    groups.put(Summary.ALL, all.group(federation.ofOwner()));
    groups.put("kind:local", local.group(federation.ofUser(local, 0)));
    groups.put(
        "kind:request",
        requests.group(federation.ofUser(requests, federation.violatedPermissions())));
    sitesByGrid(bySite)
        .forEach(
            (grid, members) -> groups.put(GroupNames.GRID + grid, grid(grid, members, makespanMs)));
    bySite.forEach(
        (name, site) ->
            groups.put(
                GroupNames.SITE + name,
                site.jobs.group(new Provision(span, makespanMs).add(site).ofOwner())));
    widthsAndUsers()
        .forEach((key, jobs) -> groups.put(key, jobs.group(federation.ofUser(jobs, Double.NaN))));
    return groups;
  }

  private Map<String, List<SiteTally>> sitesByGrid(Map<String, SiteTally> bySite) {
    Map<String, List<SiteTally>> byGrid = new TreeMap<>(NameOrder.NATURAL);
    requestsByGrid.keys().forEach(grid -> byGrid.put(grid, new ArrayList<>()));
    bySite.forEach(
        (name, site) ->
            byGrid.computeIfAbsent(Address.gridOf(name), unused -> new ArrayList<>()).add(site));
    return byGrid;
  }

  private Group grid(String name, List<SiteTally> members, double makespanMs) {
    Tally jobs = new Tally();
    Provision provision = new Provision(span, makespanMs);
    for (SiteTally site : members) {
      jobs.add(site.jobs);
      provision.add(site);
    }
    jobs.add(requests(name));
    return jobs.group(provision.ofOwner());
  }

  /** Those that have jobs, by key. */
  private Map<String, Tally> widthsAndUsers() {
    Map<String, Tally> byKey = new LinkedHashMap<>();
    for (int i = 0; i < widths.length; i++) {
      byKey.put("width:" + WidthClasses.name(i), widths[i]);
    }
    users.byName().forEach((name, tally) -> byKey.put("user:" + name, tally));
    byKey.values().removeIf(tally -> !tally.hasJobs());
    return byKey;
  }

  /** The most slots that each site has had. */
  Map<String, Long> slots() {
    Map<String, Long> slots = new LinkedHashMap<>();
    NameOrder.sorted(sites.toMap()).forEach((name, site) -> slots.put(name, site.mostSlots));
    return slots;
  }

  /** The grids that are clouds. */
  Set<String> clouds() {
    Set<String> clouds = new TreeSet<>(NameOrder.NATURAL);
    sites
        .toMap()
        .forEach(
            (name, site) -> {
              if (site.cloud) {
                clouds.add(Address.gridOf(name));
              }
            });
    return clouds;
  }
}
