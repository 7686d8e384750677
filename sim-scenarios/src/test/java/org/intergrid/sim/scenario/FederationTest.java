package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.sim.scenario.SampleScenarios.THREE_GRIDS;
import static org.intergrid.sim.scenario.SampleScenarios.feed;
import static org.intergrid.sim.scenario.SampleScenarios.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.engine.Feed;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.ManagerConfig;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.rma.Rma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FederationTest {
  private static final String MODEL = "grids.b.sites.s.workload={model: lublin, jobs: 20, load: 1}";
  private static final Address SITE = Address.site("b/s");

  @TempDir Path folder;

  private Scenario withTrace(String log, String... sets) throws IOException {
    Files.writeString(folder.resolve("log.swf"), log.replace("\n", " -1 1 7 -1 -1 -1 -1 -1 -1\n"));
    ScenarioBuilder builder = ScenarioBuilder.fromText(THREE_GRIDS, "s.yaml", folder);
    Stream.of(sets).forEach(builder::set);
    return builder.build();
  }

  @Test
  void setsUpGatewaysFirstAndEverythingBeforeZero() {
    Federation model =
        Federation.simulated(read(THREE_GRIDS + "peering: [{borrower: a, lender: b}]"));

    assertThat(model.addresses()).hasSize(9).isSorted();
    assertThat(feed(model, SITE)).extracting(Feed::atMs).containsExactly(-11_000L);
    assertThat(feed(model, Address.gateway("a")))
        .extracting(Feed::atMs)
        .containsExactly(-11_001L, -11_001L);
    assertThat(feed(model, Address.gateway("b")).get(1).payload()).isInstanceOf(Contract.class);
    assertThat(model.create(SITE)).isInstanceOf(Rma.class);
  }

  @Test
  void aFaultyNetworkGetsReliableLinksAndSlack() {
    Federation model = Federation.simulated(read(THREE_GRIDS, "network.loss=10%"));

    assertThat(model.create(SITE)).isInstanceOf(ReliableLinks.class);
    assertThat(((SiteConfig) feed(model, SITE).get(0).payload()).getTiming().getSlackMs())
        .isGreaterThan(2000);
  }

  @Test
  void onlyALiveFederationUsesDrivers() {
    Scenario scenario = read(THREE_GRIDS, "grids.b.sites.s.driver=process", MODEL);
    Federation live = Federation.live(scenario, scenario.timing(), false);

    assertThat(feed(live, SITE)).hasSize(1);
    assertThat(((SiteConfig) feed(live, SITE).get(0).payload()).getRealDriver()).isTrue();
    assertThat(live.create(Address.site("new/site"))).isInstanceOf(ReliableLinks.class);
    assertThat(
            ((SiteConfig) feed(Federation.simulated(scenario), SITE).get(0).payload())
                .getRealDriver())
        .isFalse();
  }

  @Test
  void theCentralGatewayStandsInForAll() {
    Federation model =
        Federation.simulated(
            read(
                THREE_GRIDS,
                "central-gateway=true",
                "peering=[{topology: mesh}]",
                "script=[{at: 1, leave: {grid: a}}]"));

    assertThat(model.addresses())
        .filteredOn(address -> address.role() == Address.Role.GATEWAY)
        .containsExactly(Address.gateway(Scenario.CENTRAL));
    assertThat(((SiteConfig) feed(model, SITE).get(0).payload()).getGateway())
        .isEqualTo(".central");
    assertThat(((ManagerConfig) feed(model, Address.manager("c")).get(0).payload()).getGateway())
        .isEqualTo(".central");
  }

  @Test
  void aWorkloadDependsOnlyOnTheSeedAndItsOwner() {
    List<Feed> alone = feed(Federation.simulated(read(THREE_GRIDS, MODEL)), SITE);
    Federation crowded =
        Federation.simulated(read(THREE_GRIDS, MODEL, MODEL.replace(".b.", ".a."), "max-hops=0"));

    assertThat(alone).hasSize(21).isEqualTo(feed(crowded, SITE));
    assertThat(feed(crowded, Address.site("a/s")).get(20).atMs())
        .isNotEqualTo(alone.get(20).atMs());
    assertThat(feed(Federation.simulated(read(THREE_GRIDS, MODEL, "seed=2")), SITE))
        .isNotEqualTo(alone);
  }

  @Test
  void aTracesJobBooksItsEstimateAndMergesWithTheScriptUpToUntil() throws IOException {
    Scenario scenario =
        withTrace(
            "1 5 -1 60 8 -1 -1 8 100\n2 10 -1 60 1 -1 -1 1 60\n3 20 -1 60 1 -1 -1 1 60\n",
            "grids.a.workload={trace: log.swf, min-slots: 50%, max-wait: 1m}",
            "script=[{at: 10, request: {name: r, grid: a, slots: 1, duration: 1h}}]",
            "until=20");
    List<SubmitDve> submitted =
        feed(Federation.simulated(scenario), Address.manager("a")).stream()
            .skip(1)
            .map(fed -> (SubmitDve) fed.payload())
            .toList();

    assertThat(submitted).extracting(SubmitDve::getId).containsExactly("a#1", "r", "a#2");
    assertThat(submitted.get(0).getSpec())
        .isEqualTo(
            RequestSpec.newBuilder()
                .setSlots(8)
                .setMinSlots(4)
                .setDurationMs(100_000)
                .setRunMs(60_000)
                .setMaxWaitMs(60_000)
                .setRetries(3)
                .setUser("7")
                .build());
  }

  @Test
  void warnsOfJobsThatFitNowhere() throws IOException {
    String log = "1 0 -1 60 8 -1 -1 8 60\n2 60 -1 60 12 -1 -1 12 60\n";
    String requests = "grids.a.workload={trace: log.swf}";
    String big = "grids.c.sites.s.slots=12";

    assertThat(Simulation.of(withTrace(log, requests, big)).warnings())
        .singleElement()
        .asString()
        .contains("1 of the 2 jobs of a fit nowhere", "at most 10 slots");
    assertThat(
            Simulation.of(withTrace(log, requests, big, "peering=[{topology: mesh}]")).warnings())
        .isEmpty();
    assertThat(
            Simulation.of(
                    withTrace(
                        log,
                        "grids.a.sites.s.workload={trace: log.swf}",
                        "grids.a.sites.s.provisioning={policy: fixed-share, share: 50%}"))
                .warnings())
        .singleElement()
        .asString()
        .contains("2 of the 2 jobs of a/s fit nowhere", "at most 5 slots");
  }

  @Test
  void warnsThatACentralGatewayHasCloudsForNothing() throws IOException {
    String cloud = "clouds=[{name: sky, slots: 100, price: 2}]";
    String central = "central-gateway=true";

    assertThat(Simulation.of(withTrace("", cloud, central)).warnings())
        .singleElement()
        .asString()
        .contains("clouds (sky)", "pays nothing");
    assertThat(Simulation.of(withTrace("", cloud)).warnings()).isEmpty();
    assertThat(Simulation.of(withTrace("", cloud, central, "clouds=[]")).warnings()).isEmpty();
  }

  private List<String> siteWarnings(String provisioning, boolean preemption) throws IOException {
    return Simulation.of(
            withTrace(
                "1 0 -1 60 2 -1 -1 2 60\n2 60 -1 60 6 -1 -1 6 60\n",
                "grids.a.sites.s.workload={trace: log.swf}",
                "grids.a.sites.s.provisioning=" + provisioning,
                "grids.a.sites.s.preemption=" + preemption))
        .warnings();
  }

  @Test
  void doesNotWarnOfAShareThatLocalJobsCanPreempt() throws IOException {
    assertThat(siteWarnings("{policy: fixed-share, share: 50%}", true)).isEmpty();
    assertThat(siteWarnings("{policy: free-windows, horizon: 3d}", true)).isEmpty();
  }

  @Test
  void warnsOfIdleWindowsThatKeepLocalJobsWaitingLong() throws IOException {
    assertThat(siteWarnings("{policy: free-windows, horizon: 3d}", false))
        .singleElement()
        .asString()
        .contains("2 of the 2 jobs of a/s can wait 3d on an empty site");
    assertThat(siteWarnings("{policy: free-windows, period: 1h, share: 50%}", false))
        .singleElement()
        .asString()
        .contains("1 of the 2 jobs of a/s can wait 4h", "5 of its 10 slots");
    assertThat(siteWarnings("{policy: free-windows, horizon: 3d, share: 40%}", false)).isEmpty();
    assertThat(siteWarnings("free-windows", false)).isEmpty();
    assertThat(siteWarnings("{policy: estimates, horizon: 3d}", false)).isEmpty();
  }

  @Test
  void warnsOfARequestWhoseNeedsNoSiteMeets() {
    String script =
        "script=[{at: 0, request: {name: r, grid: a, slots: 1, duration: 1, needs: {labels: gpu}}}]";

    assertThat(Simulation.of(read(THREE_GRIDS, script)).warnings())
        .singleElement()
        .asString()
        .contains("request 'r' fits nowhere");
    assertThat(
            Simulation.of(read(THREE_GRIDS, script, "grids.a.sites.s.slot-type.labels=gpu"))
                .warnings())
        .isEmpty();
  }

  @Test
  void theFingerprintNamesWhatChanged() throws IOException {
    String set = "grids.a.workload={trace: log.swf}";
    Map<String, String> before =
        Simulation.of(withTrace("1 0 -1 60 8 -1 -1 8 60\n", set)).fingerprint();
    Map<String, String> after =
        Simulation.of(withTrace("1 0 -1 61 8 -1 -1 8 61\n", set)).fingerprint();

    assertThat(before.keySet())
        .filteredOn(part -> !before.get(part).equals(after.get(part)))
        .containsExactly("traces");
  }
}
