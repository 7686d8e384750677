package org.intergrid.cluster.stepped;

import akka.actor.ActorPaths;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import akka.cluster.sharding.typed.javadsl.ClusterSharding;
import com.google.protobuf.Message;
import com.typesafe.config.Config;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.wire.CheckpointCalled;
import org.intergrid.cluster.wire.CheckpointCompleted;
import org.intergrid.cluster.wire.ClockState;
import org.intergrid.cluster.wire.ComponentsPlaced;
import org.intergrid.cluster.wire.NodeCount;
import org.intergrid.cluster.wire.NodeSaved;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.Recovered;
import org.intergrid.cluster.wire.RunFailed;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leads one epoch for the clock: recovery, then steps and checkpoints in turn. A method that
 * returns an event needs it journalled, and then passed to {@link #after}.
 */
final class EpochCoordinator {
  private static final Logger LOG = LoggerFactory.getLogger(EpochCoordinator.class);

  // Saving a very large federation is slow, and must leave time for running it.
  private static final int RUNNING_PER_SAVING = 5;

  private final RunContext run;
  private final ClusterSharding sharding;
  private final ActorRefResolver resolver;
  private final Recover order;
  private final long intervalNanos;
  private final long checkpointBytes;
  private final List<String> paths = new ArrayList<>();
  private final List<ActorRef<Object>> steppers = new ArrayList<>();
  private final int[] nodeOfRank;
  private final CheckpointCompleted.Builder completion = CheckpointCompleted.newBuilder();
  private int unrecovered;
  private @Nullable StepPlanner planner;
  private long savingSinceNanos;
  private long checkpointDueNanos;

  EpochCoordinator(
      RunContext run, ActorSystem<?> system, ActorRef<Object> coordinator, ClockState state) {
    this.run = run;
    sharding = ClusterSharding.get(system);
    resolver = ActorRefResolver.get(system);
    order =
        Recover.newBuilder()
            .setEpoch(state.getEpoch())
            .setCheckpoint(state.getCheckpoint())
            .setClock(resolver.toSerializationFormat(coordinator))
            .build();
    Config config = system.settings().config().getConfig("intergrid.stepped");
    intervalNanos = config.getDuration("checkpoint-interval").toNanos();
    checkpointBytes = config.getBytes("checkpoint-bytes");
    unrecovered = run.layout().size();
    nodeOfRank = new int[unrecovered];
    Arrays.fill(nodeOfRank, -1);
  }

  /** Calls the components that have not answered. A call to a dead node's shard is lost. */
  void requestRecovery() {
    for (int rank = 0; unrecovered > 0 && rank < nodeOfRank.length; rank++) {
      if (nodeOfRank[rank] < 0) {
        sharding.entityRefFor(ComponentEntity.TYPE, Integer.toString(rank)).tell(order);
      }
    }
  }

  @Nullable Message receive(Object message, ClockState state) {
    if (message instanceof StepReport report && report.getEpoch() == order.getEpoch()) {
      return planner().take(report) ? advance(state) : null;
    } else if (message instanceof NodeSaved saved && saved.getEpoch() == order.getEpoch()) {
      return onSaved(saved);
    } else if (message instanceof Recovered recovered && recovered.getEpoch() == order.getEpoch()) {
      return onRecovered(recovered);
    }
    return null;
  }

  @Nullable Message after(Message event, ClockState state) {
    if (event instanceof ComponentsPlaced) {
      place();
    } else if (event instanceof CheckpointCalled) {
      return advance(state);
    } else if (event instanceof CheckpointCompleted completed) {
      LOG.info(
          "Checkpoint {} at {} ms, after {} steps in this epoch",
          completed.getNumber(),
          planner().reachedMs(),
          planner().count());
      long savingNanos = System.nanoTime() - savingSinceNanos;
      checkpointDueNanos =
          System.nanoTime() + Math.max(intervalNanos, RUNNING_PER_SAVING * savingNanos);
      if (!completed.getLast()) {
        return planner().grant(Times.NEVER, this::send) ? null : stuck();
      }
    }
    return null;
  }

  private static RunFailed stuck() {
    return RunFailed.newBuilder()
        .setCause("the run is stuck: nothing is due, and work is left")
        .build();
  }

  private @Nullable Message onRecovered(Recovered recovered) {
    if (nodeOfRank[recovered.getRank()] >= 0) {
      return null;
    }
    if (!paths.contains(recovered.getStepper())) {
      paths.add(recovered.getStepper());
      steppers.add(resolver.resolveActorRef(recovered.getStepper()));
    }
    nodeOfRank[recovered.getRank()] = paths.indexOf(recovered.getStepper());
    if (--unrecovered > 0) {
      return null;
    }
    long[] counts = new long[paths.size()];
    for (int node : nodeOfRank) {
      counts[node]++;
    }
    ComponentsPlaced.Builder placed = ComponentsPlaced.newBuilder();
    for (int node = 0; node < counts.length; node++) {
      placed.addComponents(count(node, counts[node]));
    }
    return placed.build();
  }

  private NodeCount count(int node, long count) {
    // A local actor's own reference has no host in it, and its serialised path has.
    String address = Node.endpointOf(ActorPaths.fromString(paths.get(node)).address()).toString();
    return NodeCount.newBuilder().setAddress(address).setCount(count).build();
  }

  private void place() {
    Placement placement =
        Placement.newBuilder()
            .setEpoch(order.getEpoch())
            .addAllSteppers(paths)
            .addAllNodeOfRank(Arrays.stream(nodeOfRank).boxed().toList())
            .setLookaheadMs(run.layout().lookaheadMs(run.model().network()))
            .build();
    planner = new StepPlanner(placement);
    checkpointDueNanos = System.nanoTime() + intervalNanos;
    steppers.forEach(stepper -> Chunks.send(placement, stepper::tell));
  }

  private @Nullable Message advance(ClockState state) {
    StepPlanner now = planner();
    if (state.hasCutMs()) {
      if (!now.grant(state.getCutMs(), this::send)) {
        savingSinceNanos = System.nanoTime();
        completion.clear().setNumber(state.getCheckpoint() + 1).setLast(now.work() == 0);
        now.save(completion.getNumber(), this::send);
      }
      return null;
    }
    if (now.work() == 0
        || !now.anythingDue()
        || now.unsavedBytes() >= checkpointBytes
        || (System.nanoTime() - checkpointDueNanos >= 0 && now.unsavedBytes() > 0)) {
      return CheckpointCalled.newBuilder().setCutMs(now.reachedMs()).build();
    }
    now.grant(Times.NEVER, this::send);
    return null;
  }

  private @Nullable Message onSaved(NodeSaved saved) {
    completion
        .addAllChanged(saved.getChangedList())
        .addLetters(count(saved.getNode(), saved.getLetters()));
    return completion.getLettersCount() == steppers.size() ? completion.build() : null;
  }

  private void send(int node, StepGrant grant) {
    steppers.get(node).tell(grant);
  }

  private StepPlanner planner() {
    return Objects.requireNonNull(planner);
  }
}
