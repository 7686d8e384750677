package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.CheckpointCompleted;
import org.intergrid.cluster.wire.ComponentsPlaced;
import org.intergrid.cluster.wire.MembersSeen;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.CouldNotFinish;

/**
 * Reads a run's events from the journal, a checkpoint at a time, and gives them to a sink as one
 * process would. Nodes run a little past the end; the playback stops at the very turn that leaves
 * no work.
 */
final class Playback {
  private static final int COORDINATOR_EVENTS_PER_READ = 64;

  /** A batch's next turn, and those after it. */
  private record NextTurn(int rank, Batch batch, Turn turn, Iterator<Turn> later) {}

  private static final Comparator<NextTurn> BY_TIME_AND_RANK =
      Comparator.<NextTurn>comparingLong(next -> next.turn.getAtMs())
          .thenComparingInt(NextTurn::rank);

  private final Journal journal;
  private final RunKeys keys;
  private final List<Address> addresses;
  private final EventSink sink;
  private final long[] batchesRead;
  private final MembershipHistory membership = new MembershipHistory();
  private long coordinatorEventsRead;
  private long work;
  private long messages;
  private boolean ended;

  Playback(Journal journal, RunNote run, EventSink sink) {
    this.journal = journal;
    this.sink = sink;
    keys = new RunKeys(run.getId());
    addresses = run.getAddressesList().stream().map(Address::parse).toList();
    batchesRead = new long[addresses.size()];
    ended = addresses.isEmpty();
  }

  /**
   * Plays some of what is new, and shows each of the coordinator's events to the watcher. Returns
   * whether there was any. It can be called again after the journal was unavailable.
   */
  boolean advance(Consumer<Message> watcher) {
    List<Journal.StoredEvent> entries =
        journal.events(keys.coordinator(), coordinatorEventsRead, COORDINATOR_EVENTS_PER_READ);
    for (int i = 0; i < entries.size() && !ended; i++) {
      Message event = entries.get(i).event();
      if (event instanceof CheckpointCompleted checkpoint) {
        play(checkpoint);
        membership.countRemoteMessages(checkpoint.getLettersList());
      } else if (event instanceof MembersSeen members) {
        membership.see(members);
      } else if (event instanceof ComponentsPlaced placed) {
        membership.place(placed.getComponentsList());
      }
      coordinatorEventsRead = entries.get(i).sequence();
      watcher.accept(event);
    }
    return !entries.isEmpty();
  }

  /** Plays all that the journal holds now. */
  void catchUp() {
    boolean more = true;
    while (more && !ended) {
      more = advance(event -> {});
    }
  }

  private void play(CheckpointCompleted checkpoint) {
    PriorityQueue<NextTurn> due = new PriorityQueue<>(BY_TIME_AND_RANK);
    for (int rank : checkpoint.getChangedList()) {
      Batch batch = nextBatch(rank, checkpoint.getNumber());
      queueNext(due, rank, batch, Batches.turns(batch));
    }
    checkpoint.getChangedList().forEach(rank -> batchesRead[rank]++);
    while (!due.isEmpty() && !ended) {
      NextTurn next = due.remove();
      Turn turn = next.turn;
      for (int index = 0; index < turn.getEventTypesCount(); index++) {
        sink.accept(
            turn.getAtMs(), addresses.get(next.rank), Batches.event(next.batch, turn, index));
      }
      messages += turn.getSent();
      work += turn.getWorkChange();
      ended = work == 0;
      queueNext(due, next.rank, next.batch, next.later);
    }
    ended |= checkpoint.getLast();
  }

  private static void queueNext(Queue<NextTurn> due, int rank, Batch batch, Iterator<Turn> turns) {
    if (turns.hasNext()) {
      due.add(new NextTurn(rank, batch, turns.next(), turns));
    }
  }

  private Batch nextBatch(int rank, long checkpoint) {
    String component = keys.component(addresses.get(rank).toString());
    for (Journal.StoredEvent entry : journal.events(component, batchesRead[rank], 1)) {
      if (entry.event() instanceof Batch batch && batch.getCheckpoint() == checkpoint) {
        return batch;
      }
    }
    throw new CouldNotFinish(
        "%s: the journal is damaged: it lacks what %s did before checkpoint %d"
            .formatted(journal, addresses.get(rank), checkpoint));
  }

  boolean ended() {
    return ended;
  }

  RunOutcome outcome() {
    return new RunOutcome(messages, membership.history());
  }
}
