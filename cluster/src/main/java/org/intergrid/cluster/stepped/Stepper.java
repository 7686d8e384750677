package org.intergrid.cluster.stepped;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.NodeSaved;
import org.intergrid.cluster.wire.Parcel;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.Recovered;
import org.intergrid.cluster.wire.StepGrant;
import org.jspecify.annotations.Nullable;

/** The actor that steps one node's share of the components, as the clock grants. */
final class Stepper {
  /** From a keeper on this node. */
  record Lent(Recover order, int rank, DurableCopy.WorkingCopy copy, ActorRef<Object> keeper) {}

  /** From a keeper on this node: its batch is in the journal. */
  record Kept(long epoch) {}

  private final RunContext run;
  private final ActorRefResolver resolver;
  private final String path;
  private @Nullable Epoch current;

  private Stepper(RunContext run, ActorContext<Object> context) {
    this.run = run;
    resolver = ActorRefResolver.get(context.getSystem());
    path = resolver.toSerializationFormat(context.getSelf());
  }

  static Behavior<Object> create(RunContext run) {
    return Behaviors.setup(
        context -> {
          Stepper stepper = new Stepper(run, context);
          return Behaviors.receiveMessage(
              message -> {
                stepper.receive(message);
                return Behaviors.same();
              });
        });
  }

  private void receive(Object message) {
    if (message instanceof Lent lent
        && (current == null || lent.order().getEpoch() > current.number)) {
      current = new Epoch(lent.order());
    }
    Epoch epoch = current;
    if (epoch != null) {
      try {
        epoch.receive(message);
      } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
        epoch.coordinator.tell(StepCoordinator.failure("a component", e));
      }
    }
  }

  private final class Epoch {
    final long number;
    final ActorRef<Object> coordinator;

    private final Chunks chunks = new Chunks();
    private final Map<Integer, Lent> lent = new TreeMap<>();
    private final Map<Integer, ActorRef<Object>> keepers = new HashMap<>();
    private final NodeSaved.Builder saved = NodeSaved.newBuilder();
    private List<ActorRef<Object>> steppers = List.of();
    private @Nullable LocalComponents components;
    private @Nullable StepGrant grant;
    private int writing;

    Epoch(Recover order) {
      number = order.getEpoch();
      coordinator = resolver.resolveActorRef(order.getClock());
    }

    void receive(Object message) {
      if (message instanceof StepGrant next && next.getEpoch() == number) {
        grant = next;
        proceed();
      } else if (message instanceof Parcel parcel && parcel.getEpoch() == number) {
        Objects.requireNonNull(components).receive(parcel);
        proceed();
      } else if (message instanceof Kept kept && kept.epoch() == number) {
        writing--;
        reportIfSaved();
      } else if (message instanceof Lent copy && copy.order().getEpoch() == number) {
        take(copy);
      } else if (message instanceof Placement placement && placement.getEpoch() == number) {
        seat(placement);
      } else if (message instanceof Chunk chunk) {
        chunks.add(chunk).ifPresent(this::receive);
      }
    }

    private void take(Lent copy) {
      if (components == null) {
        lent.put(copy.rank(), copy);
        coordinator.tell(
            Recovered.newBuilder().setEpoch(number).setRank(copy.rank()).setStepper(path).build());
      }
    }

    private void seat(Placement placement) {
      steppers =
          placement.getSteppersList().stream().map(resolver::<Object>resolveActorRef).toList();
      int node = placement.getSteppersList().indexOf(path);
      LocalComponents seated = new LocalComponents(run.model(), run.layout(), placement, node);
      for (Lent copy : lent.values()) {
        if (placement.getNodeOfRank(copy.rank()) == node) {
          seated.add(copy.rank(), copy.copy());
          keepers.put(copy.rank(), copy.keeper());
        }
      }
      lent.clear();
      components = seated;
      saved.setEpoch(number).setNode(node);
      coordinator.tell(seated.firstReport());
    }

    private void proceed() {
      LocalComponents seated = Objects.requireNonNull(components);
      StepGrant granted = grant;
      if (granted == null || !seated.hasParcelsFor(granted)) {
        return;
      }
      grant = null;
      if (granted.getCheckpoint() == 0) {
        coordinator.tell(
            seated.step(granted, (to, parcel) -> Chunks.send(parcel, steppers.get(to)::tell)));
        return;
      }
      Map<Integer, Batch> batches = seated.save(granted.getCheckpoint());
      saved
          .clearChanged()
          .addAllChanged(batches.keySet())
          .setLetters(seated.takeRemoteMessageCount());
      writing = batches.size();
      batches.forEach(
          (rank, batch) ->
              Objects.requireNonNull(keepers.get(rank))
                  .tell(new ComponentEntity.Keep(number, batch)));
      reportIfSaved();
    }

    private void reportIfSaved() {
      if (writing == 0) {
        Chunks.send(saved.build(), coordinator::tell);
      }
    }
  }
}
