package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.intergrid.engine.EventQueue;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.link.Upkeep;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * One node's event queue, which may take turns before it is known that no other node's message
 * comes first.
 *
 * <p>Links are short and events are far apart, so a node that only took safe turns would wait for
 * the others at almost every instant, although few turns write to another node. By running ahead it
 * finds out how long it will stay quiet, and the others can go that far in one step.
 *
 * <p>A turn taken ahead is <i>tentative</i>. It is <i>settled</i> once a grant covers it, and only
 * then do its events and its messages to other nodes leave this class. A message that is due at or
 * before a tentative turn of its receiver undoes that turn, and whatever followed from it. Undoing
 * therefore never crosses the network or reaches the journal.
 */
final class RunAheadQueue {
  // Running ahead must pay for itself, since nodes that write to each other at every turn gain
  // nothing by it. These amounts are in the time that it takes to apply one event.
  private static final int MOST_CREDIT = 200_000;
  private static final int CREDIT_PER_KEPT_TURN = 24;
  private static final int CREDIT_PER_STEP = 16;
  private static final int COST_PER_UNDONE_TURN = 8;

  private static final Comparator<TakenTurn> BY_TIME = Comparator.comparingLong(turn -> turn.atMs);

  private final RunContext run;
  private final int mostTentative;
  private final EventQueue queue;
  private final @Nullable ComponentTimeline[] timelines;
  private final PriorityQueue<TakenTurn> tentative = new PriorityQueue<>(BY_TIME);

  /** The tentative turns that write to another node. */
  private final PriorityQueue<TakenTurn> leaving = new PriorityQueue<>(BY_TIME);

  /** The components that the event queue holds in a state, or with an inbox, that is undone. */
  private final Set<ComponentTimeline> stale = new LinkedHashSet<>();

  private TakenTurn current = new TakenTurn(0, 0);
  private long credit = MOST_CREDIT;

  /** Keeps at most so many turns tentative. With none, it never runs ahead. */
  RunAheadQueue(RunContext run, int mostTentative) {
    this.run = run;
    this.mostTentative = mostTentative;
    timelines = new ComponentTimeline[run.layout().size()];
    queue =
        new EventQueue(
            new HeldBackModel(), (atMs, source, event) -> current.events.add(event), none -> {});
  }

  /** Adds a component without its inbox, and returns whether it counts as work. */
  boolean add(int rank, DurableCopy.WorkingCopy copy) {
    Address address = run.layout().address(rank);
    ComponentTimeline timeline =
        new ComponentTimeline(rank, copy, run.model().feed(address), () -> run.create(rank));
    timelines[rank] = timeline;
    long workBefore = queue.work();
    timeline.requeue(queue, address);
    return queue.work() > workBefore;
  }

  ComponentTimeline timeline(int rank) {
    return Objects.requireNonNull(timelines[rank]);
  }

  private @Nullable ComponentTimeline receiverOf(Envelope envelope) {
    return timelines[run.layout().rank(envelope.to())];
  }

  /** Queues a message for a component of this node. */
  void post(Envelope envelope) {
    deliver(envelope, Objects.requireNonNull(receiverOf(envelope)));
  }

  private void deliver(Envelope envelope, ComponentTimeline receiver) {
    receiver.receive(envelope);
    if (envelope.atMs() > receiver.latestMs()) {
      queue.post(envelope);
    } else {
      undo(receiver, envelope.atMs());
      requeueStale();
    }
  }

  /** The time of the first turn that is not settled, or NEVER. */
  long nextMs() {
    return Math.min(queue.nextMs(), firstMs(tentative));
  }

  private static long firstMs(PriorityQueue<TakenTurn> turns) {
    return turns.isEmpty() ? Times.NEVER : turns.element().atMs;
  }

  /**
   * Settles the turn at {@link #nextMs}, and takes it first if need be. The caller must know that
   * no other node's message can come before it, and must send its messages to other nodes.
   */
  TakenTurn settleNext() {
    if (firstMs(tentative) <= queue.nextMs()) {
      TakenTurn turn = tentative.remove();
      timeline(turn.rank).settle(turn);
      if (firstMs(leaving) <= turn.atMs) {
        leaving.remove(turn);
      }
      credit += CREDIT_PER_KEPT_TURN;
      return turn;
    }
    ComponentTimeline timeline = timeline(queue.nextRank());
    TakenTurn turn = timeline.beginSafe(queue.nextMs());
    take(turn, timeline);
    timeline.settle(turn);
    deliverWithinNode(turn);
    return turn;
  }

