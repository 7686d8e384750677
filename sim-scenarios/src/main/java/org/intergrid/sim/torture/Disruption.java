package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.time.Times;

/** A span in which messages may be kept back for long, so that nothing can be called overdue. */
record Disruption(long startMs, long endMs) {
  static List<Disruption> of(NetworkFaults faults) {
    List<Disruption> all = new ArrayList<>();
    faults
        .blackouts()
        .forEach(blackout -> all.add(new Disruption(blackout.startMs(), blackout.endMs())));
    for (MessageStep step : faults.steps()) {
      if (step.mishap() != MessageStep.Mishap.DUPLICATE) {
        // A step with no span strikes whenever its messages come, which may be at the very end.
        all.add(
            new Disruption(
                step.startMs(), Times.plus(Math.min(step.endMs(), Times.LONGEST), step.delayMs())));
      }
    }
    return all;
  }
}
