package org.intergrid.cluster.farm;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.PostStop;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import com.google.protobuf.ByteString;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.node.FailureText;
import org.intergrid.cluster.node.NodeProgram;
import org.intergrid.cluster.node.RemoteCommand;
import org.intergrid.cluster.node.RemoteProtocol;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.FarmResult;
import org.intergrid.cluster.wire.FarmSetup;
import org.intergrid.cluster.wire.FarmStatus;
import org.intergrid.cluster.wire.FarmTask;
import org.slf4j.LoggerFactory;

/**
 * The actor on each node of a farm. It runs a {@link Worker} on threads of its own, which answer by
 * message. It sends its status to the {@link TaskCoordinator} every second and after each change,
 * so the coordinator can make up for any lost message.
 */
final class WorkerActor {
  sealed interface Command {}

  /** A command from the coordinator. */
  sealed interface Remote extends Command, RemoteCommand {}

  /** Makes and prepares this node's worker. A repeat is ignored. */
  record PrepareWorker(FarmSetup body) implements Remote {}

  /** Starts a task, unless it is running here already. */
  record RunTask(FarmTask body) implements Remote {}

  /** Adds a piece of a set-up or a task that is too large for one frame. */
  record AddTaskChunk(Chunk body) implements Remote {}

  /** From the timer: sends the status. */
  enum SendHeartbeat implements Command {
    INSTANCE
  }

  /** From a thread: takes the outcome of preparing the worker. */
  record FinishPreparing(WorkerPhase outcome) implements Command {}

  /** From a thread: passes a task's result on to the coordinator. */
  record ForwardResult(FarmResult result) implements Command {}

  static final RemoteProtocol<Remote> REMOTE =
      new RemoteProtocol<Remote>()
          .with(FarmSetup.class, PrepareWorker::new)
          .with(FarmTask.class, RunTask::new)
          .with(Chunk.class, AddTaskChunk::new);

  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(1);

  /** AwaitingSetup → Preparing → Working or Unusable. */
  private sealed interface WorkerPhase {}

  private record AwaitingSetup() implements WorkerPhase {}

  private record Preparing() implements WorkerPhase {}

  private record Working(Worker worker) implements WorkerPhase {}

  private record Unusable(String cause) implements WorkerPhase {}

  private final ActorRef<Command> self;
  private final String path;
  private final ActorRef<TaskCoordinator.Command> coordinator;
  private final int threads;
  private final Path scratch;
  private final ExecutorService pool;
  private final Chunks chunks = new Chunks();
  private final Set<Integer> running = new TreeSet<>();
  private WorkerPhase phase = new AwaitingSetup();

  static Behavior<Command> create(
      ActorRef<TaskCoordinator.Command> coordinator, int threads, Path scratch) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  timers.startTimerWithFixedDelay(
                      SendHeartbeat.INSTANCE, Duration.ZERO, HEARTBEAT_INTERVAL);
                  WorkerActor actor = new WorkerActor(context, coordinator, threads, scratch);
                  return Behaviors.receive(Command.class)
                      .onAnyMessage(actor::onCommand)
                      .onSignal(PostStop.class, stop -> actor.onStop())
                      .build();
                }));
  }

  private WorkerActor(
      ActorContext<Command> context,
      ActorRef<TaskCoordinator.Command> coordinator,
      int threads,
      Path scratch) {
    self = context.getSelf();
    path = ActorRefResolver.get(context.getSystem()).toSerializationFormat(self);
    this.coordinator = coordinator;
    this.threads = threads;
    this.scratch = scratch;
    pool = Executors.newFixedThreadPool(threads);
  }

  private Behavior<Command> onCommand(Command command) {
    if (command instanceof AddTaskChunk chunk) {
      chunks.add(chunk.body()).map(REMOTE::commandFor).ifPresent(this::onCommand);
      return Behaviors.same();
    } else if (command instanceof PrepareWorker prepare && phase instanceof AwaitingSetup) {
      phase = new Preparing();
      pool.execute(() -> self.tell(new FinishPreparing(prepare(prepare.body()))));
    } else if (command instanceof FinishPreparing finish) {
      phase = finish.outcome();
    } else if (command instanceof RunTask run && phase instanceof Working working) {
      if (running.add(run.body().getIndex())) {
        pool.execute(() -> self.tell(new ForwardResult(work(working.worker(), run.body()))));
      }
    } else if (command instanceof ForwardResult forward) {
      running.remove(forward.result().getIndex());
      TaskCoordinator.REMOTE.send(new TaskCoordinator.AcceptResult(forward.result()), coordinator);
    }
    coordinator.tell(new TaskCoordinator.UpdateWorker(status()));
    return Behaviors.same();
  }

  private Behavior<Command> onStop() {
    pool.shutdown();
    return Behaviors.same();
  }

  private FarmStatus status() {
    return FarmStatus.newBuilder()
        .setWorker(path)
        .setHasSetup(!(phase instanceof AwaitingSetup))
        .setThreads(phase instanceof Working ? threads : 0)
        .setFailure(phase instanceof Unusable unusable ? unusable.cause() : "")
        .addAllRunning(running)
        .build();
  }

  private WorkerPhase prepare(FarmSetup setup) {
    try {
      Worker worker = NodeProgram.instantiate(setup.getWorkerClass(), Worker.class);
      worker.prepare(setup.getSetup().toByteArray(), Files.createTempDirectory(scratch, "worker-"));
      return new Working(worker);
    } catch (Throwable failure) {
      return new Unusable(causeOf(failure));
    }
  }

  private static FarmResult work(Worker worker, FarmTask task) {
    FarmResult.Builder result = FarmResult.newBuilder().setIndex(task.getIndex());
    try {
      result.setBody(ByteString.copyFrom(worker.work(task.getBody().toByteArray())));
    } catch (Throwable failure) {
      result.setFailure(causeOf(failure));
    }
    return result.build();
  }

  private static String causeOf(Throwable failure) {
    LoggerFactory.getLogger(WorkerActor.class).error("The worker failed", failure);
    return FailureText.of("", failure);
  }
}
