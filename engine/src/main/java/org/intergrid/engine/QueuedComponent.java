package org.intergrid.engine;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.intergrid.engine.link.Upkeep;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;

/** One component in an event queue, with the input that awaits it. */
final class QueuedComponent {
  /**
   * Workload messages are fetched in batches, while their generator is in the processor's cache.
   */
  private static final int FEEDS_AHEAD = 8;

  /** The place of its address in the order of addresses. */
  final int rank;

  HostedComponent hosted;
  boolean unfinished;
  long feedsTaken;

  private final PriorityQueue<Envelope> inbox = new PriorityQueue<>(2, Envelope.ARRIVAL_ORDER);
  private final Iterator<Feed> feed;
  private final ArrayDeque<Feed> ahead = new ArrayDeque<>(FEEDS_AHEAD);

  // The times of the first in each queue, so that a turn looks only into a queue that is due.
  private long inboxMs = Times.NEVER;
  private long feedMs;

  QueuedComponent(int rank, HostedComponent hosted, Iterator<Feed> feed, long feedsTaken) {
    this.rank = rank;
    this.hosted = hosted;
    this.feed = feed;
    this.feedsTaken = feedsTaken;
    for (long skipped = 0; skipped < feedsTaken; skipped++) {
      feed.next();
    }
    lookAhead();
  }

  private void lookAhead() {
    if (ahead.isEmpty()) {
      for (int i = 0; i < FEEDS_AHEAD && feed.hasNext(); i++) {
        ahead.add(feed.next());
      }
    }
    Feed next = ahead.peek();
    feedMs = next == null ? Times.NEVER : next.atMs();
  }

  void post(Envelope envelope) {
    inbox.add(envelope);
    inboxMs = Math.min(inboxMs, envelope.atMs());
  }

  /** In the order in which they will be taken. */
  List<Envelope> inbox() {
    return inbox.stream().sorted(Envelope.ARRIVAL_ORDER).toList();
  }

  /** Handles one instant. Returns how many of the messages taken were more than upkeep. */
  int takeTurn(long nowMs) {
    // The workload's address sorts before every other sender.
    while (feedMs <= nowMs) {
      hosted.deliver(Address.WORKLOAD, ahead.remove().payload(), nowMs);
      feedsTaken++;
      lookAhead();
    }
    int work = 0;
    while (inboxMs <= nowMs) {
      Envelope taken = inbox.remove();
      Envelope next = inbox.peek();
      inboxMs = next == null ? Times.NEVER : next.atMs();
      work += Upkeep.is(taken.payload()) ? 0 : 1;
      hosted.deliver(taken.from(), taken.payload(), nowMs);
    }
    hosted.wakeIfDue(nowMs);
    return work;
  }

  boolean hasWork() {
    return feedMs != Times.NEVER || hosted.component().busy();
  }

  long nextMs() {
    return Math.min(Math.min(feedMs, inboxMs), hosted.component().nextWakeMs());
  }
}
