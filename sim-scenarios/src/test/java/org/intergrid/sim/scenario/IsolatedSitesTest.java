package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.engine.Engine;
import org.intergrid.engine.IsolatingModel;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IsolatedSitesTest {
  /** The isolated sites go on failing after their last job, for as long as any other has work. */
  private static Federation federation(int seed, int ownJobs, int requests) {
    String yaml =
        """
        seed: %d
        grids:
          - name: g
            workload: {model: lublin, jobs: %d, load: 0.3}
            sites:
              - {name: lends, slots: 32}
              - name: alone
                count: 3
                slots: 16
                provisioning: none
                failures: {mean-time-between: 6h, mean-repair: 1h, slots: 8}
                workload: {model: lublin, jobs: %d, load: 0.7}
              - name: scripted
                slots: 16
                provisioning: none
                workload: {model: lublin, jobs: 20, load: 0.7}
        script:
          - {at: 1h, fail: {site: g/scripted, for: 1h}}
        """;
    return Federation.simulated(
        ScenarioBuilder.fromText(yaml.formatted(seed, requests, ownJobs)).build());
  }

  private static List<List<Object>> events(Model model) {
    List<List<Object>> events = new ArrayList<>();
    new Engine(model, (atMs, source, event) -> events.add(List.of(atMs, source, event))).run();
    return events;
  }

  @ParameterizedTest
  @CsvSource({"1, 300, 5", "2, 5, 200", "3, 100, 100"})
  void takingManyTurnsInARowChangesNoEventAndNoOrder(int seed, int ownJobs, int requests) {
    Federation federation = federation(seed, ownJobs, requests);

    assertThat(events(new IsolatingModel(federation, federation::isIsolated)))
        .isEqualTo(events(federation));
  }

  @Test
  void aSiteThatLendsOrIsInTheScriptIsNotIsolated() {
    Federation federation = federation(1, 5, 5);

    assertThat(federation.addresses().stream().filter(federation::isIsolated).map(Address::name))
        .containsExactly("g/alone-1", "g/alone-2", "g/alone-3");
  }

  @Test
  void aComponentThatIsWronglyTakenForIsolatedEndsTheRun() {
    Model wrong = new IsolatingModel(federation(1, 5, 5), Address.site("g/lends")::equals);

    assertThatThrownBy(() -> events(wrong))
        .hasMessageContaining("site:g/lends was said to be isolated");
  }
}
