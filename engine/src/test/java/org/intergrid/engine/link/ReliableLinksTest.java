package org.intergrid.engine.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.intergrid.engine.HostedComponent;
import org.intergrid.engine.PassiveComponent;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.SimulatedNetwork;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.LinksSnapshot;
import org.intergrid.protocol.wire.Timing;
import org.junit.jupiter.api.Test;

class ReliableLinksTest {
  private static final Address A = Address.gateway("a");
  private static final Address B = Address.gateway("b");
  private static final Timing TIMING =
      Timing.newBuilder().setWithinGridMs(1).setBetweenGridsMs(100).build();

  /** Passes what its workload says to the other end, and remembers what it hears. */
  private static final class Relay extends PassiveComponent {
    final KeepMachines.Builder heard = KeepMachines.newBuilder();

    @Override
    public void onMessage(Address from, Message message, Context context) {
      if (from.equals(Address.WORKLOAD)) {
        context.send(B, message);
      } else {
        context.record(message);
      }
    }

    @Override
    public void apply(Message event, long atMs) {
      heard.addStarted(((DestroyDve) event).getId());
    }

    @Override
    public Message snapshot() {
      return heard.build();
    }

    @Override
    public void restore(Message snapshot) {
      heard.mergeFrom((KeepMachines) snapshot);
    }
  }

  private static final class Pair {
    final PriorityQueue<Envelope> inFlight = new PriorityQueue<>(Envelope.ARRIVAL_ORDER);
    final Map<Address, HostedComponent> ends = new HashMap<>();
    final Network network;
    long sayings;

    Pair(long seed, NetworkFaults faults) {
      network = new SimulatedNetwork(seed, TIMING, faults);
      start(A, null, 0);
      start(B, null, 0);
    }

    void start(Address address, Message snapshot, long sent) {
      Component links = new ReliableLinks(new Relay(), peer -> 100);
      if (snapshot != null) {
        links.restore(snapshot);
      }
      ends.put(
          address,
          new HostedComponent(
              address, links, sent, 1, network, (atMs, source, event) -> {}, inFlight::add));
    }

    void say(long atMs, String word) {
      inFlight.add(
          new Envelope(
              Address.WORKLOAD, A, atMs, sayings++, DestroyDve.newBuilder().setId(word).build()));
    }

    List<String> sayMany(long fromMs, int count) {
      List<String> words = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        words.add(fromMs + "/" + i);
        say(fromMs + i / 2, words.get(i));
      }
      return words;
    }

    /** Runs until all is quiet, restarting each end from its snapshot after each message. */
    List<String> settle() {
      while (!inFlight.isEmpty() || ends.get(A).component().busy()) {
        long wakeMs = ends.get(A).component().nextWakeMs();
        if (inFlight.isEmpty() || wakeMs < inFlight.peek().atMs()) {
          ends.get(A).wakeIfDue(wakeMs);
        } else {
          Envelope next = inFlight.remove();
          HostedComponent end = ends.get(next.to());
          end.deliver(next.from(), next.payload(), next.atMs());
          start(next.to(), end.component().snapshot(), end.sent());
        }
      }
      return ((KeepMachines) ReliableLinks.unwrap(ends.get(B).component().snapshot()))
          .getStartedList();
    }
  }

  @Property(tries = 60, seed = "1")
  void messagesArriveOnceAndInOrder(@ForAll long seed) {
    Random random = new Random(seed);
    NetworkFaults.Cut cut =
        new NetworkFaults.Cut("a", "b", random.nextInt(3000), 3000 + random.nextInt(500_000));
    Pair pair =
        new Pair(
            seed,
            new NetworkFaults(
                random.nextDouble() * 0.6, random.nextDouble(), random.nextInt(900), List.of(cut)));
    List<String> words = IntStream.range(0, 30).mapToObj(String::valueOf).toList();
    words.forEach(word -> pair.say(100L * Integer.parseInt(word), word));
    assertThat(pair.settle()).isEqualTo(words);
  }

  @Test
  void anEndThatHasLostItsStateIsHeardAndReachedAgain() {
    Pair pair = new Pair(1, NetworkFaults.NONE);
    pair.say(0, "one");
    pair.settle();
    pair.start(A, null, 0);
    pair.say(1000, "two");
    assertThat(pair.settle()).containsExactly("one", "two");
    pair.start(B, null, 0);
    pair.say(2000, "three");
    assertThat(pair.settle()).containsExactly("three");
  }

  @Property(tries = 200, seed = "1")
  void anEndThatIsRestoredFromABackupIsHeardAndReachedAgain(@ForAll long seed) {
    Random random = new Random(seed);
    Pair pair =
        new Pair(
            seed,
            new NetworkFaults(random.nextDouble() * 0.6, 0.2, random.nextInt(900), List.of()));
    Address restored = random.nextBoolean() ? A : B;
    List<String> heard = new ArrayList<>(pair.sayMany(Times.DAY, 3));
    pair.settle();
    Message backup = pair.ends.get(restored).component().snapshot();
    List<String> heardAtBackup = List.copyOf(heard);
    heard.addAll(pair.sayMany(2 * Times.DAY, 1 + random.nextInt(4)));
    pair.settle();

    // The second restore also forgets the session that the first has begun.
    for (int day = 3; day <= 4; day++) {
      pair.start(restored, backup, pair.ends.get(restored).sent());
      heard = new ArrayList<>(restored.equals(B) ? heardAtBackup : heard);
      heard.addAll(pair.sayMany(day * Times.DAY, 1 + random.nextInt(8)));
      assertThat(pair.settle()).isEqualTo(heard);
    }
  }

  @Test
  void aFrameThatWasOpenInTheBackupIsNotHeardTwice() {
    Pair pair = new Pair(1, NetworkFaults.NONE);
    pair.ends.get(A).deliver(Address.WORKLOAD, DestroyDve.newBuilder().setId("one").build(), 10);
    Message backup = pair.ends.get(A).component().snapshot();
    pair.say(20, "two");
    pair.settle();
    pair.start(A, backup, 0);
    pair.ends.get(A).deliver(Address.WORKLOAD, DestroyDve.newBuilder().setId("three").build(), 900);

    assertThat(pair.settle()).containsExactly("one", "two", "three");
  }

  @Test
  void aLinkKeepsOnlySoManyFramesBeyondAGap() {
    Pair pair = new Pair(1, NetworkFaults.NONE);
    HostedComponent sender = pair.ends.get(A);
    HostedComponent receiver = pair.ends.get(B);
    List<String> words = IntStream.range(0, 4100).mapToObj(String::valueOf).toList();
    for (String word : words) {
      sender.deliver(Address.WORKLOAD, DestroyDve.newBuilder().setId(word).build(), 0);
    }
    pair.inFlight.remove();
    for (Envelope frame : List.copyOf(pair.inFlight)) {
      receiver.deliver(A, frame.payload(), frame.atMs());
    }
    pair.inFlight.clear();
    assertThat(((LinksSnapshot) receiver.component().snapshot()).getLinks(0).getKeptCount())
        .isEqualTo(4096);
    assertThat(pair.settle()).isEqualTo(words);
  }
}
