package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.cluster.wire.Parcel;
import org.intergrid.cluster.wire.ParcelSent;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.engine.link.Upkeep;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * The working copies of one node's components during one epoch, with what they have done since the
 * last checkpoint.
 */
final class LocalComponents {
  // A long step ends early, so that the coordinator hears from the node and can call a checkpoint.
  private static final int TURNS_PER_STEP = 20_000;
  private static final long NANOS_PER_STEP = 1_000_000_000;

  /** A component's batch, and its snapshot after it if the batch has events. */
  record SavedComponent(Batch batch, @Nullable Message state) {}

  private record Unsaved(BatchWriter turns, int savedInboxSize) {}

  private final ShardLayout layout;
  private final Placement placement;
  private final int node;
  private final RunAheadQueue queue;
  private final Map<Integer, Unsaved> unsaved = new HashMap<>();
  private final long[] parcelsIn;
  private final long[] parcelsOut;
  private final Map<Integer, Parcel.Builder> outgoing = new TreeMap<>();
  private long initialWork;
  private long untilMs;
  private long unsavedBytes;
  private long remoteMessages;

  /** Its queue runs at most so many turns ahead of its grants. */
  LocalComponents(RunContext run, Placement placement, int node, int turnsAhead) {
    this.layout = run.layout();
    this.placement = placement;
    this.node = node;
    // A node that is alone is granted all of time.
    queue = new RunAheadQueue(run, placement.getSteppersCount() > 1 ? turnsAhead : 0);
    parcelsIn = new long[placement.getSteppersCount()];
    parcelsOut = new long[placement.getSteppersCount()];
  }

  void add(int rank, DurableCopy.WorkingCopy copy) {
    Batch reached = copy.reached();
    BatchWriter turns = new BatchWriter();
    unsaved.put(rank, new Unsaved(turns, reached.getInboxCount()));
    int work = queue.add(rank, copy) ? 1 : 0;
    // Playback sums the work of all turns, so the initial work is noted as a turn before time zero.
    if (reached.getCheckpoint() == 0) {
      TakenTurn opening = new TakenTurn(rank, Long.MIN_VALUE);
      opening.workChange = work;
      turns.add(opening);
    }
    initialWork += work;
    for (Letter message : reached.getInboxList()) {
      Envelope envelope = layout.envelope(message);
      initialWork += Upkeep.is(envelope.payload()) ? 0 : 1;
      queue.post(envelope);
    }
  }

  /** The first report of the epoch. */
  StepReport firstReport() {
    return complete(StepReport.newBuilder().setWorkChange(initialWork));
  }

  void receive(Parcel parcel) {
    // If a parcel was lost, later ones are ignored. The node then stalls, and a new epoch begins.
    if (parcel.getNumber() == parcelsIn[parcel.getFrom()]) {
      parcelsIn[parcel.getFrom()]++;
      remoteMessages += parcel.getLettersCount();
      parcel.getLettersList().forEach(message -> queue.post(layout.envelope(message)));
    }
  }

  boolean hasParcelsFor(StepGrant grant) {
    for (int from = 0; from < parcelsIn.length; from++) {
      if (parcelsIn[from] < grant.getParcels(from)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Settles the turns that a grant allows, hands over a parcel for each node written to, and then
   * runs ahead.
   */
  StepReport step(StepGrant grant, BiConsumer<Integer, Parcel> post) {
    StepReport.Builder report = StepReport.newBuilder();
    untilMs = grant.getUntilMs();
    long startNanos = System.nanoTime();
    BooleanSupplier timeIsUp = () -> System.nanoTime() - startNanos > NANOS_PER_STEP;
    for (int turns = 1; queue.nextMs() < untilMs; turns++) {
      TakenTurn turn = queue.settleNext();
      note(turn);
      report.setLastTurnMs(turn.atMs).setWorkChange(report.getWorkChange() + turn.workChange);
      if (grant.getWork() + report.getWorkChange() == 0
          || turns == TURNS_PER_STEP
          || timeIsUp.getAsBoolean()) {
        break;
      }
    }
    outgoing.forEach(
        (to, parcel) -> {
          long earliestMs = Times.NEVER;
          for (Letter message : parcel.getLettersList()) {
            earliestMs = Math.min(earliestMs, message.getAtMs());
          }
          report.addParcels(ParcelSent.newBuilder().setTo(to).setEarliestMs(earliestMs));
          parcel.setEpoch(placement.getEpoch()).setFrom(node).setNumber(parcelsOut[to]++);
          post.accept(to, parcel.build());
        });
    outgoing.clear();
    queue.runAhead(timeIsUp);
    return complete(report);
  }

  private StepReport complete(StepReport.Builder report) {
    return report
        .setEpoch(placement.getEpoch())
        .setNode(node)
        .setNextMs(queue.nextMs())
        .setQuietUntilMs(queue.quietUntilMs())
        .setUnsavedBytes(unsavedBytes)
        .build();
  }

  private void note(TakenTurn turn) {
    unsavedBytes += Objects.requireNonNull(unsaved.get(turn.rank)).turns.add(turn);
    for (Envelope envelope : turn.envelopes) {
      int to = placement.getNodeOfRank(layout.rank(envelope.to()));
      if (to != node) {
        outgoing
            .computeIfAbsent(to, key -> Parcel.newBuilder())
            .addLetters(layout.toWire(envelope));
        // The step must end before an answer to this message could arrive.
        untilMs = Math.min(untilMs, Times.plus(envelope.atMs(), placement.getLookaheadMs()));
      }
    }
  }

  /** Each component that has changed, by rank. The next batches start from here. */
  Map<Integer, SavedComponent> save(long checkpoint) {
    queue.undoAll();
    Map<Integer, SavedComponent> saved = new TreeMap<>();
    for (Map.Entry<Integer, Unsaved> entry : unsaved.entrySet()) {
      ComponentTimeline timeline = queue.timeline(entry.getKey());
      Unsaved own = entry.getValue();
      List<Envelope> inbox = timeline.inbox();
      // Without a turn an inbox can only grow, so its size shows whether it has changed.
      if (own.turns.tookTurn() || inbox.size() != own.savedInboxSize) {
        Batch.Builder batch = own.turns.toBatch();
        batch.setCheckpoint(checkpoint).setSent(timeline.sent()).setFed(timeline.fed());
        inbox.forEach(envelope -> batch.addInbox(layout.toWire(envelope)));
        Message state = batch.getTypesCount() > 0 ? timeline.snapshot() : null;
        saved.put(entry.getKey(), new SavedComponent(batch.build(), state));
        entry.setValue(new Unsaved(new BatchWriter(), inbox.size()));
      }
    }
    unsavedBytes = 0;
    return saved;
  }

  /** How many messages have come from other nodes since this was last asked. */
  long takeRemoteMessageCount() {
    long count = remoteMessages;
    remoteMessages = 0;
    return count;
  }
}
