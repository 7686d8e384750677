package org.intergrid.cluster.stepped;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.javadsl.ActorContext;
import com.google.protobuf.Message;
import com.typesafe.config.Config;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leads one epoch for the {@link StepCoordinator}. An event that a method returns must be
 * journalled, and then passed to {@link #onPersisted}.
 */
final class EpochCoordinator {
  private static final Logger LOG = LoggerFactory.getLogger(EpochCoordinator.class);

  // Saving a very large federation is slow, so it may take only one part in six of the time.
  private static final int RUNNING_PER_SAVING = 5;

  /**
   * Locating → Stepping once {@code ComponentsPlaced} is journalled. Stepping → Saving when every
   * node has reached a checkpoint's cut, and back once {@code CheckpointCompleted} is journalled.
   */
  private sealed interface EpochPhase {}

  /** Waits to hear which stepper has each component. */
  private record Locating() implements EpochPhase {}

  private record Stepping(StepPlanner planner, long checkpointDueNanos) implements EpochPhase {}

  private record Saving(StepPlanner planner, long sinceNanos, CheckpointCompleted.Builder completed)
      implements EpochPhase {}

  private final RunContext run;
  private final ClusterView cluster;
  private final ActorRefResolver resolver;
  private final Recover recover;
  private final long intervalNanos;
  private final long checkpointBytes;
  private final List<String> paths = new ArrayList<>();
  private final List<ActorRef<Stepper.Command>> steppers = new ArrayList<>();
  private final int[] nodeOfRank;
  private int unrecovered;
  private EpochPhase phase = new Locating();

  EpochCoordinator(
      RunContext run,
      ClusterView cluster,
      ActorContext<StepCoordinator.Command> context,
      ClockState state) {
    this.run = run;
    this.cluster = cluster;
    resolver = ActorRefResolver.get(context.getSystem());
    recover =
        Recover.newBuilder()
            .setEpoch(state.getEpoch())
            .setCheckpoint(state.getCheckpoint())
            .setClock(resolver.toSerializationFormat(context.getSelf()))
            .build();
    Config config = context.getSystem().settings().config().getConfig("intergrid.stepped");
    intervalNanos = config.getDuration("checkpoint-interval").toNanos();
    checkpointBytes = config.getBytes("checkpoint-bytes");
    unrecovered = run.layout().size();
    nodeOfRank = new int[unrecovered];
    Arrays.fill(nodeOfRank, -1);
  }

  /**
   * Asks each entity that has not answered for a working copy. This is repeated, because a message
   * to a dead node's shard is lost. It also starts the entities, so sharding need not remember
   * them.
   */
  void requestRecovery() {
    for (int rank = 0; unrecovered > 0 && rank < nodeOfRank.length; rank++) {
      if (nodeOfRank[rank] < 0) {
        cluster.tellEntity(rank, new ComponentEntity.LendCopy(recover));
      }
    }
  }

  @Nullable Message onReport(StepCoordinator.StepperReport report, ClockState state) {
    long epoch = recover.getEpoch();
    if (phase instanceof Stepping stepping
        && report instanceof StepCoordinator.CompleteStep step
        && step.body().getEpoch() == epoch) {
      return stepping.planner().take(step.body()) ? advance(stepping, state) : null;
    } else if (phase instanceof Saving saving
        && report instanceof StepCoordinator.CompleteSave save
        && save.body().getEpoch() == epoch) {
      return onSaved(saving.completed(), save.body());
    } else if (phase instanceof Locating
        && report instanceof StepCoordinator.RegisterCopy copy
        && copy.body().getEpoch() == epoch) {
      return onRecovered(copy.body());
    }
    return null;
  }

  @Nullable Message onPersisted(Message event, ClockState state) {
    if (event instanceof ComponentsPlaced) {
      sendPlacement();
    } else if (event instanceof CheckpointCalled && phase instanceof Stepping stepping) {
      return advance(stepping, state);
    } else if (event instanceof CheckpointCompleted completed && phase instanceof Saving saving) {
      StepPlanner planner = saving.planner();
      LOG.info(
          "Checkpoint {} at {} ms, after {} steps in this epoch",
          completed.getNumber(),
          planner.reachedMs(),
          planner.steps());
      long nowNanos = System.nanoTime();
      long runningNanos = RUNNING_PER_SAVING * (nowNanos - saving.sinceNanos());
      phase = new Stepping(planner, nowNanos + Math.max(intervalNanos, runningNanos));
      if (!completed.getLast() && !planner.grant(Times.NEVER, this::send)) {
        return RunFailed.newBuilder()
            .setCause("the run is stuck: nothing is due, and work is left")
            .build();
      }
    }
    return null;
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
    return NodeCount.newBuilder()
        .setAddress(cluster.nodeOf(paths.get(node)))
        .setCount(count)
        .build();
  }

  private void sendPlacement() {
    Placement placement =
        Placement.newBuilder()
            .setEpoch(recover.getEpoch())
            .addAllSteppers(paths)
            .addAllNodeOfRank(Arrays.stream(nodeOfRank).boxed().toList())
            .setLookaheadMs(run.layout().lookaheadMs(run.model().network()))
            .build();
    phase = new Stepping(new StepPlanner(placement), System.nanoTime() + intervalNanos);
    steppers.forEach(
        stepper -> Stepper.REMOTE.send(new Stepper.ApplyPlacement(placement), stepper));
  }

  /** Once every node has reported: grants the next step, calls a checkpoint, or has one saved. */
  private @Nullable Message advance(Stepping stepping, ClockState state) {
    StepPlanner planner = stepping.planner();
    if (state.hasCutMs()) {
      if (!planner.grant(state.getCutMs(), this::send)) {
        long number = state.getCheckpoint() + 1;
        CheckpointCompleted.Builder completed =
            CheckpointCompleted.newBuilder().setNumber(number).setLast(planner.work() == 0);
        phase = new Saving(planner, System.nanoTime(), completed);
        planner.save(number, this::send);
      }
      return null;
    }
    if (planner.work() == 0
        || !planner.anythingDue()
        || planner.unsavedBytes() >= checkpointBytes
        || (System.nanoTime() - stepping.checkpointDueNanos() >= 0 && planner.unsavedBytes() > 0)) {
      return CheckpointCalled.newBuilder().setCutMs(planner.reachedMs()).build();
    }
    planner.grant(Times.NEVER, this::send);
    return null;
  }

  private @Nullable Message onSaved(CheckpointCompleted.Builder completed, NodeSaved saved) {
    completed
        .addAllChanged(saved.getChangedList())
        .addLetters(count(saved.getNode(), saved.getLetters()));
    // Each node adds one entry to the letters, so all have saved once there is one for each.
    return completed.getLettersCount() == steppers.size() ? completed.build() : null;
  }

  private void send(int node, StepGrant grant) {
    steppers.get(node).tell(new Stepper.UseGrant(grant));
  }
}
