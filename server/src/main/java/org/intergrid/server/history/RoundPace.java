package org.intergrid.server.history;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.intergrid.cluster.history.wire.HistoryStatus;
import org.intergrid.cluster.live.LiveHost;
import org.intergrid.protocol.Address;

/**
 * When the historian's next round is due. A round costs a message and a query for each entity, so a
 * large deployment has few of them unless a caller is waiting for one.
 */
final class RoundPace {
  /** Every node's historian listens here, since callers do not know which one keeps the history. */
  static final Address ADDRESS = Address.client("historian");

  private static final long SHORTEST_PAUSE_MS = 500;
  private static final long PAUSE_PER_ENTITY_MS = 3;

  /** Well below the lag of a minute at which operators are told to set an alert. */
  private static final long LONGEST_PAUSE_MS = 30_000;

  /** A waiting caller may need the rest of one round, this pause, and all of the next round. */
  private static final long LONGEST_HURRIED_PAUSE_MS = 2_000;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Semaphore wishes = new Semaphore(0);

  /** Asks for a round soon. The wish may be lost, so a caller repeats it while it waits. */
  static void hurry(LiveHost host, long untilMs) {
    host.tell(ADDRESS, ADDRESS, List.of(HistoryStatus.newBuilder().setUntilMs(untilMs).build()));
  }

  /** Takes what is sent to {@link #ADDRESS}, on any thread. */
  void onMessage(Message message) {
    if (message instanceof HistoryStatus) {
      wishes.release();
    }
  }

  /** Waits until a round is due, given how long the last one took. Returns false once closed. */
  boolean pause(int entities, Duration lastRound) throws InterruptedException {
    long wholeMs = within(PAUSE_PER_ENTITY_MS * entities, LONGEST_PAUSE_MS);
    // Callers who never stop asking must still leave the entities some time for their own work.
    long leastMs = within(lastRound.toMillis(), Math.min(wholeMs, LONGEST_HURRIED_PAUSE_MS));
    if (!closed.await(leastMs, TimeUnit.MILLISECONDS)
        && wishes.tryAcquire(wholeMs - leastMs, TimeUnit.MILLISECONDS)) {
      wishes.drainPermits();
    }
    return !isClosed();
  }

  private static long within(long pauseMs, long longestMs) {
    return Math.max(SHORTEST_PAUSE_MS, Math.min(pauseMs, longestMs));
  }

  boolean isClosed() {
    return closed.getCount() == 0;
  }

  void close() {
    closed.countDown();
    wishes.release();
  }
}
