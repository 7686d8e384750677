package org.intergrid.cluster.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.cluster.live.Tallies.add;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeLog;
import org.intergrid.cluster.node.NodeSettings;
import org.intergrid.cluster.node.Stopwatch;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Outage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class LiveHostTest {
  private static final Address TALLY = Address.site("a/s");
  private static final Address CLIENT = Address.client("test");

  @TempDir Path folder;

  private static Node node(Journal journal) {
    return new Node(
        new NodeSettings(Endpoint.LOOPBACK, null, journal.database()), ShardedHost.config());
  }

  private static LiveHost host(Node node) {
    return new ShardedHost(node, new Tallies(), LiveClock.WALL, (from, to, messages) -> {});
  }

  private static void onNode(Journal journal, Consumer<LiveHost> test) {
    try (Node node = node(journal)) {
      node.join(List.of(node.endpoint()));
      assertThat(node.awaitMembers(1, Duration.ofMinutes(2))).isTrue();
      test.accept(host(node));
    }
  }

  private static int total(LiveHost host) {
    return ((Outage) host.snapshot(TALLY).join()).getSlots() - Tallies.SET_UP;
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
            assertThatThrownBy(poison::join)
                .hasMessageContaining("site a/s failed: java.lang.IllegalStateException: negative");
            assertThat(total(host)).isEqualTo(1000);

            // These come to a snapshot's worth of bytes, and a few rows follow it.
            IntStream.range(0, 4000).forEach(i -> host.tell(CLIENT, TALLY, List.of(add(1))));
            IntStream.range(0, 10).forEach(i -> host.send(CLIENT, TALLY, add(1)).join());
            before[0] = total(host);
          });
      // Only the snapshot can then say what the first rows did.
      int deleted =
          journal.run(
              "DELETE FROM event_journal WHERE sequence_number < (SELECT MAX(sequence_number) FROM snapshot)",
              PreparedStatement::executeUpdate);
      assertThat(deleted).isPositive();
      onNode(journal, host -> assertThat(total(host)).isEqualTo(before[0]).isGreaterThan(2000));
    }
  }

  @Test
  void everyCallWorksFromANodeThatDoesNotHostTheEntity() throws Exception {
    NodeLog.writeTo(folder.resolve("log"));
    try (Journal journal = Journal.open(null, folder);
        Node first = node(journal);
        Node second = node(journal)) {
      first.join(List.of(first.endpoint()));
      assertThat(first.awaitMembers(1, Duration.ofMinutes(2))).isTrue();
      LiveHost hosting = host(first);
      hosting.ensureStarted(TALLY, OptionalLong.empty()).join();
      second.join(List.of(first.endpoint()));
      assertThat(second.awaitMembers(2, Duration.ofMinutes(2))).isTrue();
      assertThat(first.awaitMembers(2, Duration.ofMinutes(2))).isTrue();
      LiveHost remote = host(second);
      BlockingQueue<Message> events = new LinkedBlockingQueue<>();
      BlockingQueue<Message> driven = new LinkedBlockingQueue<>();
      Address driver = Address.driver("a/s");
      remote.subscribe(Set.of("Outage"), (atMs, source, event) -> events.add(event));
      remote.attach(driver, (from, message) -> driven.add(message));
      // The same actor takes the subscription and then this request, so its answer proves both.
      while (remote.members().get(0).components() == 0) {
        Stopwatch.pause();
      }

      assertThat(remote.send(CLIENT, TALLY, add(2)).join()).hasSize(1);
      assertThat(events.poll(1, TimeUnit.MINUTES)).isEqualTo(add(2));
      remote.tell(driver, TALLY, List.of(add(3)));
      assertThat(driven.poll(1, TimeUnit.MINUTES)).isEqualTo(remote.snapshot(TALLY).join());
      assertThatThrownBy(remote.ask(TALLY, add(0))::join).hasMessageContaining("no questions");
      assertThat(remote.components()).isZero();
    }
  }
}
