package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.torture.Torture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Policies that a program gives as objects, and the keys of queue orders. */
class OwnPoliciesTest {
  private static final String TWO_SITES =
      """
      grids:
        - name: g
          sites:
            - {name: s, count: 2, slots: 4, workload: {model: poisson, jobs: 60, load: 2, users: 3}}
      """;

  /** First come for a while, by a count in a field, and then last come. */
  private static final class Tiring implements QueueOrder {
    private final int patience;
    private final List<String> ends = new ArrayList<>();
    private final List<String> settled = List.of();
    private transient long cached;
    private int starts;
    private PolicyContext context;

    Tiring(int patience) {
      this.patience = patience;
    }

    @Override
    public String name() {
      return "tiring";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public void attach(PolicyContext given) {
      context = given;
    }

    @Override
    public void onStart(Work work) {
      assertThat(work.site()).isEqualTo(context.name());
      starts++;
    }

    @Override
    public void onEnd(EndedWork ended) {
      ends.add(ended.work().id());
    }

    @Override
    public double rank(WaitingWork work) {
      cached = work.submitMs() + settled.size();
      return starts > patience || ends.size() > patience ? -cached : 0;
    }
  }

  /** Notes the starts at all sites in one list. */
  public static final class SharedLog implements QueueOrder {
    static final List<Long> STARTS_MS = new ArrayList<>();

    @Override
    public String name() {
      return "shared-log";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public void onStart(Work work) {
      STARTS_MS.add(work.startMs());
    }

    @Override
    public double rank(WaitingWork work) {
      return 0;
    }
  }

  private static double meanWait(ScenarioBuilder builder) {
    Summary summary = Simulation.of(builder.build()).run();
    assertThat(summary.problems()).isEmpty();
    return summary.all().metric(Metric.MEAN_WAIT).orElseThrow();
  }

  private static ScenarioBuilder tiring(Tiring policy) {
    return ScenarioBuilder.fromText(TWO_SITES)
        .policy(policy)
        .set("grids.*.sites.*.queue-order", "tiring");
  }

  @Test
  void aFieldLeaksNeitherBetweenSitesNorBetweenRuns() {
    double firstCome = meanWait(ScenarioBuilder.fromText(TWO_SITES));
    Tiring outlastsOneSite = new Tiring(60);

    assertThat(meanWait(tiring(new Tiring(20)))).isNotEqualTo(firstCome);
    assertThat(meanWait(tiring(outlastsOneSite))).isEqualTo(firstCome);
    assertThat(meanWait(tiring(outlastsOneSite))).isEqualTo(firstCome);
  }

  @Test
  void noSiteRunsAheadOfAnotherWithAPolicyThatIsGivenOrOnTheClassPath(@TempDir Path folder)
      throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(QueueOrder.class.getName()), SharedLog.class.getName());
    try (URLClassLoader classPath =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      for (ScenarioBuilder builder :
          List.of(
              ScenarioBuilder.fromText(TWO_SITES).policy(new SharedLog()),
              ScenarioBuilder.fromText(TWO_SITES).policies(new Policies(classPath)))) {
        builder.set("grids.*.sites.*.provisioning", "none");
        assertThat(Simulation.of(builder.build()).model().hasUserCode()).isFalse();

        Simulation named =
            Simulation.of(builder.set("grids.*.sites.*.queue-order", "shared-log").build());
        SharedLog.STARTS_MS.clear();
        named.run();

        assertThat(SharedLog.STARTS_MS).hasSize(120).isSorted();
        assertThat(named.model().hasUserCode()).isTrue();
      }
    }
  }

  @Test
  void fieldsThatARecoveryWouldResetAreNamedOnce() {
    assertThat(Simulation.of(tiring(new Tiring(1)).build()).warnings())
        .singleElement()
        .asString()
        .contains("'tiring' has fields that can change (ends, starts)", "PolicyContext.memory()");
  }

  @Test
  void noBundledPolicyKeepsSuchAFieldOrIsTakenForAUsers() {
    Torture federations = new Torture(Policies.builtIn());
    for (long seed = 1; seed <= 60; seed++) {
      Scenario scenario = ScenarioBuilder.fromText(federations.yaml(seed)).build();
      assertThat(scenario.policyWarnings()).isEmpty();
      assertThat(scenario.namesOwnPolicy()).isFalse();
    }
  }

  @Test
  void aGatewayInheritsTheOrderAtTheTopAndASiteDoesNot() {
    Scenario scenario =
        ScenarioBuilder.fromText(
                "queue-order: {policy: fair-share, shares: {user-1: 2, a=b: 50%}}\n" + TWO_SITES)
            .build();

    assertThat(scenario.grids().get(0).gateway().getQueueOrder().getParametersMap())
        .containsEntry("shares", "user-1=2|a=b=50%");
    assertThat(scenario.sites()).noneMatch(site -> site.config().hasQueueOrder());
    assertThat(Simulation.of(scenario).warnings())
        .singleElement()
        .asString()
        .contains("write it in the site");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      users: 3}, queue-order: {policy: fair-share, shares: {ann: lots}} | shares: ann:
      users: 3}, queue-order: {policy: fair-share, shares: {ann: -1}} | shares: ann:
      users: 3}, queue-order: {policy: fair-share, shares: [ann]} | a number for each name
      users: 3}, queue-order: {policy: fair-share, half-life: 0s} | longer than 0s
      users: 0} | users:
      users: 3, user-skew: -1} | user-skew must be 0 or more
      user-skew: 2} | needs 'users' beside it
      """)
  void aMistakeIsReportedAtItsLine(String wrong, String complaint) {
    assertThatThrownBy(
            () -> ScenarioBuilder.fromText(TWO_SITES.replace("users: 3}", wrong)).build())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(":4: ")
        .hasMessageContaining(complaint);
  }
}
