package org.intergrid.cluster.farm;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.AbstractBehavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.Receive;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeSet;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.node.RemoteCommand;
import org.intergrid.cluster.node.RemoteProtocol;
import org.intergrid.cluster.node.Stopwatch;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.FarmResult;
import org.intergrid.cluster.wire.FarmSetup;
import org.intergrid.cluster.wire.FarmStatus;
import org.intergrid.cluster.wire.FarmTask;

/**
 * The launcher's actor. It gives each {@link WorkerActor} as many tasks as it has threads, and
 * takes back those of a worker that is gone.
 *
 * <p>Akka's work pulling would not do. It cannot send a message in chunks, and a result may be
 * larger than a frame. It also gives a dead worker's tasks to others without limit, so a task that
 * exhausts memory would kill every node in turn.
 */
final class TaskCoordinator extends AbstractBehavior<TaskCoordinator.Command> {
  sealed interface Command {}

  /** A command from a worker. */
  sealed interface Remote extends Command, RemoteCommand {}

  /** Registers a worker or notes its state, and gives it tasks if it has threads free. */
  record UpdateWorker(FarmStatus body) implements Remote {}

  /** Takes a task's result, unless another worker's came first. */
  record AcceptResult(FarmResult body) implements Remote {}

  /** Adds a piece of a result that is too large for one frame. */
  record AddResultChunk(Chunk body) implements Remote {}

  /** From death watch: takes back the tasks of the worker with this path. */
  record RemoveWorker(String path) implements Command {}

  /** Workers find it by this name, so it is the same in every build of a version. */
  static final String NAME = "foreman";

  static final RemoteProtocol<Remote> REMOTE =
      new RemoteProtocol<Remote>()
          .with(FarmStatus.class, UpdateWorker::new)
          .with(FarmResult.class, AcceptResult::new)
          .with(Chunk.class, AddResultChunk::new);

  // A task that takes its node down with it must not take down all the others.
  private static final int DEATHS_PER_TASK = 3;

  /** A message that has had no effect after this long is taken to be lost. */
  private static final Duration DELIVERY_TIMEOUT = Duration.ofSeconds(30);

  /** The tasks that a worker has been given are keyed by index, each with the time since then. */
  private record KnownWorker(
      ActorRef<WorkerActor.Command> actor, Stopwatch sinceSetup, Map<Integer, Stopwatch> given) {}

  private final FarmSetup setup;
  private final List<byte[]> tasks;
  private final Queue<Message> outcomes;
  private final Chunks chunks = new Chunks();
  private final Map<String, KnownWorker> workers = new HashMap<>();
  private final TreeSet<Integer> waiting = new TreeSet<>();
  private final BitSet finished = new BitSet();
  private final int[] deaths;

  /** The queue gets one result for each task, and the status of a worker that failed to prepare. */
  static Behavior<Command> create(FarmSetup setup, List<byte[]> tasks, Queue<Message> outcomes) {
    return Behaviors.setup(context -> new TaskCoordinator(context, setup, tasks, outcomes));
  }

  private TaskCoordinator(
      ActorContext<Command> context, FarmSetup setup, List<byte[]> tasks, Queue<Message> outcomes) {
    super(context);
    this.setup = setup;
    this.tasks = tasks;
    this.outcomes = outcomes;
    deaths = new int[tasks.size()];
    for (int index = 0; index < tasks.size(); index++) {
      waiting.add(index);
    }
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(UpdateWorker.class, update -> onStatus(update.body()))
        .onMessage(AcceptResult.class, accept -> onResult(accept.body()))
        .onMessage(AddResultChunk.class, this::onChunk)
        .onMessage(RemoveWorker.class, this::onRemoveWorker)
        .build();
  }

  private Behavior<Command> onStatus(FarmStatus status) {
    KnownWorker worker = workers.computeIfAbsent(status.getWorker(), this::register);
    if (!status.getFailure().isEmpty()) {
      outcomes.add(status);
    } else if (!status.getHasSetup() && worker.sinceSetup.exceeds(DELIVERY_TIMEOUT)) {
      sendSetup(worker);
    }
    for (Map.Entry<Integer, Stopwatch> task : Map.copyOf(worker.given).entrySet()) {
      // The task was lost on the way there, or its result on the way back.
      if (!status.getRunningList().contains(task.getKey())
          && task.getValue().exceeds(DELIVERY_TIMEOUT)) {
        worker.given.remove(task.getKey());
        waiting.add(task.getKey());
      }
    }
    while (worker.given.size() < status.getThreads()
        && !waiting.isEmpty()
        && mayJoin(waiting.first(), worker)) {
      int index = waiting.first();
      waiting.remove(index);
      worker.given.put(index, new Stopwatch());
      FarmTask.Builder task =
          FarmTask.newBuilder()
              .setIndex(index)
              .setBody(UnsafeByteOperations.unsafeWrap(tasks.get(index)));
      WorkerActor.REMOTE.send(new WorkerActor.RunTask(task.build()), worker.actor);
    }
    return this;
  }

  /** A task has a worker to itself for its last try, so that no other task can be to blame. */
  private boolean mayJoin(int index, KnownWorker worker) {
    return worker.given.isEmpty()
        || (!isOnLastTry(index) && worker.given.keySet().stream().noneMatch(this::isOnLastTry));
  }

  private boolean isOnLastTry(int index) {
    return deaths[index] == DEATHS_PER_TASK - 1;
  }

  private KnownWorker register(String path) {
    ActorRef<WorkerActor.Command> actor =
        ActorRefResolver.get(getContext().getSystem()).resolveActorRef(path);
    getContext().watchWith(actor, new RemoveWorker(path));
    KnownWorker worker = new KnownWorker(actor, new Stopwatch(), new HashMap<>());
    sendSetup(worker);
    return worker;
  }

  private void sendSetup(KnownWorker worker) {
    worker.sinceSetup.reset();
    WorkerActor.REMOTE.send(new WorkerActor.PrepareWorker(setup), worker.actor);
  }

  private Behavior<Command> onResult(FarmResult result) {
    int index = result.getIndex();
    waiting.remove(index);
    workers.values().forEach(worker -> worker.given.remove(index));
    if (!finished.get(index)) {
      finished.set(index);
      outcomes.add(result);
    }
    return this;
  }

  private Behavior<Command> onChunk(AddResultChunk chunk) {
    Message whole = chunks.add(chunk.body()).orElse(null);
    return whole instanceof FarmResult result ? onResult(result) : this;
  }

  private Behavior<Command> onRemoveWorker(RemoveWorker remove) {
    KnownWorker gone = workers.remove(remove.path());
    if (gone != null) {
      gone.given.keySet().forEach(this::takeBack);
    }
    return this;
  }

  private void takeBack(int index) {
    if (++deaths[index] < DEATHS_PER_TASK) {
      waiting.add(index);
    } else {
      String cause = DEATHS_PER_TASK + " nodes died while running it; it may need more memory";
      onResult(FarmResult.newBuilder().setIndex(index).setFailure(cause).build());
    }
  }
}
