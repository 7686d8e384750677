package org.intergrid.server.api;

import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.sim.scenario.Fragments;
import org.intergrid.sim.scenario.Grid;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.Site;
import org.intergrid.sim.scenario.keys.SiteKeys;
import tools.jackson.databind.node.ObjectNode;

/** A site's whole settings: those that a caller gives, and those that only the scenario can. */
final class ReplacedSettings {
  private ReplacedSettings() {}

  static SiteConfig read(Scenario scenario, String grid, ObjectNode keys) {
    SiteConfig.Builder config =
        new Fragments(scenario).site(grid, JsonBodies.text(keys)).config().toBuilder();
    config.setCloud(
        scenario.grids().stream().filter(Grid::cloud).map(Grid::name).anyMatch(grid::equals));
    for (Site declared : scenario.sites()) {
      if (declared.name().equals(config.getName())) {
        config
            .setRealDriver(declared.hasRealDriver())
            .setAgent(declared.hasAgent())
            .setBillingMs(declared.config().getBillingMs());
        // A cloud has no such key in the scenario, and lends all its slots, unlike a site by
        // default.
        if (config.getCloud() && !keys.has(SiteKeys.PROVISIONING.name())) {
          config.setProvisioning(declared.config().getProvisioning());
        }
      }
    }
    return config.build();
  }
}
