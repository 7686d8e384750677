package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.intergrid.cluster.node.ToyComponent;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.SimulatedNetwork;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Ack;
import org.intergrid.protocol.wire.Timing;
import org.junit.jupiter.api.Test;

/** Site a is on this node, and site b on another. */
class RunAheadQueueTest {
  private static final Address A = Address.site("g/a");
  private static final Address B = Address.site("h/b");
  private static final long WRITE = 1;
  private static final long NEEDS_KEY = 2;
  private static final long KEY = 3;

  private int decisions;

  @Test
  void aNodeIsQuietUntilItsFirstTurnThatWritesToAnother() {
    RunAheadQueue queue =
        queueOf(List.of(fed(10, 0), fed(20, 0), fed(30, WRITE), fed(40, 0)).iterator());
    assertThat(queue.quietUntilMs()).isEqualTo(10);
    queue.runAhead(() -> false);
    assertThat(queue.nextMs()).isEqualTo(10);
    assertThat(queue.quietUntilMs()).isEqualTo(30);
    assertThat(decisions).isEqualTo(3);
  }

  @Test
  void aLateMessageUndoesOnlyLaterTurnsAndDecidesNoEarlierOneAgain() {
    RunAheadQueue queue = queueOf(List.of(fed(10, 0), fed(20, 0), fed(30, WRITE)).iterator());
    queue.runAhead(() -> false);
    queue.post(new Envelope(B, A, 25, 0, Ack.getDefaultInstance()));
    assertThat(settleAll(queue)).containsExactly("10: 1", "20: 2", "25: 3", "30: 4 and writes");
    assertThat(decisions).as("the turn at 30 twice, and the others once").isEqualTo(5);
  }

  @Test
  void aTentativeTurnThatThrowsFailsOnlyIfTheRunComesToIt() {
    List<Feed> feed = List.of(fed(10, 0), fed(30, NEEDS_KEY));
    RunAheadQueue saved = queueOf(feed.iterator());
    saved.runAhead(() -> false);
    assertThat(saved.quietUntilMs()).isLessThanOrEqualTo(30);
    saved.post(new Envelope(B, A, 20, 0, Ack.newBuilder().setNext(KEY).build()));
    assertThat(settleAll(saved)).containsExactly("10: 1", "20: 2", "30: 3");

    RunAheadQueue doomed = queueOf(feed.iterator());
    doomed.runAhead(() -> false);
    assertThatThrownBy(() -> settleAll(doomed)).hasMessage("no key");
  }

  @Test
  void aFeedThatFailsInATentativeTurnIsNotTakenToHaveEnded() {
    Iterator<Feed> broken =
        IntStream.range(0, 101)
            .mapToObj(
                n -> {
                  if (n == 100) {
                    throw new BadInput("the log is cut short");
                  }
                  return fed(n, 0);
                })
            .iterator();
    RunAheadQueue queue = queueOf(broken);
    assertThatThrownBy(
            () -> {
              queue.runAhead(() -> false);
              settleAll(queue);
            })
        .hasMessage("the log is cut short");
  }

  @Test
  void itStopsRunningAheadWhileThatIsAllUndone() {
    RunAheadQueue queue =
        queueOf(IntStream.range(0, 1000).mapToObj(n -> fed(10_000 + n, 0)).iterator());
    for (int step = 0; step < 2000; step++) {
      queue.runAhead(() -> false);
      queue.post(new Envelope(B, A, step, step, Ack.getDefaultInstance()));
      queue.settleNext();
    }
    assertThat(decisions).as("where 500 wasted in each step would be a million").isLessThan(50_000);
  }

  private static Feed fed(long atMs, long order) {
    return new Feed(atMs, Ack.newBuilder().setNext(order).build());
  }

  private static List<String> settleAll(RunAheadQueue queue) {
    List<String> turns = new ArrayList<>();
    while (queue.nextMs() != Times.NEVER) {
      TakenTurn turn = queue.settleNext();
      long count = ((Ack) turn.events.get(0)).getSession();
      turns.add(turn.atMs + ": " + count + (turn.envelopes.isEmpty() ? "" : " and writes"));
    }
    return turns;
  }

  private RunAheadQueue queueOf(Iterator<Feed> feed) {
    Model model =
        new Model() {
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
            return new MessageCounter();
          }

          @Override
          public Network network() {
            return new SimulatedNetwork(
                1, Timing.newBuilder().setBetweenGridsMs(5).build(), NetworkFaults.NONE);
          }

          @Override
          public Iterator<Feed> feed(Address address) {
            return feed;
          }
        };
    ShardLayout layout = new ShardLayout(model.addresses(), 2, false);
    RunAheadQueue queue =
        new RunAheadQueue(new RunContext(new RunKeys("test"), 1, 2, model, layout), 500);
    queue.add(0, new DurableCopy.WorkingCopy(model.create(A), Batch.getDefaultInstance()));
    return queue;
  }

  /** Its state is a count of messages, and the last order. */
  private final class MessageCounter extends ToyComponent<Ack> {
    MessageCounter() {
      super(Ack.class, Ack.getDefaultInstance());
    }

    @Override
    public void onMessage(Address from, Message message, Context context) {
      decisions++;
      long order = ((Ack) message).getNext();
      boolean hasKey = state.getNext() == KEY;
      context.record(Ack.newBuilder().setSession(state.getSession() + 1).setNext(order).build());
      if (order == WRITE) {
        context.send(B, message);
      } else if (order == NEEDS_KEY && !hasKey) {
        throw new IllegalStateException("no key");
      }
    }
  }
}
