package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.sim.scenario.SampleScenarios.THREE_GRIDS;
import static org.intergrid.sim.scenario.SampleScenarios.read;

import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.RandomFailures;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioReaderTest {
  @Test
  void fillsInTheDocumentedDefaults() {
    Scenario scenario =
        read(
            THREE_GRIDS + "script: [{at: 1, request: {name: r, grid: a, slots: 2, duration: 60}}]");

    assertThat(scenario.name()).isEqualTo("scenario");
    assertThat(scenario.seed()).isEqualTo(1);
    assertThat(scenario.timing().getWithinGridMs()).isEqualTo(50);
    assertThat(scenario.timing().getBetweenGridsMs()).isEqualTo(1000);
    assertThat(scenario.faults().any()).isFalse();
    assertThat(scenario.grids().get(0).gateway().getMaxHops()).isEqualTo(1);
    assertThat(scenario.grids().get(0).gateway().getAskPeersAfterMs()).isEqualTo(60_000);
    assertThat(scenario.sites().get(0).config().getProvisioning().getName()).isEqualTo("estimates");
    assertThat(scenario.script().requests().get(0).spec())
        .isEqualTo(
            RequestSpec.newBuilder().setSlots(2).setDurationMs(60_000).setRetries(3).build());
  }

  @Test
  void countAlwaysAddsTheSuffix() {
    Scenario scenario =
        read("grids: [{name: g, count: 2, sites: [{name: s, count: 1, slots: 4}]}]");

    assertThat(scenario.sites()).extracting(Site::name).containsExactly("g-1/s-1", "g-2/s-1");
  }

  @Test
  void readsEveryKeyOfASite() {
    Site site =
        read("""
            grids:
              - name: g
                sites:
                  - {name: s, slots: 1_000, scheduler: fcfs, provisioning: none, boot-time: 2m,
                     slot-type: {cores: 4, memory: 2GiB, speed: 1.5, architecture: arm, labels: gpu},
                     bandwidth: 1Gbit/s, image-cache: 5GB, overflow-after: 1h, preemption: yes,
                     fetch-failure: 1%, boot-failure: 0.02, deploy-failure: 3 %, absent: true,
                     failures: {mean-time-between: 1d, mean-repair: 1h, slots: 29%},
                     driver: {policy: simulated, images: [a, b]}}
            """)
            .sites()
            .get(0);

    assertThat(site.config())
        .isEqualTo(
            SiteConfig.newBuilder()
                .setName("g/s")
                .setGateway("g")
                .setSlots(1000)
                .setScheduler(PolicySpec.newBuilder().setName("fcfs"))
                .setBootMs(120_000)
                .setSlotType(
                    SlotType.newBuilder()
                        .setCores(4)
                        .setMemoryBytes(2L << 30)
                        .setSpeed(1.5)
                        .setArchitecture("arm")
                        .addLabels("gpu"))
                .setBandwidthBytesPerS(125_000_000)
                .setImageCacheBytes(5_000_000_000L)
                .setOverflowAfterMs(3_600_000)
                .setPreemption(true)
                .setFetchFailure(0.01)
                .setBootFailure(0.02)
                .setDeployFailure(0.03)
                .setAbsent(true)
                .setFailures(
                    RandomFailures.newBuilder()
                        .setMeanTimeBetweenMs(86_400_000)
                        .setMeanRepairMs(3_600_000)
                        .setSlots(290))
                .build());
    assertThat(site.driver())
        .isEqualTo(
            PolicySpec.newBuilder().setName("simulated").putParameters("images", "a|b").build());
  }

  @Test
  void readsEveryKeyOfARequest() {
    Scenario scenario = read(THREE_GRIDS + "images: [{name: deb.12, size: 1GB}]");
    String json =
        """
        {"slots": 8, "min-slots": "50%", "duration": "2h", "run-time": "1h", "max-wait": 0,
         "retries": 0, "placement": "anywhere", "start-at": "1d", "deadline": "2d", "user": "ann",
         "image": "deb.12", "needs": {"cores": 2, "grids": ["b"], "sites": "b/s"},
         "max-price": 0.5, "budget": 10,
         "services": ["db", {"name": "web", "deploy-time": "5s", "command": ["echo", " a "],
                             "environment": {"A": 1}, "port": 80, "awaited": true}]}
        """;

    assertThat(new Fragments(scenario).request(json))
        .isEqualTo(
            RequestSpec.newBuilder()
                .setSlots(8)
                .setMinSlots(4)
                .setDurationMs(2 * Times.HOUR)
                .setRunMs(Times.HOUR)
                .setMaxWaitMs(0)
                .setPlacement(Placement.ANYWHERE)
                .setStartAtMs(Times.DAY)
                .setDeadlineMs(2 * Times.DAY)
                .setUser("ann")
                .setImage(Image.newBuilder().setName("deb.12").setSizeBytes(1_000_000_000))
                .setNeeds(
                    SlotNeeds.newBuilder()
                        .setType(SlotType.newBuilder().setCores(2))
                        .addGrids("b")
                        .addSites("b/s"))
                .setMaxPrice(500_000)
                .setBudget(10_000_000)
                .addServices(Service.newBuilder().setName("db"))
                .addServices(
                    Service.newBuilder()
                        .setName("web")
                        .setDeployMs(5000)
                        .addAllCommand(List.of("echo", " a "))
                        .putEnvironment("A", "1")
                        .setPort(80)
                        .setAwaited(true))
                .build());
  }

  @Test
  void aBagOfTasksIsOpenEnded() {
    RequestSpec spec =
        new Fragments(read(THREE_GRIDS))
            .request("{slots: 1, tasks: [1s, {count: 2, duration: 3s}]}");

    assertThat(spec.getDurationMs()).isEqualTo(Times.NEVER);
    assertThat(spec.getTaskMsList()).containsExactly(1000L, 3000L, 3000L);
  }

  @Test
  void aGridOverridesTheGatewayKeysOfTheTopLevel() {
    Scenario scenario =
        read(
            "{max-hops: 3, budget: 5, max-request-slots: 9,"
                + " grids: [{name: a}, {name: b, max-hops: 0, budget: unlimited}]}");
    GatewayConfig a = scenario.grids().get(0).gateway();
    GatewayConfig b = scenario.grids().get(1).gateway();

    assertThat(List.of(a.getMaxHops(), b.getMaxHops())).containsExactly(3, 0);
    assertThat(a.getBudget()).isEqualTo(5_000_000);
    assertThat(b.hasBudget()).isFalse();
    assertThat(b.getMaxRequestSlots()).isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource({
    "100MB/s,100000000",
    "1 GiB/s,1073741824",
    "80Mbps,10000000",
    "8Mb/s,1000000",
    "8mb/sec,1000000",
    "5,5"
  })
  void tellsBitsFromBytes(String rate, long bytesPerS) {
    Scenario scenario = read(THREE_GRIDS, "grids.a.sites.s.bandwidth=" + rate);

    assertThat(scenario.sites().get(0).config().getBandwidthBytesPerS()).isEqualTo(bytesPerS);
  }

  @Test
  void mergesAliasedKeys() {
    Scenario scenario =
        read(
            """
            grids:
              - name: g
                sites:
                  - &first {name: a, slots: 4, boot-time: 1s}
                  - {<<: *first, name: b, slots: 8}
            """);

    assertThat(scenario.sites()).extracting(Site::slots).containsExactly(4, 8);
    assertThat(scenario.sites().get(1).config().getBootMs()).isEqualTo(1000);
  }

  @Test
  void theResolvedTextReadsBackAsTheSameScenario() {
    Scenario first =
        read(
            THREE_GRIDS
                + "script: [{at: 01:00:00, request: {name: 'null', grid: a, slots: 1,"
                + " duration: 1h, user: 'x: #y, [z]'}}]",
            "grids.b.name='=é, \"b\"'",
            "seed=-7");
    Scenario again = read(first.resolvedYaml());

    assertThat(again.resolvedYaml()).isEqualTo(first.resolvedYaml());
    assertThat(again.seed()).isEqualTo(-7);
    assertThat(again.grids()).isEqualTo(first.grids());
    assertThat(again.script().steps()).isEqualTo(first.script().steps());
  }
}
