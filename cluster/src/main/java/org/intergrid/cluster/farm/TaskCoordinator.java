package org.intergrid.cluster.farm;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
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
import org.intergrid.cluster.node.Stopwatch;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.FarmResult;
import org.intergrid.cluster.wire.FarmSetup;
import org.intergrid.cluster.wire.FarmStatus;
import org.intergrid.cluster.wire.FarmTask;

/** The launcher's actor, which hands out tasks and takes back those of workers that are gone. */
final class TaskCoordinator {
  static final String NAME = "foreman";

  // A task that takes its node down with it must not take down all the others.
  private static final int DEATHS_PER_TASK = 3;
  private static final Duration IN_TRANSIT = Duration.ofSeconds(30);

  private record Gone(String worker) {}

  private final ActorContext<Object> context;
  private final FarmSetup setup;
  private final List<byte[]> tasks;
  private final Queue<Message> outcomes;
  private final Chunks chunks = new Chunks();
  private final Map<String, Hand> workers = new HashMap<>();
  private final TreeSet<Integer> waiting = new TreeSet<>();
  private final BitSet finished = new BitSet();
  private final int[] deaths;

  private static final class Hand {
    final ActorRef<Object> actor;
    final Stopwatch sinceSetup = new Stopwatch();
    final Map<Integer, Stopwatch> given = new HashMap<>();

    Hand(ActorRef<Object> actor) {
      this.actor = actor;
    }
  }

  private TaskCoordinator(
      ActorContext<Object> context, FarmSetup setup, List<byte[]> tasks, Queue<Message> outcomes) {
    this.context = context;
    this.setup = setup;
    this.tasks = tasks;
    this.outcomes = outcomes;
    deaths = new int[tasks.size()];
    for (int index = 0; index < tasks.size(); index++) {
      waiting.add(index);
    }
  }

  /** The queue gets one result for each task, and the status of a worker that failed to prepare. */
  static Behavior<Object> create(FarmSetup setup, List<byte[]> tasks, Queue<Message> outcomes) {
    return Behaviors.setup(
        context -> {
          TaskCoordinator coordinator = new TaskCoordinator(context, setup, tasks, outcomes);
          return Behaviors.receiveMessage(
              message -> {
                coordinator.receive(message);
                return Behaviors.same();
              });
        });
  }

  private void receive(Object message) {
    if (message instanceof Chunk chunk) {
      chunks.add(chunk).ifPresent(this::receive);
    } else if (message instanceof FarmStatus status) {
      onStatus(status, workers.computeIfAbsent(status.getWorker(), this::register));
    } else if (message instanceof FarmResult result) {
      finish(result);
    } else if (message instanceof Gone gone && workers.containsKey(gone.worker())) {
      workers.remove(gone.worker()).given.keySet().forEach(this::takeBack);
    }
  }

  private Hand register(String path) {
    Hand worker = new Hand(ActorRefResolver.get(context.getSystem()).resolveActorRef(path));
    context.watchWith(worker.actor, new Gone(path));
    Chunks.send(setup, worker.actor::tell);
    return worker;
  }

  private void onStatus(FarmStatus status, Hand worker) {
    if (!status.getFailure().isEmpty()) {
      outcomes.add(status);
    } else if (!status.getHasSetup() && worker.sinceSetup.exceeds(IN_TRANSIT)) {
      worker.sinceSetup.reset();
      Chunks.send(setup, worker.actor::tell);
    }
    for (Map.Entry<Integer, Stopwatch> task : Map.copyOf(worker.given).entrySet()) {
      // The task was lost on the way there, or its result on the way back.
      if (!status.getRunningList().contains(task.getKey()) && task.getValue().exceeds(IN_TRANSIT)) {
        worker.given.remove(task.getKey());
        waiting.add(task.getKey());
      }
    }
    while (worker.given.size() < status.getThreads() && !waiting.isEmpty()) {
      int index = waiting.first();
      waiting.remove(index);
      worker.given.put(index, new Stopwatch());
      FarmTask.Builder task =
          FarmTask.newBuilder()
              .setIndex(index)
              .setBody(UnsafeByteOperations.unsafeWrap(tasks.get(index)));
      Chunks.send(task.build(), worker.actor::tell);
    }
  }

  private void takeBack(int index) {
    if (++deaths[index] < DEATHS_PER_TASK) {
      waiting.add(index);
    } else {
      String cause = DEATHS_PER_TASK + " nodes died while running it; it may need more memory";
      finish(FarmResult.newBuilder().setIndex(index).setFailure(cause).build());
    }
  }

  private void finish(FarmResult result) {
    int index = result.getIndex();
    waiting.remove(index);
    workers.values().forEach(worker -> worker.given.remove(index));
    if (!finished.get(index)) {
      finished.set(index);
      outcomes.add(result);
    }
  }
}
