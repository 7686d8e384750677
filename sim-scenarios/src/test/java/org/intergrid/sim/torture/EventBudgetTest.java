package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.AssertionRejected;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.Scenario;
import org.junit.jupiter.api.Test;

class EventBudgetTest {
  @Test
  void aGatewayThatNeverStopsIsReportedWithItsCause() {
    Scenario scenario = IdleLender.edited("");
    Model storm =
        Planted.in(
            Federation.simulated(scenario),
            sound ->
                new Planted(sound) {
                  @Override
                  public void onMessage(Address from, Message message, Context context) {
                    while (message instanceof Offer) {
                      context.record(AssertionRejected.getDefaultInstance());
                    }
                    sound.onMessage(from, message, context);
                  }
                });
    Verdict verdict = Trial.run(storm, scenario.faults());
    assertThat(verdict.finding())
        .startsWith("too costly: ")
        .contains("for 3 jobs and 6 components", "mostly AssertionRejected at gateway:b");
    assertThat(verdict.events()).isLessThan(20_000);
  }
}
