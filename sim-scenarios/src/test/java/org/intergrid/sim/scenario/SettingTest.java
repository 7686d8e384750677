package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.sim.scenario.SampleScenarios.contracts;
import static org.intergrid.sim.scenario.SampleScenarios.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.PolicySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingTest {
  private static final String BASE =
      """
      network: {loss: 1%, between-grids: 2s}
      grids:
        - name: g
          count: 2
          workload: {model: lublin, jobs: 9}
          sites:
            - {name: s1, slots: 4, provisioning: {policy: fixed-share, share: 50%}}
            - {name: s2, slots: 4, provisioning: none}
        - {name: bare}
      peering: [{between: [g-1, g-2]}, {borrower: bare, lender: g-1}]
      script: [{at: 1h, request: {name: r, grid: bare, slots: 1, duration: 1h}}]
      alternatives:
        same:
        lossy: {network: {loss: 9%}, peering: []}
        other: {grids.*.sites.s1.provisioning: {policy: estimates}, seed: 5}
      """;

  @Test
  void aStarPassesOverItemsThatLackTheRest() {
    Scenario scenario = read(BASE, "grids.*.sites.s1.slots=16", "grids.*.workload.jobs=3");

    assertThat(scenario.sites()).extracting(Site::slots).containsExactly(16, 4, 16, 4);
    assertThat(scenario.grids().get(1).workload().source()).hasFieldOrPropertyWithValue("jobs", 3L);
    assertThat(scenario.grids().get(2).workload()).isNull();
  }

  @ParameterizedTest
  @CsvSource({"clouds", "images", "services", "users", "qos"})
  void anItemMayHaveTheNameOfAList(String name) {
    String scenario = "grids: [{name: %1$s, sites: [{name: %1$s, slots: 4}]}]".formatted(name);

    assertThat(read(scenario, "grids.%1$s.sites.%1$s.slots=9".formatted(name)).sites())
        .extracting(Site::slots)
        .containsExactly(9);
  }

  @Test
  void aStarPassesOverAccountsWithNoUsers() {
    String scenario =
        """
        grids:
          - name: g
            sites:
              - name: s
                nodes: {names: n, cores: 4}
                slurm: {accounts: [{name: a, users: {name: ann}}, {name: b}]}
        """;

    assertThat(read(scenario, "grids.g.sites.s.slurm.accounts.*.users.ann.shares=3").resolvedYaml())
        .contains("{name: ann, shares: 3}");
  }

  @Test
  void aMappingMayHaveTheNameOfAList() {
    String scenario =
        """
        grids: [{name: g, sites: [{name: s, slots: 4}]}]
        replicas: [{name: f, sites: {g/s: /old}}]
        """;

    assertThat(read(scenario, "replicas.f.sites.g/s=/new").resolvedYaml()).contains("{g/s: /new}");
  }

  @Test
  void aStarOrAPositionPicksFromAnyListHoweverItIsWritten() {
    String scenario =
        """
        grids:
          - name: g
            sites:
              - {name: listed, nodes: [{names: n, cores: 4}]}
              - {name: lone, nodes: {names: n, cores: 4}}
              - {name: none, slots: 4}
        """;

    assertThat(read(scenario, "grids.g.sites.*.nodes.*.cores=9").sites())
        .extracting(Site::slots)
        .containsExactly(9, 9, 4);
    assertThat(read(scenario, "grids.g.sites.lone.nodes.0.cores=9").sites())
        .extracting(Site::slots)
        .containsExactly(4, 9, 4);
  }

  @Test
  void picksOneCopyOfACountedEntry() {
    assertThat(read(BASE, "grids.g-2.sites.*.slots=9").sites())
        .extracting(Site::slots)
        .containsExactly(4, 4, 9, 9);
  }

  @Test
  void makesKeysThatTheFileLeavesOut() {
    Scenario scenario =
        read(BASE, "measure.from=1d", "grids.g.sites.s1.slot-type.cores=2", "until=3d");

    assertThat(scenario.measureFromMs()).isEqualTo(Times.DAY);
    assertThat(scenario.untilMs()).isEqualTo(3 * Times.DAY);
    assertThat(scenario.sites().get(0).config().getSlotType().getCores()).isEqualTo(2);
  }

  @Test
  void aParameterForEverySiteLeavesThoseWithNoProvisioningAlone() {
    List<Site> sites = read(BASE, "grids.*.sites.*.provisioning.horizon=9d").sites();

    assertThat(sites.get(0).config().getProvisioning().getParametersMap())
        .isEqualTo(Map.of("share", "50%", "horizon", "9d"));
    assertThat(sites.get(1).config().hasProvisioning()).isFalse();
  }

  @Test
  void picksByPositionOrByRequestAndRemovesWithNull() {
    Scenario scenario =
        read(BASE, "peering.1.max-slots=3", "peering.0=null", "script.r.at=5h", "network=null");

    assertThat(contracts(scenario)).containsExactly("bare>g-1 3");
    assertThat(scenario.script().steps().get(0).atMs()).isEqualTo(5 * Times.HOUR);
    assertThat(scenario.faults().any()).isFalse();
  }

  @Test
  void changesOnlyThePickedUseOfAnAlias() {
    String yaml = "grids: [{name: a, sites: &all [{name: s, slots: 1}]}, {name: b, sites: *all}]";

    assertThat(read(yaml, "grids.b.sites.s.slots=2").sites())
        .extracting(Site::slots)
        .containsExactly(1, 2);
  }

  @Test
  void anAlternativeMergesMappingsAndReplacesListsAndPolicies() {
    ScenarioBuilder builder = ScenarioBuilder.fromText(BASE);
    Scenario lossy = builder.alternative("lossy").build();
    Scenario other = builder.alternative("other").build();

    assertThat(builder.alternatives()).containsExactly("same", "lossy", "other");
    assertThat(lossy.faults().loss()).isEqualTo(0.09);
    assertThat(lossy.timing().getBetweenGridsMs()).isEqualTo(2000);
    assertThat(lossy.contracts()).isEmpty();
    assertThat(other.sites().get(0).config().getProvisioning())
        .isEqualTo(PolicySpec.newBuilder().setName("estimates").build());
    assertThat(builder.alternative("same").build().resolvedYaml())
        .isEqualTo(read(BASE).resolvedYaml());
  }

  @Test
  void aPositionInAGroupOfGridsPassesOverEntriesWithoutOne() {
    String yaml =
        """
        grids: [{name: a}, {name: b}, {name: c}, {name: d}]
        peering: [{topology: mesh, grids: [a, b]}, {borrower: d, lender: a}]
        """;

    assertThat(read(yaml, "peering.*.grids.1=c").contracts())
        .extracting(contract -> contract.getBorrower() + contract.getLender())
        .containsExactlyInAnyOrder("ac", "ca", "da");
  }

  @Test
  void aSourceSurvivesAsArguments(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a b.yaml"), BASE);
    ScenarioSource source =
        new ScenarioSource(file, List.of("seed=6", "until=1d"), "other", 7L, List.of());

    assertThat(ScenarioSource.fromArguments(source.toArguments())).isEqualTo(source);
    assertThat(source.read().seed()).isEqualTo(7);
    assertThat(source.read().name()).isEqualTo("a b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "seed | write it as KEY=VALUE",
        "grids..name=x | is not a dotted path",
        "grids.bar.max-hops=1 | did you mean 'bare'?",
        "grids.*.sites.s9.slots=1 | matches nothing",
        "grids.bare.sites.s1.slots=1 | sites has no item named 's1'",
        "grids.g.sites.s1.slot=1 | did you mean 'slots'?",
        "grids.g.sites.s1.slots=many | 'many' is not a number",
        "network.loss.rate=1 | 'loss' holds a single value",
        "peering=[ | not valid YAML"
      })
  void aMistakeNamesItsFlag(String assignment, String cause) {
    assertThatThrownBy(() -> read(BASE, assignment))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("--set " + assignment + ": ")
        .hasMessageContaining(cause);
  }
}