  /** Takes tentative turns, up to the first that writes to another node. */
  void runAhead(BooleanSupplier timeIsUp) {
    credit = Math.min(MOST_CREDIT, credit + CREDIT_PER_STEP);
    // Components are configured before time zero, and until then may have no state to copy.
    while (queue.nextMs() >= 0
        && queue.nextMs() < firstMs(leaving)
        && tentative.size() < mostTentative
        && credit > 0
        && !timeIsUp.getAsBoolean()) {
      ComponentTimeline timeline = timeline(queue.nextRank());
      TakenTurn turn = timeline.beginTentative(queue.nextMs());
      credit -= timeline.takeCost();
      try {
        take(turn, timeline);
      } catch (RuntimeException e) {
        // The real run may never come to this state. If it does, the turn fails again, for good.
        turn.envelopes.clear();
        undo(timeline, turn.atMs);
        requeueStale();
        return;
      }
      tentative.add(turn);
      if (!deliverWithinNode(turn)) {
        leaving.add(turn);
      }
    }
  }

  /** Unless it is sent something, this node sends nothing to another before this time. */
  long quietUntilMs() {
    long latestMs = nextMs();
    for (TakenTurn turn : tentative) {
      latestMs = Math.max(latestMs, turn.atMs);
    }
    // It promises no more than it has tried, so that its tentative turns are soon granted.
    return Math.min(latestMs, Math.min(queue.nextMs(), firstMs(leaving)));
  }

  /** Leaves every component as its settled turns did. */
  void undoAll() {
    for (TakenTurn turn : tentative) {
      if (!turn.undone) {
        undo(timeline(turn.rank), turn.atMs);
      }
    }
    requeueStale();
  }

  private void take(TakenTurn turn, ComponentTimeline timeline) {
    current = turn;
    long workBefore = queue.work();
    queue.takeTurn();
    turn.workChange += queue.work() - workBefore;
    timeline.end(turn);
  }

  /** Returns whether all the turn's messages were for this node. */
  private boolean deliverWithinNode(TakenTurn turn) {
    boolean all = true;
    for (Envelope envelope : turn.envelopes) {
      ComponentTimeline receiver = receiverOf(envelope);
      if (receiver == null) {
        all = false;
      } else {
        deliver(envelope, receiver);
      }
    }
    return all;
  }

  /** Undoes a component's turns from a time on, and the turns that took their messages. */
  private void undo(ComponentTimeline timeline, long fromMs) {
    stale.add(timeline);
    while (timeline.latestMs() >= fromMs) {
      credit -= COST_PER_UNDONE_TURN;
      for (Envelope envelope : timeline.undoLatest().envelopes) {
        ComponentTimeline receiver = receiverOf(envelope);
        if (receiver != null) {
          undo(receiver, envelope.atMs());
          receiver.cancel(envelope);
        }
      }
    }
  }

  private void requeueStale() {
    tentative.removeIf(turn -> turn.undone);
    leaving.removeIf(turn -> turn.undone);
    for (ComponentTimeline timeline : stale) {
      timeline.requeue(queue, run.layout().address(timeline.rank));
      credit -= timeline.takeCost();
    }
    stale.clear();
  }

  /** The model as the event queue sees it: feeds can be rewound, and a turn keeps what it sends. */
  private final class HeldBackModel implements Model, Network {
    private final Consumer<Envelope> keeper = this::keep;

    @Override
    public long seed() {
      return run.model().seed();
    }

    @Override
    public List<Address> addresses() {
      return run.model().addresses();
    }

    @Override
    public Component create(Address address) {
      return run.create(run.layout().rank(address));
    }

    @Override
    public Iterator<Feed> feed(Address address) {
      return timeline(run.layout().rank(address)).untakenFeed();
    }

    @Override
    public Network network() {
      return this;
    }

    @Override
    public long shortestDelayMs() {
      return run.model().network().shortestDelayMs();
    }

    @Override
    public void carry(
        Address from,
        Address to,
        long sentMs,
        long sequence,
        Message payload,
        Consumer<Envelope> out) {
      current.sent++;
      run.model().network().carry(from, to, sentMs, sequence, payload, keeper);
    }

    private void keep(Envelope envelope) {
      if (run.layout().rank(envelope.to()) >= 0) {
        current.envelopes.add(envelope);
        current.workChange += Upkeep.is(envelope.payload()) ? 0 : 1;
      }
    }
  }
}
