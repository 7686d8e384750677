package org.intergrid.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.server.http.Json;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Site;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class ReplacedSettingsTest {
  private final Scenario scenario =
      ScenarioBuilder.fromText(
              """
              grids: [{name: g, sites: [{name: s, slots: 2, driver: agent}]}]
              clouds: [{name: sky, slots: 4, price: 1, billing: 1h}]
              """)
          .build();

  private static ObjectNode keys(String name, int slots) {
    return Json.object().put("name", name).put("slots", slots);
  }

  private SiteConfig.Builder declared(String name) {
    return scenario.sites().stream()
        .filter(site -> site.name().equals(name))
        .map(Site::config)
        .findAny()
        .orElseThrow()
        .toBuilder();
  }

  @Test
  void aChangeOfSlotsLeavesAllThatOnlyTheScenarioCanGive() {
    assertThat(ReplacedSettings.read(scenario, "sky", keys("pool", 9)))
        .isEqualTo(declared("sky/pool").setSlots(9).build());
    assertThat(ReplacedSettings.read(scenario, "g", keys("s", 9)))
        .isEqualTo(declared("g/s").setSlots(9).setRealDriver(true).setAgent(true).build());
  }

  @Test
  void aSiteThatIsAddedToACloudIsNotOwned() {
    assertThat(ReplacedSettings.read(scenario, "sky", keys("more", 1)).getCloud()).isTrue();
    assertThat(ReplacedSettings.read(scenario, "g", keys("more", 1)).getCloud()).isFalse();
  }

  @Test
  void aCloudsProvisioningCanStillBeChanged() {
    ObjectNode keys = keys("pool", 4).put("provisioning", "none");
    assertThat(ReplacedSettings.read(scenario, "sky", keys).hasProvisioning()).isFalse();
  }
}
