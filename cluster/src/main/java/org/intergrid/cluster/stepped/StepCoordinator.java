package org.intergrid.cluster.stepped;

import akka.actor.typed.Behavior;
import akka.actor.typed.SupervisorStrategy;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Adapter;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.TimerScheduler;
import akka.cluster.sharding.ClusterSharding;
import akka.cluster.sharding.ShardRegion;
import akka.persistence.typed.PersistenceId;
import akka.persistence.typed.RecoveryCompleted;
import akka.persistence.typed.javadsl.CommandHandler;
import akka.persistence.typed.javadsl.Effect;
import akka.persistence.typed.javadsl.EventHandler;
import akka.persistence.typed.javadsl.EventSourcedBehavior;
import akka.persistence.typed.javadsl.RetentionCriteria;
import akka.persistence.typed.javadsl.SignalHandler;
import com.google.protobuf.Message;
import java.time.Duration;
import java.util.List;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.wire.CheckpointCalled;
import org.intergrid.cluster.wire.CheckpointCompleted;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.ClockState;
import org.intergrid.cluster.wire.EpochBegun;
import org.intergrid.cluster.wire.MembersSeen;
import org.intergrid.cluster.wire.RunFailed;
import org.intergrid.cluster.wire.Setback;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The cluster singleton that advances virtual time. It journals epochs and checkpoints, and begins
 * a new epoch on starting, on losing a member, on a setback and after a silence.
 */
final class StepCoordinator extends EventSourcedBehavior<Object, Message, ClockState> {
  private static final Logger LOG = LoggerFactory.getLogger(StepCoordinator.class);
  private static final Duration TICK = Duration.ofMillis(200);
  private static final int TICKS_PER_ROLL_CALL = 5;
  private static final int TICKS_AFTER_SETBACK = 10;
  private static final int MOST_DOUBLINGS = 4;

  private enum Tick {
    INSTANCE
  }

  /** What the conductor asked for once its last event was journalled. */
  private record Next(long epoch, Message event) {}

  private final RunContext run;
  private final Node node;
  private final ActorContext<Object> context;
  private final TimerScheduler<Object> timers;
  private final long silenceTicks;
  private final Chunks chunks = new Chunks();
  private @Nullable EpochCoordinator epoch;
  private String reason = "";
  private int ticksToWait;
  private long quietTicks;
  private int silences;

  private StepCoordinator(
      RunContext run, Node node, ActorContext<Object> context, TimerScheduler<Object> timers) {
    super(
        PersistenceId.ofUniqueId(run.keys().coordinator()),
        SupervisorStrategy.restartWithBackoff(Duration.ofSeconds(1), Duration.ofSeconds(3), 0.1));
    this.run = run;
    this.node = node;
    this.context = context;
    this.timers = timers;
    silenceTicks =
        node.system().settings().config().getDuration("intergrid.stepped.silence").dividedBy(TICK);
  }

  static Behavior<Object> create(RunContext run, Node node) {
    return Behaviors.setup(
        context -> Behaviors.withTimers(timers -> new StepCoordinator(run, node, context, timers)));
  }

  /** The message that ends a run. Trying again would only fail again. */
  static RunFailed failure(String culprit, Throwable thrown) {
    LOG.error("{} failed", culprit, thrown);
    boolean explained = thrown instanceof BadInput || thrown instanceof CouldNotFinish;
    return RunFailed.newBuilder()
        .setCause(explained ? String.valueOf(thrown.getMessage()) : culprit + " failed: " + thrown)
        .setBadInput(thrown instanceof BadInput)
        .build();
  }

  @Override
  public ClockState emptyState() {
    return ClockState.getDefaultInstance();
  }

  @Override
  public SignalHandler<ClockState> signalHandler() {
    return newSignalHandlerBuilder()
        .onSignal(
            RecoveryCompleted.instance(),
            state -> {
              abandonEpoch("the clock started on " + node.endpoint(), 0);
              timers.startTimerWithFixedDelay(Tick.INSTANCE, Duration.ZERO, TICK);
            })
        .build();
  }

  private void abandonEpoch(String why, int ticks) {
    epoch = null;
    reason = why;
    ticksToWait = ticks;
  }

  @Override
  public CommandHandler<Object, Message, ClockState> commandHandler() {
    return (state, command) -> {
      // A later launch has taken the run over, or this one has ended.
      boolean retired =
          state.getLaunch() > run.launch()
              || (state.getLaunch() == run.launch() && state.getOver());
      return journal(retired ? null : decide(state, command));
    };
  }

