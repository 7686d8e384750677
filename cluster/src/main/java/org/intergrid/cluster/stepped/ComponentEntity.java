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
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.KeptSnapshot;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.Setback;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;

/** One component's entity. It journals batches, and lends working copies to its node. */
final class ComponentEntity extends EventSourcedBehavior<Object, Batch, DurableCopy> {
  static final EntityTypeKey<Object> TYPE = EntityTypeKey.create(Object.class, "component");

  private static final int BATCHES_PER_SNAPSHOT = 4;

  /** From the node's stepper. */
  record Keep(long epoch, Batch batch) {}

  private final RunContext run;
  private final int rank;
  private final Address address;
  private final ActorRef<Object> self;
  private final ActorRef<Object> stepper;
  private final ActorRef<Object> coordinator;

  private ComponentEntity(
      RunContext run,
      int rank,
      ActorRef<Object> self,
      ActorRef<Object> stepper,
      ActorRef<Object> coordinator) {
    super(PersistenceId.ofUniqueId(run.keys().component(run.layout().address(rank).toString())));
    this.run = run;
    this.rank = rank;
    this.address = run.layout().address(rank);
    this.self = self;
    this.stepper = stepper;
    this.coordinator = coordinator;
  }

  static Behavior<Object> create(
      RunContext run, int rank, ActorRef<Object> stepper, ActorRef<Object> coordinator) {
    return Behaviors.setup(
        context -> new ComponentEntity(run, rank, context.getSelf(), stepper, coordinator));
  }

  // Akka would reuse a mutable empty state after a failed write.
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
  public CommandHandler<Object, Batch, DurableCopy> commandHandler() {
    return (state, command) -> {
      try {
        if (command instanceof Keep keep) {
          return keep(state == null ? Batch.getDefaultInstance() : state.newest(), keep);
        }
        if (command instanceof Recover recover) {
          DurableCopy.WorkingCopy copy = orBlank(state).workingCopy(recover.getCheckpoint());
          stepper.tell(new Stepper.Lent(recover, rank, copy, self));
        }
      } catch (RuntimeException e) {
        coordinator.tell(StepCoordinator.failure(address.toString(), e));
      }
      return Effect().none();
    };
  }

  private Effect<Batch, DurableCopy> keep(Batch newest, Keep keep) {
    Batch batch = keep.batch();
    Stepper.Kept kept = new Stepper.Kept(keep.epoch());
    if (batch.getCheckpoint() > newest.getCheckpoint()) {
      return Effect().persist(batch).thenRun(() -> stepper.tell(kept));
    }
    // An earlier epoch wrote this checkpoint's batch before it failed.
    if (batch.getCheckpoint() == newest.getCheckpoint()) {
      if (!Batches.same(newest, batch)) {
        throw new CouldNotFinish(
            address
                + " decided differently when the same time was run again;"
                + " a policy must depend only on its arguments and the seed");
      }
      stepper.tell(kept);
    }
    return Effect().none();
  }

  @Override
  public EventHandler<DurableCopy, Batch> eventHandler() {
    return (state, batch) -> orBlank(state).add(batch);
  }

  @Override
  public RetentionCriteria retentionCriteria() {
    // Events stay: they are the run's results.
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
            (state, failed) -> setback("was not recovered: " + Journal.causeOf(failed.failure())))
        .onSignal(PostStop.instance(), state -> setback("was moved, or its write failed"))
        .build();
  }

  private void setback(String what) {
    coordinator.tell(Setback.newBuilder().setCause(address + " " + what).build());
  }
}
