package org.intergrid.cluster.stepped;

import akka.actor.typed.Behavior;
import akka.actor.typed.SupervisorStrategy;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.TimerScheduler;
import akka.cluster.sharding.ShardRegion;
import akka.persistence.typed.PersistenceId;
import akka.persistence.typed.RecoveryCompleted;
import akka.persistence.typed.javadsl.CommandHandler;
import akka.persistence.typed.javadsl.CommandHandlerBuilder;
import akka.persistence.typed.javadsl.Effect;
import akka.persistence.typed.javadsl.EventHandler;
import akka.persistence.typed.javadsl.EventSourcedBehavior;
import akka.persistence.typed.javadsl.RetentionCriteria;
import akka.persistence.typed.javadsl.SignalHandler;
import com.google.protobuf.Message;
import com.typesafe.config.Config;
import java.time.Duration;
import java.util.List;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.node.FailureText;
import org.intergrid.cluster.node.RemoteCommand;
import org.intergrid.cluster.node.RemoteProtocol;
import org.intergrid.cluster.wire.CheckpointCalled;
import org.intergrid.cluster.wire.CheckpointCompleted;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.ClockState;
import org.intergrid.cluster.wire.EpochBegun;
import org.intergrid.cluster.wire.FailureReport;
import org.intergrid.cluster.wire.MembersSeen;
import org.intergrid.cluster.wire.NodeSaved;
import org.intergrid.cluster.wire.Recovered;
import org.intergrid.cluster.wire.RunFailed;
import org.intergrid.cluster.wire.Setback;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.protocol.BadInput;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The clock of a run: the cluster singleton that advances virtual time. It journals epochs and
 * checkpoints, and an {@link EpochCoordinator} leads each epoch for it. A new epoch begins from the
 * last complete checkpoint when this actor starts, when a member is lost, when an entity stops, and
 * after a long silence.
 *
 * <p>That covers lost messages too, so Akka's reliable delivery is not used. It would add
 * confirmations to every step, and a dead node's working copies would still need the new epoch.
 */
