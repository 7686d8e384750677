package org.intergrid.engine.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import java.util.function.Supplier;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.ResizeDve;
import org.intergrid.protocol.wire.Timing;
import org.junit.jupiter.api.Test;

class ComponentTestKitTest {
  private static final Address ADDER = Address.manager("north");
  private static final Address CALLER = Address.gateway("south");

  private final ComponentTestKit kit =
      new ComponentTestKit(
          Timing.newBuilder().setWithinGridMs(100).setBetweenGridsMs(1_000).build());

  /** Adds up the slots that it is sent, and answers with the sum. */
  private static class Adder implements Component {
    int sum;

    @Override
    public void onMessage(Address from, Message message, Context context) {
      context.record(message);
      context.send(from, snapshot());
    }

    @Override
    public void onWake(Context context) {}

    @Override
    public void apply(Message event, long atMs) {
      sum += ((ResizeDve) event).getSlots();
    }

    @Override
    public long nextWakeMs() {
      return Times.NEVER;
    }

    @Override
    public boolean busy() {
      return false;
    }

    @Override
    public Message snapshot() {
      return DveUpdate.newBuilder().setSlots(sum).build();
    }

    @Override
    public void restore(Message snapshot) {
      sum = ((DveUpdate) snapshot).getSlots();
    }
  }

  private static ResizeDve add(int slots) {
    return ResizeDve.newBuilder().setSlots(slots).build();
  }

  private Probe callerOf(Supplier<Component> adder) {
    kit.add(ADDER, adder);
    return kit.probe(CALLER);
  }

  @Test
  void anExpectationLetsJustEnoughTimePass() {
    Probe caller = callerOf(Adder::new);
    caller.send(ADDER, add(2));

    assertThat(caller.expect(DveUpdate.class).getSlots()).isEqualTo(2);
    assertThat(kit.nowMs()).isEqualTo(2_000);

    caller.reply(add(3));
    assertThat(kit.awaitEvent(ADDER, ResizeDve.class)).isEqualTo(add(3));
    assertThat(kit.nowMs()).isEqualTo(3_000);
    assertThat(kit.state(ADDER, DveUpdate.class).getSlots()).isEqualTo(5);
  }

  @Test
  void aMissingMessageFailsWithWhatWasSent() {
    Probe caller = callerOf(Adder::new);
    kit.drop(DveUpdate.class, ADDER, CALLER);
    caller.send(ADDER, add(2));

    assertThatThrownBy(() -> caller.expect(DveUpdate.class))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("1000 ms: manager:north -> gateway:south DveUpdate (lost)");
  }

  @Test
  void anUnwantedMessageFails() {
    Probe caller = callerOf(Adder::new);
    caller.send(ADDER, add(2));
    caller.expectNo(DveUpdate.class, ofSeconds(1));

    assertThatThrownBy(() -> caller.expectNo(DveUpdate.class, ofSeconds(1)))
        .hasMessageContaining("unexpected DveUpdate");
  }

  @Test
  void reliableLinksResendADroppedMessageAndDeliverItOnce() {
    kit.withReliableLinks();
    Probe caller = callerOf(Adder::new);
    kit.drop(ResizeDve.class, CALLER, ADDER);
    caller.send(ADDER, add(2));
    kit.advance(ofSeconds(30));

    assertThat(kit.sent(ResizeDve.class, CALLER, ADDER)).hasSize(2);
    assertThat(caller.drain(DveUpdate.class)).extracting(DveUpdate::getSlots).containsExactly(2);
  }

  @Test
  void aDelayedMessageIsOvertaken() {
    Probe caller = callerOf(Adder::new);
    kit.delay(ResizeDve.class, CALLER, ADDER, ofSeconds(5));
    caller.send(ADDER, add(1));
    caller.send(ADDER, add(2));
    kit.advance(ofSeconds(6));

    assertThat(kit.events(ADDER, ResizeDve.class)).containsExactly(add(2), add(1));
  }

  @Test
  void nothingCrossesACutUntilItHeals() {
    kit.withReliableLinks();
    Probe caller = callerOf(Adder::new);
    kit.cut(ADDER, CALLER);
    caller.send(ADDER, add(2));
    caller.expectNo(DveUpdate.class, ofSeconds(60));
    kit.heal(CALLER, ADDER);

    assertThat(caller.expect(DveUpdate.class).getSlots()).isEqualTo(2);
  }

  @Test
  void aRestartedComponentGoesOnFromItsEvents() {
    Probe caller = callerOf(Adder::new);
    kit.tell(ADDER, add(2));
    kit.restart(ADDER);
    caller.send(ADDER, add(3));

    assertThat(caller.expect(DveUpdate.class).getSlots()).isEqualTo(5);
  }

  @Test
  void aChangeOfStateWithoutAnEventIsCaught() {
    callerOf(
        () ->
            new Adder() {
              @Override
              public void onMessage(Address from, Message message, Context context) {
                sum++;
              }
            });

    assertThatThrownBy(() -> kit.tell(ADDER, add(1)))
        .hasMessage("rebuilt from its events at 0 ms, manager:north has another state, in slots");
  }

  @Test
  void aSnapshotThatIsNotRestoredWholeIsCaught() {
    callerOf(
        () ->
            new Adder() {
              @Override
              public void restore(Message snapshot) {}
            });

    assertThatThrownBy(() -> kit.tell(ADDER, add(1))).hasMessageContaining("from a snapshot");
  }
}
