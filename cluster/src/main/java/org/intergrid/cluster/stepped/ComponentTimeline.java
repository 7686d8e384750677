package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.intergrid.engine.EventQueue;
import org.intergrid.engine.Feed;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.jspecify.annotations.Nullable;

/**
 * A working copy, with what it takes to undo its tentative turns: a recent snapshot, the turns
 * since, and the input that no settled turn has taken. Undoing applies events, and so calls no
 * policy.
 */
final class ComponentTimeline {
  private static final int LEAST_EVENTS_BETWEEN_SNAPSHOTS = 128;

  /** Writing or reading this much of a snapshot takes about as long as applying one event. */
  private static final int SNAPSHOT_BYTES_PER_EVENT = 64;

  final int rank;

  private final Supplier<Component> blank;
  private final RewindableFeed feed;
  private final PriorityQueue<Envelope> received = new PriorityQueue<>(Envelope.ARRIVAL_ORDER);

  /** Oldest first, from a turn that has the state before it. The last few may be tentative. */
  private final Deque<TakenTurn> turns = new ArrayDeque<>();

  private Component component;
  private long settledMs = Long.MIN_VALUE;
  private long settledSent;
  private int eventsSinceSnapshot;
  private int snapshotCost;
  private long cost;

  /** The earliest turn that has been undone, until the component is rebuilt without it. */
  private @Nullable TakenTurn firstUndone;

  ComponentTimeline(
      int rank, DurableCopy.WorkingCopy copy, Iterator<Feed> feed, Supplier<Component> blank) {
    this.rank = rank;
    this.blank = blank;
    this.feed = new RewindableFeed(feed, copy.reached().getFed());
    component = copy.component();
    settledSent = copy.reached().getSent();
  }

  /** Begins a turn that cannot be undone. The component has no tentative turns then. */
  TakenTurn beginSafe(long atMs) {
    TakenTurn turn = new TakenTurn(rank, atMs);
    if (needsSnapshot()) {
      turns.clear();
    } else {
      turns.add(turn);
    }
    return turn;
  }

  TakenTurn beginTentative(long atMs) {
    TakenTurn turn = new TakenTurn(rank, atMs);
    if (needsSnapshot()) {
      Message state = component.snapshot();
      turn.stateBefore = state;
      eventsSinceSnapshot = 0;
      snapshotCost = state.getSerializedSize() / SNAPSHOT_BYTES_PER_EVENT;
      cost += snapshotCost;
    }
    turns.add(turn);
    return turn;
  }

  private boolean needsSnapshot() {
    return turns.isEmpty() || eventsSinceSnapshot >= eventsBetweenSnapshots();
  }

  // A large state is copied more seldom, so that each event bears a like share of the cost.
  private int eventsBetweenSnapshots() {
    return Math.max(LEAST_EVENTS_BETWEEN_SNAPSHOTS, snapshotCost);
  }

  void end(TakenTurn turn) {
    // A turn without events counts too, or an idle component would keep its turns for ever.
    eventsSinceSnapshot += Math.max(1, turn.events.size());
  }

  /** Makes its earliest unsettled turn final, and forgets what only undoing that would need. */
  void settle(TakenTurn turn) {
    settledMs = turn.atMs;
    settledSent += turn.sent;
    feed.settleThrough(turn.atMs);
    while (!received.isEmpty() && received.element().atMs() <= turn.atMs) {
      received.remove();
    }
    while (turn.stateBefore != null && turns.getFirst().atMs < turn.atMs) {
      turns.removeFirst();
    }
  }

  void receive(Envelope envelope) {
    received.add(envelope);
  }

  /** Takes back a message, because the turn that sent it has been undone. */
  void cancel(Envelope envelope) {
    received.removeIf(
        other -> other.sequence() == envelope.sequence() && other.from().equals(envelope.from()));
  }

  /** The time of its latest turn, settled or not. */
  long latestMs() {
    return turns.isEmpty() ? settledMs : Math.max(settledMs, turns.getLast().atMs);
  }

  /** Drops its latest turn, which must be tentative. {@link #requeue} must follow. */
  TakenTurn undoLatest() {
    if (latestMs() == settledMs) {
      throw new IllegalStateException("a message came too late for a turn at " + settledMs + " ms");
    }
    firstUndone = turns.removeLast();
    firstUndone.undone = true;
    return firstUndone;
  }

  /** The part of its feed that no turn has taken. */
  Iterator<Feed> untakenFeed() {
    return feed.after(latestMs());
  }

  /** Puts the component in a queue, as it stands after its latest turn. */
  void requeue(EventQueue queue, Address address) {
    if (firstUndone != null) {
      rebuild(firstUndone);
      firstUndone = null;
    }
    long sent = settledSent;
    for (TakenTurn turn : turns) {
      sent += turn.atMs > settledMs ? turn.sent : 0;
    }
    queue.add(rank, address, component, sent);
    long latestMs = latestMs();
    for (Envelope envelope : received) {
      if (envelope.atMs() > latestMs) {
        queue.post(envelope);
      }
    }
    cost += received.size();
  }

  private void rebuild(TakenTurn undone) {
    Deque<TakenTurn> again = new ArrayDeque<>();
    Message state = undone.stateBefore;
    for (Iterator<TakenTurn> earlier = turns.descendingIterator(); state == null; ) {
      again.addFirst(earlier.next());
      state = again.getFirst().stateBefore;
    }
    component = blank.get();
    component.restore(state);
    eventsSinceSnapshot = 0;
    for (TakenTurn turn : again) {
      for (Message event : turn.events) {
        component.apply(event, turn.atMs);
      }
      end(turn);
    }
    cost += snapshotCost + eventsSinceSnapshot;
    if (undone.stateBefore != null) {
      // That snapshot goes with the undone turn, so the next is as much due as it was.
      eventsSinceSnapshot = eventsBetweenSnapshots();
    }
  }

  /** What snapshots and undoing have cost since this was last asked, in events applied. */
  long takeCost() {
    long spent = cost;
    cost = 0;
    return spent;
  }

  /** How many messages settled turns have sent since the run began. */
  long sent() {
    return settledSent;
  }

  long fed() {
    return feed.settled();
  }

  Message snapshot() {
    return component.snapshot();
  }

  /** The messages that no settled turn has taken, in the order in which they will be. */
  List<Envelope> inbox() {
    return received.stream().sorted(Envelope.ARRIVAL_ORDER).toList();
  }
}
