package org.intergrid.cluster.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.wire.Decisions;
import org.intergrid.cluster.live.wire.Recorded;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeLog;
import org.intergrid.cluster.node.NodeSettings;
import org.intergrid.engine.Feed;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class LiveHostTest {
  private static final Address TALLY = Address.site("a/s");
  private static final Address CLIENT = Address.client("test");

  @TempDir Path folder;

  private static Outage add(int count) {
    return Outage.newBuilder().setSlots(count).build();
  }

  /** Adds up what it is sent, and throws after recording a negative count. It can tick, too. */
  private static final class Tally implements Component {
    private Outage state = Outage.newBuilder().setUntilMs(Times.NEVER).build();

    @Override
    public void onMessage(Address from, Message message, Context context) {
      context.record(message);
      if (((Outage) message).getSlots() < 0) {
        throw new IllegalStateException("negative");
      }
      context.send(from, state);
    }

    @Override
    public void onWake(Context context) {
      context.record(add(1).toBuilder().setUntilMs(context.nowMs() + 1000).build());
      context.send(Address.gateway("a"), state);
    }

    @Override
    public void apply(Message event, long atMs) {
      Outage added = (Outage) event;
      state =
          state.toBuilder().mergeFrom(added).setSlots(state.getSlots() + added.getSlots()).build();
    }

    @Override
    public long nextWakeMs() {
      return state.getUntilMs();
    }

    @Override
    public boolean busy() {
      return false;
    }

    @Override
    public Message snapshot() {
      return state;
    }

    @Override
    public void restore(Message snapshot) {
      state = (Outage) snapshot;
    }
  }

  private static final class Tallies implements LiveModel {
    @Override
    public long seed() {
      return 1;
    }

    @Override
    public boolean hosts(Address component) {
      return true;
    }

    @Override
    public Component create(Address address) {
      return new Tally();
    }

    @Override
    public List<Message> setup(Address address) {
      return List.of(add(1_000_000));
    }

    @Override
    public Iterator<Feed> workload(Address address, long zeroMs) {
      return Collections.emptyIterator();
    }
  }

  private static void onNode(Journal journal, Consumer<LiveHost> test) {
    NodeSettings settings = new NodeSettings(Endpoint.LOOPBACK, null, journal.database());
    try (Node node = new Node(settings, ShardedHost.config())) {
      node.join(List.of(node.endpoint()));
      assertThat(node.awaitMembers(1, Duration.ofMinutes(2))).isTrue();
      test.accept(new ShardedHost(node, new Tallies(), LiveClock.WALL, (from, to, messages) -> {}));
    }
  }

  private static int total(LiveHost host) {
    return ((Outage) host.snapshot(TALLY).join()).getSlots() - 1_000_000;
  }

  @Test
  void commitsInGroupsForgetsAFailedDecisionAndRecoversFromASnapshot() {
    NodeLog.writeTo(folder.resolve("log"));
    try (Journal journal = Journal.open(null, folder)) {
      int[] before = new int[1];
      onNode(
          journal,
          host -> {
            assertThat(total(host)).isZero();
            IntStream.range(0, 1000).forEach(i -> host.tell(CLIENT, TALLY, List.of(add(1))));
            assertThat(total(host)).isEqualTo(1000);
            assertThat(host.rowsWritten()).isLessThan(500);

            CompletableFuture<?> poison = host.send(CLIENT, TALLY, add(-5));
            assertThatThrownBy(poison::join).hasMessageContaining("fails on this message");
            assertThat(total(host)).isEqualTo(1000);

            IntStream.range(0, 1010).forEach(i -> host.send(CLIENT, TALLY, add(1)).join());
            before[0] = total(host);
          });
      assertThat(journal.events("live|" + TALLY, 0, 1).get(0).sequence()).isGreaterThan(500);
      onNode(journal, host -> assertThat(total(host)).isEqualTo(before[0]).isGreaterThan(2000));
    }
  }

  @Test
  void catchesUpWakeByWakeBeforeLaterInputAndNeverGoesBack() {
    LiveEntityState state =
        new LiveEntityState(TALLY, new Tallies(), LiveClock.WALL, new Quarantine());
    state.advanceTo(0);
    state.deliver(CLIENT, Outage.newBuilder().setUntilMs(1000).build());
    state.takeRow();

    List<Decisions> rows = new ArrayList<>();
    while (!state.advanceTo(Times.HOUR + 500)) {
      rows.add(state.takeRow());
    }
    assertThat(state.advanceTo(Times.MINUTE)).isTrue();
    state.deliver(CLIENT, add(7));
    rows.add(state.takeRow());

    assertThat(rows).hasSizeGreaterThan(1);
    List<Long> times =
        rows.stream()
            .flatMap(row -> row.getEventsList().stream())
            .filter(recorded -> recorded.getEvent().getType().endsWith("Outage"))
            .map(Recorded::getAtMs)
            .toList();
    assertThat(times)
        .hasSize(3601)
        .isSorted()
        .startsWith(1000L, 2000L)
        .endsWith(Times.HOUR, Times.HOUR + 500);
    Map<Address, List<Message>> sent = new HashMap<>();
    state.outbox.drain(sent::put);
    assertThat(sent.get(Address.gateway("a"))).as("each frame once").hasSize(3600);
  }
}
