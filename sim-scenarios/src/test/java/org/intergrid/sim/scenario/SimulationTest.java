package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API, as a user calls it. */
class SimulationTest {
  private static final Entries SITE = Entries.named("s").and("slots", 8);

  private static ScenarioBuilder borrowing() {
    Entries request =
        Entries.named("r").and("grid", "a").and("slots", 8).and("duration", Duration.ofHours(1));
    return ScenarioBuilder.named("built")
        .grid(Entries.named("a"))
        .grid(Entries.named("b"), SITE)
        .peering(Entries.of("between", List.of("a", "b")))
        .step(Duration.ofMinutes(5), "request", request)
        .expect(Entries.of("request", "r").and("outcome", "completed").and("sites", "b/s"));
  }

  @Test
  void runsAScenarioBuiltInJava(@TempDir Path folder) throws IOException {
    Summary summary = Simulation.of(borrowing().build()).run(folder);

    assertThat(summary.problems()).isEmpty();
    assertThat(summary.all().metric(Metric.REDIRECTED_SHARE)).hasValue(1);
    assertThat(Files.readString(folder.resolve("leases.csv"))).contains("r,b/s,8,", ",a>b");
  }

  @Test
  void usesAPolicyGivenAsAnObject() {
    AdmissionPolicy closed =
        new AdmissionPolicy() {
          @Override
          public String name() {
            return "closed";
          }

          @Override
          public String summary() {
            return "Serves nobody.";
          }

          @Override
          public String refusal(Applicant applicant) {
            return "closed today";
          }
        };
    Scenario scenario = borrowing().policy(closed).set("grids.b.admission", "closed").build();
    Summary summary = Simulation.of(scenario).run();

    assertThat(summary.all().count(Outcome.REJECTED)).isEqualTo(1);
    assertThat(summary.passed()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"federation", "economy", "faults", "elastic"})
  void aBundledExamplePassesUnderEachOfItsAlternatives(String name) {
    Path file = Checkout.ROOT.resolve("examples/" + name + ".yaml");
    ScenarioBuilder builder = ScenarioBuilder.fromFile(file);
    Simulation simulation = Simulation.of(builder.build());
    Summary summary = simulation.run();

    assertThat(simulation.warnings()).isEmpty();
    assertThat(summary.problems()).isEmpty();
    assertThat(summary.all().submitted()).isEqualTo(simulation.jobCount());
    assertThat(summary.all().metric(Metric.REDIRECTED_SHARE).orElseThrow()).isGreaterThan(0.05);
    for (String alternative : builder.alternatives()) {
      assertThat(Simulation.of(builder.alternative(alternative).build()).run().problems())
          .isEmpty();
    }
  }
}
