package org.intergrid.cluster.live;

import akka.actor.typed.BackoffSupervisorStrategy;
import akka.actor.typed.Behavior;
import akka.actor.typed.PostStop;
import akka.actor.typed.SupervisorStrategy;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.TimerScheduler;
import akka.persistence.typed.PersistenceId;
import akka.persistence.typed.RecoveryCompleted;
import akka.persistence.typed.SnapshotAdapter;
import akka.persistence.typed.javadsl.CommandHandler;
import akka.persistence.typed.javadsl.Effect;
import akka.persistence.typed.javadsl.EventHandler;
import akka.persistence.typed.javadsl.EventSourcedBehavior;
import akka.persistence.typed.javadsl.RetentionCriteria;
import akka.persistence.typed.javadsl.SignalHandler;
import com.google.protobuf.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.intergrid.cluster.live.wire.Answer;
import org.intergrid.cluster.live.wire.Decide;
import org.intergrid.cluster.live.wire.Decisions;
import org.intergrid.cluster.live.wire.Input;
import org.intergrid.cluster.live.wire.SeatSnapshot;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Packed;
import org.jspecify.annotations.Nullable;

/**
 * A component as a persistent actor. Input gathers while a row is being written; then all of it is
 * decided, one row is written, and only after that do messages and answers leave.
 *
 * <p>Deciding changes the state at once, so the empty state is null: whatever fails, the state is
 * built afresh from the journal, and no unwritten event survives.
 */
final class LiveEntity extends EventSourcedBehavior<Message, Decisions, LiveEntityState> {
  private static final Decide DECIDE = Decide.getDefaultInstance();
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  private record Owed(Input input, Answer.Builder answer) {}

  private final Address address;
  private final MessageRouter router;
  private final Quarantine quarantine;
  private final TimerScheduler<Message> timers;
  private final InputBatcher inbox;
  private @Nullable LiveEntityState state;
  private @Nullable Decisions decided;
  private long timerMs = Times.NEVER;

  static Behavior<Message> create(Address address, MessageRouter router) {
    return Behaviors.setup(
        actor -> {
          Quarantine quarantine = new Quarantine();
          InputBatcher inbox = new InputBatcher(actor.getSelf());
          Behavior<Message> entity =
              Behaviors.withTimers(
                  timers -> new LiveEntity(address, router, quarantine, inbox, timers));
          return Behaviors.intercept(
              () -> inbox, Behaviors.supervise(entity).onFailure(restarting()));
        });
  }

  private static BackoffSupervisorStrategy restarting() {
    return SupervisorStrategy.restartWithBackoff(FIRST_PAUSE, LONGEST_PAUSE, 0.2);
  }

  private LiveEntity(
      Address address,
      MessageRouter router,
      Quarantine quarantine,
      InputBatcher inbox,
      TimerScheduler<Message> timers) {
    super(PersistenceId.ofUniqueId("live|" + address), restarting());
    this.address = address;
    this.router = router;
    this.quarantine = quarantine;
    this.inbox = inbox;
    this.timers = timers;
  }

  @Override
  public @Nullable LiveEntityState emptyState() {
    return null;
  }

  private LiveEntityState orNew(@Nullable LiveEntityState state) {
    return state != null
        ? state
        : new LiveEntityState(address, router.model, router.clock, quarantine);
  }

  @Override
  public EventHandler<LiveEntityState, Decisions> eventHandler() {
    return (state, row) -> {
      if (row == decided) {
        return Objects.requireNonNull(this.state);
      }
      LiveEntityState replaying = orNew(state);
      replaying.replay(row);
      return replaying;
    };
  }

  @Override
  public SignalHandler<LiveEntityState> signalHandler() {
    return newSignalHandlerBuilder()
        .onSignal(RecoveryCompleted.instance(), this::recovered)
        .onSignal(PostStop.instance(), state -> stopped())
        .build();
  }

  /** If its shard is moving, this starts it again at the new place, with its timers. */
  private void stopped() {
    router.localEntities.remove(address);
    if (!router.isStopping()) {
      router.post(Input.newBuilder().setTo(address.toString()).build());
    }
  }

  private void recovered(@Nullable LiveEntityState state) {
    this.state = orNew(state);
    this.state.resume();
    router.localEntities.add(address);
    inbox.callForDecision();
  }

  @Override
  public CommandHandler<Message, Decisions, LiveEntityState> commandHandler() {
    return (unused, command) -> decide(Objects.requireNonNull(state));
  }

  private Effect<Decisions, LiveEntityState> decide(LiveEntityState deciding) {
    List<Owed> owed = new ArrayList<>();
    if (deciding.advanceTo(router.clock.nowMs())) {
      inbox.takeAll().forEach(input -> take(input, deciding, owed));
    } else {
      inbox.callForDecision();
    }
    Decisions row = deciding.takeRow();
    if (row == null) {
      release(deciding, owed);
      return Effect().none();
    }
    decided = row;
    return Effect()
        .persist(row)
        .thenRun(
            () -> {
              decided = null;
              release(deciding, owed);
              router.journalled(address, row);
            });
  }

  private void take(Input input, LiveEntityState deciding, List<Owed> owed) {
    Answer.Builder answer = Answer.newBuilder();
    if (input.hasZeroMs()) {
      deciding.beginWorkload(input.getZeroMs());
    }
    for (Packed packed : input.getMessagesList()) {
      Address from = Address.parse(input.getFrom());
      Message message = Wire.unpack(packed);
      if (quarantine.holds(from, message)) {
        answer.setFailure(address + " fails on this message");
      }
      deciding.deliver(from, message).forEach(reply -> answer.addMessages(Wire.pack(reply)));
    }
    if (!input.getReplyTo().isEmpty()) {
      owed.add(new Owed(input, answer));
    }
  }

  private void release(LiveEntityState deciding, List<Owed> owed) {
    deciding.outbox.drain((to, messages) -> router.post(address, to, messages));
    Packed state = null;
    for (Owed each : owed) {
      if (each.input.getWantsSnapshot()) {
        state = state != null ? state : Wire.pack(deciding.state());
        each.answer.addMessages(state);
      } else if (each.input.hasQuestion()) {
        try {
          each.answer.addMessages(
              Wire.pack(deciding.answer(Wire.unpack(each.input.getQuestion()))));
        } catch (RuntimeException e) {
          each.answer.setFailure(e.toString());
        }
      }
      router.answer(each.input.getReplyTo(), each.answer.setTicket(each.input.getTicket()).build());
    }
    long dueMs = deciding.nextDueMs();
    // A timer that goes off early costs one empty decision, which is less than moving it each time.
    if (dueMs != Times.NEVER && (dueMs < timerMs || !timers.isTimerActive(DECIDE))) {
      timerMs = dueMs;
      timers.startSingleTimer(DECIDE, router.clock.until(dueMs));
    }
  }

  @Override
  public SnapshotAdapter<LiveEntityState> snapshotAdapter() {
    return new SnapshotAdapter<>() {
      @Override
      public Object toJournal(LiveEntityState state) {
        return state.snapshot();
      }

      @Override
      public LiveEntityState fromJournal(Object snapshot) {
        return orNew(null).restore((SeatSnapshot) snapshot);
      }
    };
  }

  @Override
  public RetentionCriteria retentionCriteria() {
    // A manager's snapshot holds its ended DVEs too, so it is far larger than the others.
    int rows = address.role() == Address.Role.MANAGER ? 2000 : 500;
    return RetentionCriteria.snapshotEvery(rows, 1).withDeleteEventsOnSnapshot();
  }
}
