package org.intergrid.cluster.stepped;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import com.typesafe.config.Config;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.node.RemoteCommand;
import org.intergrid.cluster.node.RemoteProtocol;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.NodeSaved;
import org.intergrid.cluster.wire.Parcel;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.Recovered;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.StepReport;
import org.jspecify.annotations.Nullable;

/**
 * The one actor on each node that runs the working copies of its components, as far as the {@link
 * StepCoordinator} grants. A message between two of them never enters a mailbox.
 *
 * <p>Its behaviours are idle → collecting → stepping ⇄ saving, and failed once a component has
 * thrown. A working copy from a later epoch leads from any of them to collecting, and all that the
 * earlier epoch did is dropped.
 */
final class Stepper {
  sealed interface Command {}

  /** From an entity on this node: takes its working copy for an epoch. */
  record AdoptCopy(
      Recover request,
      int rank,
      DurableCopy.WorkingCopy copy,
      ActorRef<ComponentEntity.Command> entity)
      implements Command {}

  /** From an entity on this node: notes that its batch is in the journal. */
  record ConfirmBatch(long epoch) implements Command {}

  /** A command from any node. One from another epoch is dropped. */
  sealed interface Remote extends Command, RemoteCommand {}

  /** Learns which node has each component, and reports when this one first has something to do. */
  record ApplyPlacement(Placement body) implements Remote {}

  /** Takes a step or saves a checkpoint, once the parcels that the grant counts have arrived. */
  record UseGrant(StepGrant body) implements Remote {}

  /** Queues the messages that another node's components sent in one step. */
  record QueueParcel(Parcel body) implements Remote {}

  /** Adds a piece of a placement or a parcel that is too large for one frame. */
  record AddStepChunk(Chunk body) implements Remote {}

  static final RemoteProtocol<Remote> REMOTE =
      new RemoteProtocol<Remote>()
          .with(Placement.class, ApplyPlacement::new)
          .with(StepGrant.class, UseGrant::new)
          .with(Parcel.class, QueueParcel::new)
          .with(Chunk.class, AddStepChunk::new);

  private record Epoch(long number, ActorRef<StepCoordinator.Command> coordinator, Chunks chunks) {}

  /** This node's part in an epoch. Steppers are listed by node, and entities are keyed by rank. */
  private record NodeAssignment(
      Epoch epoch,
      int node,
      LocalComponents components,
      List<ActorRef<Command>> steppers,
      Map<Integer, ActorRef<ComponentEntity.Command>> entities) {}

  private final RunContext run;
  private final ActorRefResolver resolver;
  private final String path;
  private final int turnsAhead;

  static Behavior<Command> create(RunContext run) {
    return Behaviors.setup(context -> new Stepper(run, context).idle());
  }

  private Stepper(RunContext run, ActorContext<Command> context) {
    this.run = run;
    resolver = ActorRefResolver.get(context.getSystem());
    path = resolver.toSerializationFormat(context.getSelf());
    Config config =
        context.getSystem().settings().config().getConfig("intergrid.stepped.run-ahead");
    boolean allowed = !run.model().hasUserCode() || config.getBoolean("with-user-code");
    turnsAhead = allowed ? config.getInt("turns") : 0;
  }

  private Behavior<Command> idle() {
    return Behaviors.receiveMessage(
        command -> command instanceof AdoptCopy first ? beginEpoch(first) : Behaviors.same());
  }

  private Behavior<Command> beginEpoch(AdoptCopy first) {
    Recover request = first.request();
    Epoch epoch =
        new Epoch(request.getEpoch(), resolver.resolveActorRef(request.getClock()), new Chunks());
    Map<Integer, AdoptCopy> copies = new TreeMap<>();
    adopt(epoch, first, copies);
    return collecting(epoch, copies);
  }

  private Behavior<Command> collecting(Epoch epoch, Map<Integer, AdoptCopy> copies) {
    return during(
        epoch,
        command -> {
          if (command instanceof AdoptCopy copy && copy.request().getEpoch() == epoch.number) {
            adopt(epoch, copy, copies);
          } else if (command instanceof ApplyPlacement apply
              && apply.body().getEpoch() == epoch.number) {
            return stepping(assign(epoch, apply.body(), copies), null);
          }
          return Behaviors.same();
        });
  }

