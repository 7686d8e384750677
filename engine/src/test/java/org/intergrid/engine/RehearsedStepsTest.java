package org.intergrid.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.intergrid.engine.network.Interferences;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.engine.network.Network;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.SimulatedNetwork;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Ack;
import org.intergrid.protocol.wire.Timing;
import org.junit.jupiter.api.Test;

class RehearsedStepsTest {
  private static final Address A = Address.site("g/a");
  private static final Address B = Address.site("g/b");
  private static final Message ACK = Ack.getDefaultInstance();
  private static final MessageStep DOUBLE_ONE =
      new MessageStep(
          "test:1",
          MessageStep.Mishap.DUPLICATE,
          "ack",
          Set.of(Wire.typeOf(ACK)),
          Set.of(),
          Set.of(),
          0,
          Times.NEVER,
          1,
          0);

  @Test
  void aTransmissionThatTheRealRunMakesEarlierDoesNotArriveBeforeItIsSent() {
    Network network =
        new OneSending(new RehearsedSteps(List.of(DOUBLE_ONE), OneSending::new)).network();

    assertThat(arrivals(network, 100)).containsExactly(101L);
    assertThat(arrivals(network, 50)).containsExactly(51L, 51L);
  }

  private static List<Long> arrivals(Network network, long sentMs) {
    List<Long> times = new ArrayList<>();
    network.carry(A, B, sentMs, 0, ACK, envelope -> times.add(envelope.atMs()));
    return times;
  }

  /** A writes to B once, at 50 ms. */
  private record OneSending(Interferences interferences) implements Model {
    @Override
    public long seed() {
      return 1;
    }

    @Override
    public List<Address> addresses() {
      return List.of(A, B);
    }

    @Override
    public Component create(Address address) {
      return new WorkloadRelay();
    }

    @Override
    public Network network() {
      Timing timing = Timing.newBuilder().setWithinGridMs(1).setBetweenGridsMs(1).build();
      NetworkFaults faults = new NetworkFaults(0, 0, 0, List.of(), List.of(DOUBLE_ONE));
      return new SimulatedNetwork(1, timing, faults, interferences, null);
    }

    @Override
    public Iterator<Feed> feed(Address address) {
      return (address.equals(A) ? List.of(new Feed(50, ACK)) : List.<Feed>of()).iterator();
    }
  }

  private static final class WorkloadRelay extends PassiveComponent {
    @Override
    public void onMessage(Address from, Message message, Context context) {
      if (from.equals(Address.WORKLOAD)) {
        context.send(B, message);
      }
    }

    @Override
    public void apply(Message event, long atMs) {}

    @Override
    public Message snapshot() {
      return ACK;
    }

    @Override
    public void restore(Message snapshot) {}
  }
}