  private Effect<Message, ClockState> journal(@Nullable Message event) {
    if (event == null) {
      return Effect().none();
    }
    return Effect().persist(event).thenRun((ClockState state) -> after(event, state));
  }

  private @Nullable Message decide(ClockState state, Object command) {
    if (command instanceof Tick) {
      return onTick(state);
    } else if (command instanceof Chunk chunk) {
      return chunks.add(chunk).map(whole -> decide(state, whole)).orElse(null);
    } else if (command instanceof ShardRegion.CurrentRegions regions) {
      boolean formed = regions.regions().size() >= run.nodes();
      return formed && state.getLaunch() < run.launch() ? nextEpoch(state) : null;
    } else if (command instanceof RunFailed failed) {
      return failed;
    } else if (epoch == null) {
      return null;
    } else if (command instanceof Setback setback) {
      // Setbacks come in crowds.
      abandonEpoch(setback.getCause(), TICKS_AFTER_SETBACK);
      return null;
    } else if (command instanceof Next next) {
      return next.epoch() == state.getEpoch() ? next.event() : null;
    }
    quietTicks = 0;
    return epoch.receive(command, state);
  }

  private @Nullable Message onTick(ClockState state) {
    if (state.getLaunch() < run.launch()) {
      // Shards go only to the regions that have registered, and every node should get some.
      ClusterSharding.get(node.system())
          .shardRegion(ComponentEntity.TYPE.name())
          .tell(ShardRegion.getCurrentRegionsInstance(), Adapter.toClassic(context.getSelf()));
      return null;
    }
    List<String> members = node.members().stream().map(Endpoint::toString).toList();
    if (!members.equals(state.getMembersList())) {
      if (!members.containsAll(state.getMembersList())) {
        abandonEpoch("a node was lost", 0);
      }
      return membersSeen(members);
    }
    if (epoch == null) {
      return ticksToWait-- > 0 ? null : nextEpoch(state);
    }
    // The silence may have been slow work, so each one in a row is allowed twice as long.
    if (++quietTicks >= silenceTicks << Math.min(silences, MOST_DOUBLINGS)) {
      silences++;
      abandonEpoch(
          "no node was heard from for " + TICK.multipliedBy(quietTicks).toSeconds() + " s", 0);
    } else if (quietTicks % TICKS_PER_ROLL_CALL == 0) {
      epoch.requestRecovery();
    }
    return null;
  }

  private MembersSeen membersSeen(List<String> members) {
    return MembersSeen.newBuilder()
        .setLaunch(run.launch())
        .setUnixMs(System.currentTimeMillis())
        .addAllOldestFirst(members)
        .build();
  }

  private EpochBegun nextEpoch(ClockState state) {
    return EpochBegun.newBuilder()
        .setEpoch(state.getEpoch() + 1)
        .setLaunch(run.launch())
        .setReason(reason)
        .build();
  }

  private void after(Message event, ClockState state) {
    if (event instanceof EpochBegun begun) {
      LOG.info("Epoch {}, from checkpoint {}: {}", begun.getEpoch(), state.getCheckpoint(), reason);
      quietTicks = 0;
      // The members are journalled before anything that refers to them.
      context.getSelf().tell(Tick.INSTANCE);
      epoch = new EpochCoordinator(run, node.system(), context.getSelf(), state);
      epoch.requestRecovery();
    } else if (epoch != null) {
      if (event instanceof CheckpointCompleted) {
        silences = 0;
      }
      Message next = epoch.after(event, state);
      if (next != null) {
        context.getSelf().tell(new Next(state.getEpoch(), next));
      }
    }
  }

  @Override
  public EventHandler<ClockState, Message> eventHandler() {
    return (state, event) -> {
      ClockState.Builder next = state.toBuilder();
      if (event instanceof EpochBegun begun) {
        if (begun.getLaunch() != state.getLaunch()) {
          next.clearMembers();
        }
        next.setEpoch(begun.getEpoch()).setLaunch(begun.getLaunch()).setOver(false);
      } else if (event instanceof MembersSeen seen) {
        next.clearMembers().addAllMembers(seen.getOldestFirstList());
      } else if (event instanceof CheckpointCalled called) {
        next.setCutMs(called.getCutMs());
      } else if (event instanceof CheckpointCompleted completed) {
        next.setCheckpoint(completed.getNumber()).clearCutMs().setOver(completed.getLast());
      } else if (event instanceof RunFailed) {
        next.setOver(true);
      }
      return next.build();
    };
  }

  @Override
  public RetentionCriteria retentionCriteria() {
    return RetentionCriteria.snapshotEvery(100, 1);
  }
}