  /** The grant, if there is one, is waiting for parcels. */
  private Behavior<Command> stepping(NodeAssignment own, @Nullable StepGrant waiting) {
    return during(
        own.epoch,
        command -> {
          if (command instanceof UseGrant use && use.body().getEpoch() == own.epoch.number) {
            return useIfReady(own, use.body());
          } else if (command instanceof QueueParcel parcel
              && parcel.body().getEpoch() == own.epoch.number) {
            own.components.receive(parcel.body());
            return waiting == null ? Behaviors.same() : useIfReady(own, waiting);
          }
          return Behaviors.same();
        });
  }

  /** No node steps until all have saved, so no parcel or grant can arrive meanwhile. */
  private Behavior<Command> saving(NodeAssignment own, NodeSaved saved, int unconfirmed) {
    if (unconfirmed == 0) {
      StepCoordinator.REMOTE.send(new StepCoordinator.CompleteSave(saved), own.epoch.coordinator);
      return stepping(own, null);
    }
    return during(
        own.epoch,
        command ->
            command instanceof ConfirmBatch confirm && confirm.epoch() == own.epoch.number
                ? saving(own, saved, unconfirmed - 1)
                : Behaviors.same());
  }

  /** What every behaviour of an epoch does: yields to a later epoch, joins chunks, and catches. */
  private Behavior<Command> during(Epoch epoch, Function<Command, Behavior<Command>> handler) {
    return Behaviors.receiveMessage(
        command -> {
          try {
            if (command instanceof AdoptCopy copy && copy.request().getEpoch() > epoch.number) {
              return beginEpoch(copy);
            } else if (command instanceof AddStepChunk chunk) {
              Remote whole = epoch.chunks.add(chunk.body()).map(REMOTE::commandFor).orElse(null);
              return whole == null ? Behaviors.same() : handler.apply(whole);
            }
            return handler.apply(command);
          } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            // A plug-in can throw any of these, and the user should hear of it from the launcher.
            epoch.coordinator.tell(StepCoordinator.FailRun.of("a component", e));
            return failed(epoch);
          }
        });
  }

  private Behavior<Command> failed(Epoch epoch) {
    return during(epoch, command -> Behaviors.same());
  }

  private void adopt(Epoch epoch, AdoptCopy copy, Map<Integer, AdoptCopy> copies) {
    copies.put(copy.rank(), copy);
    Recovered recovered =
        Recovered.newBuilder().setEpoch(epoch.number).setRank(copy.rank()).setStepper(path).build();
    epoch.coordinator.tell(new StepCoordinator.RegisterCopy(recovered));
  }

  private NodeAssignment assign(Epoch epoch, Placement placement, Map<Integer, AdoptCopy> copies) {
    int node = placement.getSteppersList().indexOf(path);
    LocalComponents components = new LocalComponents(run, placement, node, turnsAhead);
    Map<Integer, ActorRef<ComponentEntity.Command>> entities = new HashMap<>();
    for (AdoptCopy copy : copies.values()) {
      // An entity that moved has lent copies on two nodes, and the placement says which counts.
      if (placement.getNodeOfRank(copy.rank()) == node) {
        components.add(copy.rank(), copy.copy());
        entities.put(copy.rank(), copy.entity());
      }
    }
    List<ActorRef<Command>> steppers =
        placement.getSteppersList().stream().map(resolver::<Command>resolveActorRef).toList();
    epoch.coordinator.tell(new StepCoordinator.CompleteStep(components.firstReport()));
    return new NodeAssignment(epoch, node, components, steppers, entities);
  }

  private Behavior<Command> useIfReady(NodeAssignment own, StepGrant grant) {
    if (!own.components.hasParcelsFor(grant)) {
      return stepping(own, grant);
    } else if (grant.getCheckpoint() != 0) {
      return save(own, grant.getCheckpoint());
    }
    StepReport report =
        own.components.step(
            grant, (to, parcel) -> REMOTE.send(new QueueParcel(parcel), own.steppers.get(to)));
    own.epoch.coordinator.tell(new StepCoordinator.CompleteStep(report));
    return stepping(own, null);
  }

  private Behavior<Command> save(NodeAssignment own, long checkpoint) {
    Map<Integer, LocalComponents.SavedComponent> batches = own.components.save(checkpoint);
    batches.forEach(
        (rank, one) ->
            Objects.requireNonNull(own.entities.get(rank))
                .tell(
                    new ComponentEntity.PersistBatch(own.epoch.number, one.batch(), one.state())));
    NodeSaved saved =
        NodeSaved.newBuilder()
            .setEpoch(own.epoch.number)
            .setNode(own.node)
            .addAllChanged(batches.keySet())
            .setLetters(own.components.takeRemoteMessageCount())
            .build();
    return saving(own, saved, batches.size());
  }
}
