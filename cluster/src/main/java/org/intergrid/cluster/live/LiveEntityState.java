package org.intergrid.cluster.live;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.intergrid.cluster.live.wire.Decisions;
import org.intergrid.cluster.live.wire.Progress;
import org.intergrid.cluster.live.wire.Recorded;
import org.intergrid.cluster.live.wire.SeatSnapshot;
import org.intergrid.cluster.live.wire.Settled;
import org.intergrid.engine.Feed;
import org.intergrid.engine.HostedComponent;
import org.intergrid.engine.faults.FaultGuard;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Answering;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.Recoverable;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.FramesAcknowledged;
import org.intergrid.protocol.wire.RetryAfterFaults;
import org.intergrid.protocol.wire.SiteWasDown;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link LiveEntity}: its component, and the events and messages of the decisions
 * that are not yet journalled.
 */
final class LiveEntityState {
  /** Bounds the size of a row while a component catches up. */
  private static final int EVENTS_PER_ROW = 5000;

  /** Rows that come to less than this are read back in no time, however small a snapshot is. */
  private static final int LEAST_BYTES_PER_SNAPSHOT = 128 * 1024;

  /** Long enough that a loaded node seldom sends a frame twice. */
  private static final long LINK_DELAY_MS = 1500;

  final Outbox outbox = new Outbox();

  private final Address address;
  private final LiveModel model;
  private final LiveClock clock;
  private final FaultGuard guard;
  private final HostedComponent hosted;
  private Decisions.Builder row = Decisions.newBuilder();
  private Progress.Builder progress = Progress.newBuilder().setNowMs(Long.MIN_VALUE);
  private boolean mustWrite;
  private boolean setUp;
  private long bytesBeforeSnapshot = LEAST_BYTES_PER_SNAPSHOT;

  /** The last pause that a site has been told of. Null until it has been told of its recovery. */
  private PauseWatch.@Nullable JvmPause pauseTold;

  private Iterator<Feed> workload = Collections.emptyIterator();
  private @Nullable Feed nextFeed;
  private @Nullable Address caller;
  private List<Message> replies = new ArrayList<>();

  LiveEntityState(Address address, LiveModel model, LiveClock clock) {
    this.address = address;
    this.model = model;
    this.clock = clock;
    guard = new FaultGuard(address, () -> model.create(address), new FaultLogger());
    long delayMs = clock.span(LINK_DELAY_MS);
    hosted =
        new HostedComponent(
            address,
            new ReliableLinks(guard, peer -> delayMs),
            0,
            model.seed(),
            new RealNetwork(),
            this::recorded,
            this::sent);
  }

  private void recorded(long atMs, Address source, Message event) {
    row.addEvents(Recorded.newBuilder().setAtMs(atMs).setEvent(Wire.pack(event)));
    // If an acknowledgement is lost, a frame is merely sent again, so it is not worth a write.
    mustWrite |= !(event instanceof FramesAcknowledged);
  }

  private void sent(Envelope envelope) {
    if (envelope.to().equals(caller)) {
      replies.add(envelope.payload());
    } else {
      outbox.add(envelope.to(), envelope.payload());
    }
  }

  void replay(Decisions decisions) {
    for (Recorded recorded : decisions.getEventsList()) {
      hosted.component().apply(Wire.unpack(recorded.getEvent()), recorded.getAtMs());
    }
    progress = decisions.getProgress().toBuilder();
    bytesBeforeSnapshot -= decisions.getSerializedSize();
  }

  /** Going by bytes keeps both the journal and the cost of snapshots in proportion to the state. */
  boolean needsSnapshot() {
    return bytesBeforeSnapshot <= 0;
  }

  private SeatSnapshot counted(SeatSnapshot snapshot) {
    bytesBeforeSnapshot = Math.max(LEAST_BYTES_PER_SNAPSHOT, 2L * snapshot.getSerializedSize());
    return snapshot;
  }

  SeatSnapshot snapshot() {
    return counted(
        SeatSnapshot.newBuilder()
            .setComponent(Wire.pack(hosted.component().snapshot()))
            .setProgress(progress)
            .build());
  }

  LiveEntityState restore(SeatSnapshot snapshot) {
    hosted.component().restore(Wire.unpack(snapshot.getComponent()));
    progress = counted(snapshot).getProgress().toBuilder();
    return this;
  }

  /** After recovery from rows that no history has, puts the state that they led to in the next. */
  void inheritEarlierRows() {
    if (progress.getRows() == 0 && progress.getNowMs() != Long.MIN_VALUE) {
      row.setInherited(
          Recorded.newBuilder()
              .setAtMs(progress.getNowMs())
              .setEvent(Wire.pack(componentSnapshot())));
      mustWrite = true;
    }
  }

  long nowMs() {
    return progress.getNowMs();
  }

  Settled settled() {
    long wakeMs = guard.component().nextWakeMs();
    boolean resends = hosted.component().nextWakeMs() < guard.nextWakeMs();
    // A component with no work still has timers, as to renew an assertion, and they end no wait.
    boolean workDue = hosted.component().busy() && wakeMs != Times.NEVER && wakeMs > nowMs();
    return Settled.newBuilder()
        .setDue(nextFeed != null || resends || workDue)
        .setRows(progress.getRows())
        .setBusy(hosted.component().busy() || nextFeed != null)
        .setWorkloadBegun(progress.hasZeroMs())
        .build();
  }

