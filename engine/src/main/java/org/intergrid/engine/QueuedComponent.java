package org.intergrid.engine;

import com.google.protobuf.Message;
import java.util.Iterator;
import java.util.Objects;
import java.util.PriorityQueue;
import org.intergrid.engine.link.Upkeep;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/** One component in an event queue, with the input that awaits it. */
final class QueuedComponent {
  /** The place of its address in the order of addresses. */
  final int rank;

  HostedComponent hosted;
  boolean unfinished;

  /**
   * The first of the inbox. It is seldom followed by others, and then their queue is left alone.
   */
  private @Nullable Envelope first;

  private final PriorityQueue<Envelope> others = new PriorityQueue<>(2, Envelope.ARRIVAL_ORDER);
  private boolean anyOthers;
  private final Iterator<Feed> feed;
  private @Nullable Message nextFed;

  // The times of the first in each queue, so that a turn looks only into a queue that is due.
  private long inboxMs = Times.NEVER;
  private long feedMs;
  private long wakeMs;

  QueuedComponent(int rank, HostedComponent hosted, Iterator<Feed> feed) {
    this.rank = rank;
    this.hosted = hosted;
    wakeMs = hosted.component().nextWakeMs();
    this.feed = feed;
    lookAhead();
  }

  /** Puts a recovered component in the place of its own. */
  void replace(HostedComponent recovered) {
    hosted = recovered;
    wakeMs = recovered.component().nextWakeMs();
  }

  private void lookAhead() {
    Feed next = feed.hasNext() ? feed.next() : null;
    nextFed = next == null ? null : next.payload();
    feedMs = next == null ? Times.NEVER : next.atMs();
  }

  void post(Envelope envelope) {
    if (first == null) {
      setFirst(envelope);
      return;
    }
    anyOthers = true;
    if (Envelope.ARRIVAL_ORDER.compare(envelope, first) < 0) {
      others.add(first);
      setFirst(envelope);
    } else {
      others.add(envelope);
    }
  }

  private void setFirst(@Nullable Envelope envelope) {
    first = envelope;
    inboxMs = envelope == null ? Times.NEVER : envelope.atMs();
  }

  /** Handles one instant. Returns how many of the messages taken were more than upkeep. */
  int takeTurn(long nowMs) {
    // The workload's address sorts before every other sender.
    while (feedMs <= nowMs) {
      hosted.deliver(Address.WORKLOAD, Objects.requireNonNull(nextFed), nowMs);
      lookAhead();
    }
    int work = 0;
    while (inboxMs <= nowMs) {
      Envelope taken = Objects.requireNonNull(first);
      setFirst(anyOthers ? others.remove() : null);
      anyOthers = anyOthers && !others.isEmpty();
      work += Upkeep.is(taken.payload()) ? 0 : 1;
      hosted.deliver(taken.from(), taken.payload(), nowMs);
    }
    wakeMs = hosted.wakeIfDue(nowMs);
    return work;
  }

  boolean hasWork() {
    return feedMs != Times.NEVER || hosted.component().busy();
  }

  long nextMs() {
    return Math.min(Math.min(feedMs, inboxMs), wakeMs);
  }
}
