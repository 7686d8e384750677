package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.sim.scenario.keys.GatewayKeys;
import org.intergrid.sim.scenario.keys.GridKeys;
import org.intergrid.sim.scenario.keys.ScenarioLimits;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.policies.PolicyReader;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.ValueOrSection;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.scenario.workloads.WorkloadReader;
import org.intergrid.sim.scenario.yaml.Place;
import org.jspecify.annotations.Nullable;

/** Reads grids and clouds, and expands their counts. */
final class GridReader {
  private static final String CLOUD_SITE = "pool";

  private final Section top;
  private final PolicyReader policies;
  private final WorkloadReader workloads;
  private final SiteReader sites;
  private final @Nullable GatewayConfig central;
  private final Map<String, Place> takenNames = new HashMap<>();
  private final List<Grid> grids = new ArrayList<>();
  private long siteCount;
  private long slotCount;

  /** Reads every grid and cloud of a scenario. */
  GridReader(Section top, PolicyReader policies, WorkloadReader workloads) {
    this.top = top;
    this.policies = policies;
    this.workloads = workloads;
    this.sites = new SiteReader(policies, workloads);
    // The top level's gateway keys are checked even if every grid overrides them.
    central = readCentral(gateway(top));
    for (Section grid : top.get(TopLevelKeys.GRIDS)) {
      readGrid(grid);
    }
    for (Section cloud : top.items(TopLevelKeys.CLOUDS)) {
      readCloud(cloud);
    }
  }

  List<Grid> grids() {
    return grids;
  }

  @Nullable GatewayConfig central() {
    return central;
  }

  private @Nullable GatewayConfig readCentral(GatewayConfig.Builder common) {
    ValueOrSection<Boolean> written = top.get(TopLevelKeys.CENTRAL_GATEWAY);
    Section own = written.section();
    if (own == null && !written.value()) {
      return null;
    }
    return (own == null ? common : gateway(own.over(top))).setName(Scenario.CENTRAL).build();
  }

  private GatewayConfig.Builder gateway(Section keys) {
    GatewayConfig.Builder config =
        GatewayConfig.newBuilder()
            .setMaxHops(keys.get(GatewayKeys.MAX_HOPS))
            .setNoRebooking(!keys.get(GatewayKeys.REBOOKING))
            .setAskPeersAbove(keys.get(GatewayKeys.ASK_PEERS_ABOVE))
            .setAskPeersAfterMs(keys.get(GatewayKeys.ASK_PEERS_AFTER));
    policies.given(keys, GatewayKeys.ADMISSION).ifPresent(config::setAdmission);
    policies.given(keys, GatewayKeys.QUEUE_ORDER).ifPresent(config::setQueueOrder);
    policies.given(keys, GatewayKeys.SITE_SELECTION).ifPresent(config::setSiteSelection);
    policies.given(keys, GatewayKeys.PEER_SELECTION).ifPresent(config::setPeerSelection);
    policies.given(keys, GatewayKeys.PRICING).ifPresent(config::setPricing);
    keys.get(GatewayKeys.MAX_REQUEST_SLOTS).ifPresent(config::setMaxRequestSlots);
    keys.get(GatewayKeys.MAX_REQUEST_DURATION).ifPresent(config::setMaxRequestDurationMs);
    keys.get(GatewayKeys.BUDGET).ifPresent(config::setBudget);
    return config;
  }

  private void readGrid(Section grid) {
    List<String> names = gridNames(grid);
    ScenarioLimits.check(
        grids.size() + (long) names.size(), ScenarioLimits.GRIDS, "grids", grid.place());
    Map<String, Site> members = new LinkedHashMap<>();
    Map<String, Place> takenSiteNames = new HashMap<>();
    for (Section entry : grid.items(GridKeys.SITES)) {
      List<String> siteNames = copyNames(entry, SiteKeys.NAME, SiteKeys.COPIES);
      Site site = sites.site(entry);
      countSites((long) names.size() * siteNames.size(), site, entry);
      for (String name : siteNames) {
        takeName(takenSiteNames, name, entry.field(SiteKeys.NAME));
        members.put(name, site);
      }
    }
    GatewayConfig.Builder gateway = gateway(grid.over(top));
    WorkloadEntry workload = grid.has(GridKeys.WORKLOAD) ? workloads.ofGrid(grid) : null;
    boolean absent = grid.get(GridKeys.ABSENT);
    for (String name : names) {
      takeName(takenNames, name, grid.field(GridKeys.NAME));
      grids.add(
          new Grid(gateway.setName(name).build(), sitesOf(name, members), workload, absent, false));
    }
  }

  private void readCloud(Section cloud) {
    String name = cloud.get(SiteKeys.NAME);
    takeName(takenNames, name, cloud.field(SiteKeys.NAME));
    Site pool = sites.pool(cloud);
    countSites(1, pool, cloud);
    // The grids' common policies and limits are not a cloud's: it sells to anyone who pays.
    GatewayConfig gateway = GatewayConfig.newBuilder().setName(name).build();
    // It is the cloud that is absent, so that its site takes part as soon as the cloud joins.
    boolean absent = pool.config().getAbsent();
    Site present = pool.with(pool.config().toBuilder().clearAbsent());
    grids.add(new Grid(gateway, sitesOf(name, Map.of(CLOUD_SITE, present)), null, absent, true));
  }

  /** Gives each of a grid's sites its full name and its gateway. */
  private List<Site> sitesOf(String grid, Map<String, Site> members) {
    String gateway = central == null ? grid : Scenario.CENTRAL;
    List<Site> named = new ArrayList<>(members.size());
    members.forEach(
        (name, site) ->
            named.add(
                site.with(
                    site.config().toBuilder().setName(grid + "/" + name).setGateway(gateway))));
    return List.copyOf(named);
  }

  private void countSites(long copies, Site site, Section section) {
    siteCount += copies;
    ScenarioLimits.check(siteCount, ScenarioLimits.SITES, "sites", section.place());
    slotCount += copies * site.slots();
    ScenarioLimits.check(slotCount, ScenarioLimits.SLOTS, "slots", section.place());
  }

  /** The names of the grids that an entry of {@code grids} makes. */
  static List<String> gridNames(Section grid) {
    return copyNames(grid, GridKeys.NAME, GridKeys.COPIES);
  }

  private static List<String> copyNames(Section entry, Key<String> nameKey, Key<Integer> copies) {
    String name = entry.get(nameKey);
    if (!entry.has(copies)) {
      return List.of(name);
    }
    return IntStream.rangeClosed(1, entry.get(copies)).mapToObj(n -> name + "-" + n).toList();
  }

  private static void takeName(Map<String, Place> taken, String name, Field field) {
    Place earlier = taken.put(name, field.place());
    if (earlier != null) {
      throw field.bad("'" + name + "' is already used, at " + earlier + "; choose another");
    }
  }
}
