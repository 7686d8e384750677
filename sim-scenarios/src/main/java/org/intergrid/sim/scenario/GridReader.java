package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Section;
import org.jspecify.annotations.Nullable;

/** Reads grids and clouds, and expands their counts. */
final class GridReader {
  private static final String CLOUD_SITE = "pool";

  private final PolicyReader policies;
  private final WorkloadReader workloads;
  private final SiteReader sites;
  private final GatewayConfig defaults;
  private final @Nullable GatewayConfig central;
  private final Map<String, Place> named = new HashMap<>();
  private final List<Grid> grids = new ArrayList<>();
  private long siteCount;
  private long slotCount;

  /** Reads every grid and cloud of a scenario. */
  GridReader(Section scenario, PolicyReader policies, WorkloadReader workloads) {
    this.policies = policies;
    this.workloads = workloads;
    this.sites = new SiteReader(policies, workloads);
    GatewayConfig.Builder base = GatewayConfig.newBuilder();
    defaults = gateway(scenario, base.setMaxHops(1).setAskPeersAfterMs(Times.MINUTE)).build();
    central = scenario.find("central-gateway").map(this::readCentral).orElse(null);
    Field listed = scenario.get("grids");
    listed.items().forEach(item -> readGrid(item.section(Keys.GRID)));
    if (grids.isEmpty()) {
      throw listed.bad("a scenario needs at least one grid");
    }
    scenario.items("clouds").forEach(item -> readCloud(item.section(Keys.CLOUD)));
  }

  List<Grid> grids() {
    return grids;
  }

  @Nullable GatewayConfig central() {
    return central;
  }

  private @Nullable GatewayConfig readCentral(Field field) {
    GatewayConfig.Builder config = defaults.toBuilder().setName(Scenario.CENTRAL);
    if (field.isMapping()) {
      return gateway(field.section(Keys.GATEWAY), config).build();
    }
    return field.flag() ? config.build() : null;
  }

  private GatewayConfig.Builder gateway(Section keys, GatewayConfig.Builder config) {
    keys.find("max-hops")
        .ifPresent(field -> config.setMaxHops(field.count(0, ScenarioLimits.HOPS)));
    keys.find("ask-peers-after").ifPresent(field -> config.setAskPeersAfterMs(field.durationMs()));
    policies.find(keys, PolicyKind.ADMISSION).ifPresent(config::setAdmission);
    policies.find(keys, PolicyKind.SITE_SELECTION).ifPresent(config::setSiteSelection);
    policies.find(keys, PolicyKind.PEER_SELECTION).ifPresent(config::setPeerSelection);
    policies.find(keys, PolicyKind.PRICING).ifPresent(config::setPricing);
    for (Field field : keys.fields()) {
      boolean lifted = field.is("unlimited");
      if (field.key().equals("max-request-slots")) {
        if (lifted) {
          config.clearMaxRequestSlots();
        } else {
          config.setMaxRequestSlots(field.count());
        }
      } else if (field.key().equals("max-request-duration")) {
        if (lifted) {
          config.clearMaxRequestDurationMs();
        } else {
          config.setMaxRequestDurationMs(field.durationMs());
        }
      } else if (field.key().equals("budget")) {
        if (lifted) {
          config.clearBudget();
        } else {
          config.setBudget(field.money());
        }
      }
    }
    return config;
  }

  private void readGrid(Section grid) {
    List<String> names = names(grid, ScenarioLimits.GRIDS);
    ScenarioLimits.check(
        grids.size() + (long) names.size(), ScenarioLimits.GRIDS, "grids", grid.place());
    Map<String, Site> members = new LinkedHashMap<>();
    Map<String, Place> siteNames = new HashMap<>();
    for (Field item : grid.items("sites")) {
      Section section = item.section(Keys.SITE);
      List<String> ownNames = names(section, ScenarioLimits.SITES);
      Site site = sites.site(section);
      countSites((long) names.size() * ownNames.size(), site, section);
      for (String name : ownNames) {
        claim(siteNames, name, section.get("name"));
        members.put(name, site);
      }
    }
    GatewayConfig.Builder gateway = gateway(grid, defaults.toBuilder());
    WorkloadEntry workload = grid.find("workload").map(workloads::ofGrid).orElse(null);
    boolean absent = grid.find("absent").map(Field::flag).orElse(false);
    for (String name : names) {
      claim(named, name, grid.get("name"));
      grids.add(
          new Grid(gateway.setName(name).build(), place(members, name), workload, absent, false));
    }
  }

  private void readCloud(Section cloud) {
    String name = cloud.get("name").name();
    claim(named, name, cloud.get("name"));
    Site pool = sites.pool(cloud);
    countSites(1, pool, cloud);
    // The grids' common policies and limits are not a cloud's: it sells to anyone who pays.
    GatewayConfig gateway = GatewayConfig.newBuilder().setName(name).build();
    boolean absent = pool.config().getAbsent();
    Site present = pool.with(pool.config().toBuilder().clearAbsent());
    grids.add(new Grid(gateway, place(Map.of(CLOUD_SITE, present), name), null, absent, true));
  }

  private List<Site> place(Map<String, Site> members, String grid) {
    String gateway = central == null ? grid : Scenario.CENTRAL;
    List<Site> placed = new ArrayList<>(members.size());
    members.forEach(
        (name, site) ->
            placed.add(
                site.with(
                    site.config().toBuilder().setName(grid + "/" + name).setGateway(gateway))));
    return List.copyOf(placed);
  }

  private void countSites(long copies, Site site, Section section) {
    siteCount += copies;
    ScenarioLimits.check(siteCount, ScenarioLimits.SITES, "sites", section.place());
    slotCount += copies * site.slots();
    ScenarioLimits.check(slotCount, ScenarioLimits.SLOTS, "slots", section.place());
  }

  static List<String> names(Section section, int most) {
    String name = section.get("name").name();
    if (!section.has("count")) {
      return List.of(name);
    }
    int count = section.get("count").count(1, most);
    return IntStream.rangeClosed(1, count).mapToObj(n -> name + "-" + n).toList();
  }

  private static void claim(Map<String, Place> taken, String name, Field field) {
    Place earlier = taken.put(name, field.place());
    if (earlier != null) {
      throw field.bad("'" + name + "' is already used, at " + earlier + "; choose another");
    }
  }
}
