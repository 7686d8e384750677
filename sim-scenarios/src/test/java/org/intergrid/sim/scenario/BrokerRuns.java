package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.engine.Engine;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;

/** Runs scenarios that have brokers, and says how each of their jobs was closed. */
final class BrokerRuns {
  private BrokerRuns() {}

  /**
   * Runs with a clean audit. Then again, with every broker restarted from its snapshot after each
   * step, and checked against a copy that has seen only its events.
   */
  static Map<String, JobClosed> run(String yaml) {
    Simulation simulation = Simulation.of(SampleScenarios.read(yaml));
    assertThat(simulation.run().problems()).isEmpty();
    Map<String, JobClosed> plain = closings(simulation.model(), false);
    assertThat(closings(simulation.model(), true)).isEqualTo(plain);
    assertThat(plain.keySet()).isEqualTo(simulation.scenario().brokering().jobIds());
    return plain;
  }

  private static Map<String, JobClosed> closings(Model model, boolean restarting) {
    Map<String, JobClosed> closed = new LinkedHashMap<>();
    Map<Address, Component> replayed = new HashMap<>();
    Engine engine =
        new Engine(
            model,
            (atMs, source, event) -> {
              if (event instanceof JobClosed job) {
                assertThat(closed.put(job.getId(), job)).isNull();
              }
              if (restarting && source.role() == Address.Role.BROKER) {
                replayed.computeIfAbsent(source, model::create).apply(event, atMs);
              }
            });
    while (engine.step()) {
      replayed.forEach(
          (address, copy) -> {
            Component restored = model.create(address);
            restored.restore(engine.component(address).snapshot());
            assertThat(restored.snapshot()).isEqualTo(copy.snapshot());
            assertThat(restored.nextWakeMs()).isEqualTo(copy.nextWakeMs());
            engine.replace(address, restored);
          });
    }
    return closed;
  }
}