  /** After recovery, skips the part of the workload that the component has already taken. */
  void resumeWorkload() {
    if (progress.hasZeroMs()) {
      workload = model.workload(address, progress.getZeroMs());
      for (long i = 0; i < progress.getFed() && workload.hasNext(); i++) {
        workload.next();
      }
      nextFeed = workload.hasNext() ? workload.next() : null;
    }
  }

  void beginWorkload(long zeroMs) {
    if (!progress.hasZeroMs()) {
      progress.setZeroMs(zeroMs);
      mustWrite = true;
      resumeWorkload();
    }
  }

  long nextDueMs() {
    return Math.min(hosted.component().nextWakeMs(), nextDecisionMs());
  }

  /** The same, but for the links' resends. */
  private long nextDecisionMs() {
    return Math.min(guard.nextWakeMs(), nextFeed == null ? Times.NEVER : nextFeed.atMs());
  }

  /**
   * Takes each wake and workload message up to the clock's time, at its own time. Returns false if
   * the row filled first; later input must then wait.
   */
  boolean advanceTo(long clockMs) {
    long untilMs = Math.max(clockMs, progress.getNowMs());
    tellOfDowntime(untilMs);
    while (nextDecisionMs() <= untilMs) {
      if (mustWrite && row.getEventsCount() >= EVENTS_PER_ROW) {
        return false;
      }
      long atMs = Math.max(nextDecisionMs(), progress.getNowMs());
      progress.setNowMs(atMs);
      while (nextFeed != null && nextFeed.atMs() <= atMs) {
        hosted.deliver(Address.WORKLOAD, nextFeed.payload(), atMs);
        progress.setFed(progress.getFed() + 1);
        mustWrite = true;
        nextFeed = workload.hasNext() ? workload.next() : null;
      }
      hosted.wakeIfDue(atMs);
    }
    progress.setNowMs(untilMs);
    // Nothing leaves while a component catches up, so one resend does for all that were missed.
    hosted.wakeIfDue(untilMs);
    if (!setUp) {
      takeSetup();
    }
    return true;
  }

  /**
   * Tells a site that it has been away, before it catches up. After a recovery, all that is known
   * of the start is that the site was there for its last row.
   */
  private void tellOfDowntime(long nowMs) {
    if (address.role() != Address.Role.SITE || !(guard.component() instanceof Recoverable)) {
      return;
    }
    PauseWatch.JvmPause pause = PauseWatch.JVM.latest();
    long fromMs = progress.getNowMs();
    if (pauseTold != null && !pause.equals(pauseTold)) {
      fromMs = Math.max(fromMs, nowMs - clock.span(pause.beganMsAgo()));
    }
    if (!pause.equals(pauseTold) && progress.getNowMs() > 0) {
      hosted.deliver(
          Address.WORKLOAD,
          SiteWasDown.newBuilder().setFromMs(fromMs).setUntilMs(nowMs).build(),
          progress.getNowMs());
    }
    pauseTold = pause;
  }

  /** Delivers only the configuration that is new, so that a restart keeps changes made since. */
  private void takeSetup() {
    setUp = true;
    if (guard.hasFaults()) {
      // A policy is mended by a restart, so each start gives it another try.
      deliver(Address.WORKLOAD, RetryAfterFaults.getDefaultInstance());
    }
    List<Long> before = List.copyOf(progress.getSetupList());
    progress.clearSetup();
    for (Message message : model.setup(address)) {
      String content = Base64.getEncoder().encodeToString(Wire.pack(message).toByteArray());
      long digest = Draws.mix(0, content);
      progress.addSetup(digest);
      if (!before.contains(digest)) {
        deliver(Address.WORKLOAD, message);
      }
    }
    mustWrite |= !before.equals(progress.getSetupList());
  }

  /** Returns what the component answered, if the sender is a client. */
  List<Message> deliver(Address from, Message message) {
    caller = from.role() == Address.Role.CLIENT ? from : null;
    hosted.deliver(from, message, progress.getNowMs());
    hosted.wakeIfDue(progress.getNowMs());
    caller = null;
    if (replies.isEmpty()) {
      return List.of();
    }
    List<Message> answered = replies;
    replies = new ArrayList<>();
    return answered;
  }

  /** The row that must be journalled before the outbox is emptied, if there is one. */
  @Nullable Decisions takeRow(long clockMs) {
    if (!mustWrite) {
      return null;
    }
    progress.setRows(progress.getRows() + 1);
    Decisions full = row.setProgress(progress).setDecidedMs(Math.max(clockMs, nowMs())).build();
    row = Decisions.newBuilder();
    mustWrite = false;
    bytesBeforeSnapshot -= full.getSerializedSize();
    return full;
  }

  Message componentSnapshot() {
    return guard.component().snapshot();
  }

  Message answer(Message question) {
    if (guard.component() instanceof Answering answering) {
      return answering.answer(question, progress.getNowMs());
    }
    throw new IllegalArgumentException(address + " takes no questions");
  }

  /** Adds no delay of its own, because Akka's remoting is the network here. */
  private static final class RealNetwork implements Network {
    @Override
    public long shortestDelayMs() {
      return 1;
    }

    @Override
    public void carry(
        Address from,
        Address to,
        long sentMs,
        long sequence,
        Message payload,
        Consumer<Envelope> out) {
      out.accept(new Envelope(from, to, sentMs, sequence, payload));
    }
  }
}
