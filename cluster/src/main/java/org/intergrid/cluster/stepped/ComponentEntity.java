package org.intergrid.cluster.stepped;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.PostStop;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.sharding.typed.javadsl.EntityTypeKey;
import akka.persistence.typed.PersistenceId;
import akka.persistence.typed.RecoveryFailed;
import akka.persistence.typed.SnapshotAdapter;
import akka.persistence.typed.javadsl.CommandHandler;
import akka.persistence.typed.javadsl.Effect;
import akka.persistence.typed.javadsl.EventHandler;
import akka.persistence.typed.javadsl.EventSourcedBehavior;
import akka.persistence.typed.javadsl.RetentionCriteria;
import akka.persistence.typed.javadsl.SignalHandler;
import com.google.protobuf.Message;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.RemoteCommand;
import org.intergrid.cluster.node.RemoteProtocol;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.KeptSnapshot;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.Setback;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;

/**
 * The actor of an IGG, an RMA, a DVE Manager or any other component under {@code run --nodes}. Its
 * entity id is the component's rank in the {@link ShardLayout}; {@link SteppedNode} shards it.
 *
 * <p>It does not take the component's messages. It lends its node's {@link Stepper} a working copy,
 * and at each checkpoint journals one batch with all that the copy did. A failed write stops it.
 */
final class ComponentEntity
    extends EventSourcedBehavior<ComponentEntity.Command, Batch, DurableCopy> {
  sealed interface Command {}

  /** From the coordinator: gives this node's stepper a working copy, as of a checkpoint. */
  record LendCopy(Recover body) implements Command, RemoteCommand {}

  /**
   * From this node's stepper: journals a batch unless it is there already, and confirms it.
   *
   * @param state the working copy's snapshot after the batch, if it is at hand
   */
  record PersistBatch(long epoch, Batch batch, @Nullable Message state) implements Command {}

  static final EntityTypeKey<Command> TYPE = EntityTypeKey.create(Command.class, "component");

  static final RemoteProtocol<LendCopy> REMOTE =
      new RemoteProtocol<LendCopy>().with(Recover.class, LendCopy::new);

  private static final int BATCHES_PER_SNAPSHOT = 8;

  private final RunContext run;
  private final int rank;
  private final Address address;
  private final ActorRef<Command> self;
  private final ActorRef<Stepper.Command> stepper;
  private final ActorRef<StepCoordinator.Command> coordinator;

  private ComponentEntity(
      RunContext run,
      int rank,
      ActorRef<Command> self,
      ActorRef<Stepper.Command> stepper,
      ActorRef<StepCoordinator.Command> coordinator) {
    super(PersistenceId.ofUniqueId(run.keys().component(run.layout().address(rank).toString())));
    this.run = run;
    this.rank = rank;
    this.address = run.layout().address(rank);
    this.self = self;
    this.stepper = stepper;
    this.coordinator = coordinator;
  }

  static Behavior<Command> create(
      RunContext run,
      int rank,
      ActorRef<Stepper.Command> stepper,
      ActorRef<StepCoordinator.Command> coordinator) {
    return Behaviors.setup(
        context -> new ComponentEntity(run, rank, context.getSelf(), stepper, coordinator));
  }

  // The state is mutable, and Akka would reuse the same empty state after a restart.
  @Override
  public @Nullable DurableCopy emptyState() {
    return null;
  }

  private DurableCopy orBlank(@Nullable DurableCopy state) {
    return state == null ? restore(KeptSnapshot.getDefaultInstance()) : state;
  }

  private DurableCopy restore(KeptSnapshot snapshot) {
    return new DurableCopy(() -> run.create(rank), snapshot);
  }

  @Override
  public CommandHandler<Command, Batch, DurableCopy> commandHandler() {
    CommandHandler<Command, Batch, DurableCopy> handler =
        newCommandHandlerBuilder()
            .forAnyState()
            .onCommand(LendCopy.class, this::onLendCopy)
            .onCommand(PersistBatch.class, this::onPersistBatch)
            .build();
    return (state, command) -> {
      try {
        return handler.apply(state, command);
      } catch (RuntimeException e) {
        coordinator.tell(StepCoordinator.FailRun.of(address.toString(), e));
        return Effect().none();
      }
    };
  }

  private Effect<Batch, DurableCopy> onLendCopy(@Nullable DurableCopy state, LendCopy lend) {
    DurableCopy.WorkingCopy copy = orBlank(state).workingCopy(lend.body().getCheckpoint());
    stepper.tell(new Stepper.AdoptCopy(lend.body(), rank, copy, self));
    return Effect().none();
  }

  private Effect<Batch, DurableCopy> onPersistBatch(
      @Nullable DurableCopy state, PersistBatch command) {
    Batch newest = state == null ? Batch.getDefaultInstance() : state.newest();
    Batch batch = command.batch();
    Stepper.ConfirmBatch confirm = new Stepper.ConfirmBatch(command.epoch());
    if (batch.getCheckpoint() > newest.getCheckpoint()) {
      return Effect()
          .persist(batch)
          .thenRun((DurableCopy next) -> next.expect(command.state()))
          .thenRun(() -> stepper.tell(confirm));
    }
    // An earlier epoch wrote this checkpoint's batch before it failed.
    if (batch.getCheckpoint() == newest.getCheckpoint()) {
      if (!Batches.same(newest, batch)) {
        throw new CouldNotFinish(
            address
                + " decided differently when the same time was run again;"
                + " a policy must depend only on its arguments and the seed");
      }
      stepper.tell(confirm);
    }
    return Effect().none();
  }

  @Override
  public EventHandler<DurableCopy, Batch> eventHandler() {
    return (state, batch) -> orBlank(state).add(batch);
  }

  @Override
  public RetentionCriteria retentionCriteria() {
    // Events are never deleted, because they are the run's results.
    return RetentionCriteria.snapshotEvery(BATCHES_PER_SNAPSHOT, 1);
  }

  @Override
  public SnapshotAdapter<DurableCopy> snapshotAdapter() {
    return new SnapshotAdapter<>() {
      @Override
      public Object toJournal(DurableCopy state) {
        return state.snapshot();
      }

      @Override
      public DurableCopy fromJournal(Object snapshot) {
        return restore((KeptSnapshot) snapshot);
      }
    };
  }

  @Override
  public SignalHandler<DurableCopy> signalHandler() {
    return newSignalHandlerBuilder()
        .onSignal(
            RecoveryFailed.class,
            (state, failed) ->
                abandonEpoch("was not recovered: " + Journal.causeOf(failed.failure())))
        .onSignal(PostStop.instance(), state -> abandonEpoch("was moved, or its write failed"))
        .build();
  }

  private void abandonEpoch(String what) {
    Setback setback = Setback.newBuilder().setCause(address + " " + what).build();
    coordinator.tell(new StepCoordinator.AbandonEpoch(setback));
  }
}