final class StepCoordinator
    extends EventSourcedBehavior<StepCoordinator.Command, Message, ClockState> {
  sealed interface Command {}

  /** A command from any node. */
  sealed interface Remote extends Command, RemoteCommand {}

  /** A stepper's word on its work in an epoch. One from another epoch is dropped. */
  sealed interface StepperReport extends Remote {}

  /** Notes which stepper has a component's working copy. */
  record RegisterCopy(Recovered body) implements StepperReport {}

  /** Notes that a node has taken its step, and when it next has something to do. */
  record CompleteStep(StepReport body) implements StepperReport {}

  /** Notes that all of a node's batches for a checkpoint are in the journal. */
  record CompleteSave(NodeSaved body) implements StepperReport {}

  /** Adds a piece of a report that is too large for one frame. */
  record AddReportChunk(Chunk body) implements Remote {}

  /** Gives up the epoch, because an entity has stopped. */
  record AbandonEpoch(Setback body) implements Remote {}

  /** Ends the run, because trying again would only fail again. */
  record FailRun(FailureReport body) implements Remote {
    /** Logs the stack trace on the node where it was thrown. */
    static FailRun of(String source, Throwable thrown) {
      LOG.error("{} failed", source, thrown);
      String cause = FailureText.of(source + " failed: ", thrown);
      RunFailed.Builder event =
          RunFailed.newBuilder().setCause(cause).setBadInput(thrown instanceof BadInput);
      return new FailRun(FailureReport.newBuilder().setEvent(event).build());
    }
  }

  /** From the timer: looks at the members, and at how long the nodes have been silent. */
  enum CheckCluster implements Command {
    INSTANCE
  }

  /** From sharding: begins the first epoch, if this many regions are enough. */
  record BeginIfFormed(int regions) implements Command {}

  /** From this actor: journals an event that follows from the one before. */
  record PersistNext(long epoch, Message event) implements Command {}

  static final RemoteProtocol<Remote> REMOTE =
      new RemoteProtocol<Remote>()
          .with(StepReport.class, CompleteStep::new)
          .with(Recovered.class, RegisterCopy::new)
          .with(NodeSaved.class, CompleteSave::new)
          .with(Chunk.class, AddReportChunk::new)
          .with(Setback.class, AbandonEpoch::new)
          .with(FailureReport.class, FailRun::new);

  /** Nodes find the singleton by this name, so it is the same in every build of a version. */
  static final String NAME = "clock";

  private static final Logger LOG = LoggerFactory.getLogger(StepCoordinator.class);
  private static final Duration TICK = Duration.ofMillis(200);
  private static final int TICKS_PER_RECOVERY_REQUEST = 5;
  private static final int TICKS_AFTER_SETBACK = 10;
  private static final int MAX_SILENCE_DOUBLINGS = 4;

  /** BetweenEpochs → InEpoch once {@code EpochBegun} is journalled, and back on any failure. */
  private sealed interface CoordinatorPhase {}

  private record BetweenEpochs(String reason, int ticksLeft) implements CoordinatorPhase {}

  private record InEpoch(EpochCoordinator epoch) implements CoordinatorPhase {}

  private final RunContext run;
  private final ClusterView cluster;
  private final ActorContext<Command> context;
  private final TimerScheduler<Command> timers;
  private final long silenceTicks;
  private final Chunks chunks = new Chunks();
  private CoordinatorPhase phase;
  private long quietTicks;
  private int silencesInARow;

  static Behavior<Command> create(RunContext run, ClusterView cluster) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(timers -> new StepCoordinator(run, cluster, context, timers)));
  }

  private StepCoordinator(
      RunContext run,
      ClusterView cluster,
      ActorContext<Command> context,
      TimerScheduler<Command> timers) {
    super(
        PersistenceId.ofUniqueId(run.keys().coordinator()),
        SupervisorStrategy.restartWithBackoff(Duration.ofSeconds(1), Duration.ofSeconds(3), 0.1));
    this.run = run;
    this.cluster = cluster;
    this.context = context;
    this.timers = timers;
    Config config = context.getSystem().settings().config();
    silenceTicks = config.getDuration("intergrid.stepped.silence").dividedBy(TICK);
    phase = justStarted();
  }

  private BetweenEpochs justStarted() {
    return new BetweenEpochs("the clock started on " + cluster.self(), 0);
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
              phase = justStarted();
              timers.startTimerWithFixedDelay(CheckCluster.INSTANCE, Duration.ZERO, TICK);
            })
        .build();
  }

  /** A launch waits for its nodes, then runs, and is over when it ends or a later one begins. */
  @Override
  public CommandHandler<Command, Message, ClockState> commandHandler() {
    CommandHandlerBuilder<Command, Message, ClockState> builder = newCommandHandlerBuilder();
    builder.forState(this::isOver).onAnyCommand(() -> Effect().none());
    builder
        .forState(state -> state.getLaunch() < run.launch())
        .onCommand(CheckCluster.class, this::requestRegions)
        .onCommand(BeginIfFormed.class, this::onBeginIfFormed);
    builder
        .forAnyState()
        .onCommand(StepperReport.class, this::onReport)
        .onCommand(CheckCluster.class, (state, check) -> onCheckCluster(state))
        .onCommand(AddReportChunk.class, this::onChunk)
        .onCommand(PersistNext.class, this::onPersistNext)
        .onCommand(AbandonEpoch.class, this::onAbandonEpoch)
        .onCommand(FailRun.class, fail -> persist(fail.body().getEvent()))
        .onCommand(BeginIfFormed.class, () -> Effect().none());
    return builder.build();
  }

  private boolean isOver(ClockState state) {
    return state.getLaunch() > run.launch()
        || (state.getLaunch() == run.launch() && state.getOver());
  }

  /** Shards go only to the regions that have registered, and every node should get some. */
  private Effect<Message, ClockState> requestRegions() {
    cluster.requestRegions(
        context.messageAdapter(
            ShardRegion.CurrentRegions.class, reply -> new BeginIfFormed(reply.regions().size())));
    return Effect().none();
  }

  private Effect<Message, ClockState> onBeginIfFormed(ClockState state, BeginIfFormed command) {
    return command.regions() >= run.nodes() && phase instanceof BetweenEpochs between
        ? beginEpoch(state, between.reason())
        : Effect().none();
  }

  private Effect<Message, ClockState> onReport(ClockState state, StepperReport report) {
    if (!(phase instanceof InEpoch current)) {
      return Effect().none();
    }
    quietTicks = 0;
    Message event = current.epoch().onReport(report, state);
    return event == null ? Effect().none() : persist(event);
  }

  private Effect<Message, ClockState> onChunk(ClockState state, AddReportChunk chunk) {
    Remote whole = chunks.add(chunk.body()).map(REMOTE::commandFor).orElse(null);
    return whole instanceof StepperReport report ? onReport(state, report) : Effect().none();
  }

  private Effect<Message, ClockState> onPersistNext(ClockState state, PersistNext next) {
    return phase instanceof InEpoch && next.epoch() == state.getEpoch()
        ? persist(next.event())
        : Effect().none();
  }

  private Effect<Message, ClockState> onAbandonEpoch(AbandonEpoch abandon) {
    if (phase instanceof InEpoch) {
      // A shard's entities stop together, so the next epoch waits until all of them have.
      phase = new BetweenEpochs(abandon.body().getCause(), TICKS_AFTER_SETBACK);
    }
    return Effect().none();
  }

  private Effect<Message, ClockState> onCheckCluster(ClockState state) {
    List<String> members = cluster.members();
    if (!members.equals(state.getMembersList())) {
      if (!members.containsAll(state.getMembersList())) {
        phase = new BetweenEpochs("a node was lost", 0);
      }
      return persist(
          MembersSeen.newBuilder()
              .setLaunch(run.launch())
              .setUnixMs(System.currentTimeMillis())
              .addAllOldestFirst(members)
              .build());
    } else if (phase instanceof BetweenEpochs between) {
      if (between.ticksLeft() == 0) {
        return beginEpoch(state, between.reason());
      }
      phase = new BetweenEpochs(between.reason(), between.ticksLeft() - 1);
    } else if (phase instanceof InEpoch current) {
      checkSilence(current.epoch());
    }
    return Effect().none();
  }

  private void checkSilence(EpochCoordinator epoch) {
    // The silence may have been slow work, so each one in a row is allowed twice as long.
    if (++quietTicks >= silenceTicks << Math.min(silencesInARow, MAX_SILENCE_DOUBLINGS)) {
      silencesInARow++;
      long seconds = TICK.multipliedBy(quietTicks).toSeconds();
      phase = new BetweenEpochs("no node was heard from for " + seconds + " s", 0);
    } else if (quietTicks % TICKS_PER_RECOVERY_REQUEST == 0) {
      epoch.requestRecovery();
    }
  }

  private Effect<Message, ClockState> beginEpoch(ClockState state, String reason) {
    return persist(
        EpochBegun.newBuilder()
            .setEpoch(state.getEpoch() + 1)
            .setLaunch(run.launch())
            .setReason(reason)
            .build());
  }

  private Effect<Message, ClockState> persist(Message event) {
    return Effect().persist(event).thenRun((ClockState state) -> onPersisted(event, state));
  }

  private void onPersisted(Message event, ClockState state) {
    if (event instanceof EpochBegun begun) {
      String reason = begun.getReason();
      LOG.info("Epoch {}, from checkpoint {}: {}", begun.getEpoch(), state.getCheckpoint(), reason);
      quietTicks = 0;
      // The members must be journalled before any event that refers to them.
      context.getSelf().tell(CheckCluster.INSTANCE);
      EpochCoordinator epoch = new EpochCoordinator(run, cluster, context, state);
      phase = new InEpoch(epoch);
      epoch.requestRecovery();
    } else if (phase instanceof InEpoch current) {
      if (event instanceof CheckpointCompleted) {
        silencesInARow = 0;
      }
      Message next = current.epoch().onPersisted(event, state);
      if (next != null) {
        context.getSelf().tell(new PersistNext(state.getEpoch(), next));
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
