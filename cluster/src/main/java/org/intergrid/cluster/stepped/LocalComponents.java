package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.cluster.wire.Parcel;
import org.intergrid.cluster.wire.ParcelSent;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.engine.EventQueue;
import org.intergrid.engine.Model;
import org.intergrid.engine.link.Upkeep;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;

/**
 * The working copies of one node's components during one epoch, with what they have done since the
 * last checkpoint.
 */
final class LocalComponents {
  // A long step ends early, so that the coordinator hears from the node and can call a checkpoint.
  private static final int TURNS_PER_STEP = 20_000;
  private static final long NANOS_PER_STEP = 1_000_000_000;
  private static final int BYTES_PER_TURN = 32;

  private final ShardLayout layout;
  private final Placement placement;
  private final int node;
  private final EventQueue queue;
  private final Map<Integer, PendingBatch> pendingBatches = new TreeMap<>();
  private final long[] parcelsIn;
  private final long[] parcelsOut;
  private final Map<Integer, Parcel.Builder> outgoing = new TreeMap<>();
  private final List<Message> recorded = new ArrayList<>();
  private long untilMs;
  private long workSent;
  private long unsavedBytes;
  private long remoteMessages;

  LocalComponents(Model model, ShardLayout layout, Placement placement, int node) {
    this.layout = layout;
    this.placement = placement;
    this.node = node;
    queue = new EventQueue(model, (atMs, source, event) -> recorded.add(event), this::dispatch);
    parcelsIn = new long[placement.getSteppersCount()];
    parcelsOut = new long[placement.getSteppersCount()];
  }

  void add(int rank, DurableCopy.WorkingCopy copy) {
    Batch reached = copy.reached();
    long workBefore = queue.work();
    queue.add(rank, layout.address(rank), copy.component(), reached.getSent(), reached.getFed());
    PendingBatch pending = new PendingBatch(reached.getSent(), reached.getInboxCount());
    pendingBatches.put(rank, pending);
    // Playback sums the work of all turns, so the initial work is noted as a turn before time zero.
    if (reached.getCheckpoint() == 0) {
      pending.note(Long.MIN_VALUE, queue.work() - workBefore, 0, List.of());
    }
    reached.getInboxList().forEach(message -> queue.post(layout.envelope(message)));
  }

  /** The first report of the epoch. */
  StepReport firstReport() {
    return report().setWorkChange(queue.work()).build();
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

  /** Takes the turns that a grant allows, and hands over a parcel for each node written to. */
  StepReport step(StepGrant grant, BiConsumer<Integer, Parcel> post) {
    StepReport.Builder report = report();
    untilMs = grant.getUntilMs();
    long workChange = 0;
    long startNanos = System.nanoTime();
    for (int turns = 1; queue.nextMs() < untilMs; turns++) {
      report.setLastTurnMs(queue.nextMs());
      workChange += takeTurn();
      if (grant.getWork() + workChange == 0
          || turns == TURNS_PER_STEP
          || System.nanoTime() - startNanos > NANOS_PER_STEP) {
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
    return report
        .setNextMs(queue.nextMs())
        .setWorkChange(workChange)
        .setUnsavedBytes(unsavedBytes)
        .build();
  }

  private StepReport.Builder report() {
    return StepReport.newBuilder()
        .setEpoch(placement.getEpoch())
        .setNode(node)
        .setNextMs(queue.nextMs());
  }

  private long takeTurn() {
    long atMs = queue.nextMs();
    long workBefore = queue.work() + workSent;
    int rank = queue.takeTurn();
    long workChange = queue.work() + workSent - workBefore;
    long sent = queue.hosted(layout.address(rank)).sent();
    unsavedBytes +=
        Objects.requireNonNull(pendingBatches.get(rank)).note(atMs, workChange, sent, recorded);
    recorded.clear();
    return workChange;
  }

  private void dispatch(Envelope envelope) {
    int rank = layout.rank(envelope.to());
    if (rank >= 0) {
      outgoing
          .computeIfAbsent(placement.getNodeOfRank(rank), to -> Parcel.newBuilder())
          .addLetters(layout.toWire(envelope));
      workSent += Upkeep.is(envelope.payload()) ? 0 : 1;
      // The step must end before an answer to this message could arrive.
      untilMs = Math.min(untilMs, Times.plus(envelope.atMs(), placement.getLookaheadMs()));
    }
  }

  /** A batch for each component that has changed, by rank. The next ones start from here. */
  Map<Integer, Batch> save(long checkpoint) {
    Map<Integer, Batch> batches = new TreeMap<>();
    for (Map.Entry<Integer, PendingBatch> entry : pendingBatches.entrySet()) {
      Address address = layout.address(entry.getKey());
      PendingBatch pending = entry.getValue();
      List<Envelope> inbox = queue.inbox(address);
      // Without a turn an inbox can only grow, so its size shows whether it has changed.
      if (pending.tookTurn || inbox.size() != pending.savedInboxSize) {
        pending.batch.setCheckpoint(checkpoint).setSent(pending.sent).setFed(queue.fed(address));
        inbox.forEach(envelope -> pending.batch.addInbox(layout.toWire(envelope)));
        batches.put(entry.getKey(), pending.batch.addAllTypes(pending.types).build());
        entry.setValue(new PendingBatch(pending.sent, inbox.size()));
      }
    }
    unsavedBytes = 0;
    return batches;
  }

  /** How many messages have come from other nodes since this was last asked. */
  long takeRemoteMessageCount() {
    long count = remoteMessages;
    remoteMessages = 0;
    return count;
  }

  /** One component's turns since the last checkpoint. */
  private static final class PendingBatch {
    final Batch.Builder batch = Batch.newBuilder();
    final List<String> types = new ArrayList<>();
    final int savedInboxSize;
    long sent;
    boolean tookTurn;

    PendingBatch(long sent, int savedInboxSize) {
      this.sent = sent;
      this.savedInboxSize = savedInboxSize;
    }

    /** Returns roughly how many bytes the turn takes. */
    long note(long atMs, long workChange, long sentSoFar, List<Message> events) {
      tookTurn = true;
      if (events.isEmpty() && workChange == 0 && sentSoFar == sent) {
        return 0;
      }
      Turn.Builder turn =
          Turn.newBuilder().setAtMs(atMs).setWorkChange(workChange).setSent(sentSoFar - sent);
      sent = sentSoFar;
      long bytes = BYTES_PER_TURN;
      for (Message event : events) {
        turn.addEventTypes(typeIndex(Wire.typeOf(event))).addEventBodies(event.toByteString());
        bytes += event.getSerializedSize();
      }
      batch.addTurns(turn);
      return bytes;
    }

    private int typeIndex(String type) {
      int index = types.indexOf(type);
      if (index < 0) {
        index = types.size();
        types.add(type);
      }
      return index;
    }
  }
}
