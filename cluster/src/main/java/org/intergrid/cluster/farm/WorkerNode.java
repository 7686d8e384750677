package org.intergrid.cluster.farm;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.Cluster;
import com.google.protobuf.ByteString;
import com.typesafe.config.Config;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeProgram;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.cluster.wire.FarmResult;
import org.intergrid.cluster.wire.FarmSetup;
import org.intergrid.cluster.wire.FarmStatus;
import org.intergrid.cluster.wire.FarmTask;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A node that does a farm's tasks. */
public final class WorkerNode implements NodeProgram {
  private static final Duration STATUS_INTERVAL = Duration.ofSeconds(1);

  private enum Tick {
    INSTANCE
  }

  private record Prepared(Worker worker) {}

  private record Unprepared(String cause) {}

  static List<String> arguments(Endpoint coordinator, int threads, Path scratch) {
    return List.of(coordinator.toString(), Integer.toString(threads), scratch.toString());
  }

  @Override
  public Config config() {
    return Farm.config();
  }

  @Override
  public void start(Node node, int index, List<String> arguments) {
    Endpoint coordinator = Endpoint.parse(arguments.get(0));
    Behavior<Object> behavior =
        Behaviors.setup(
            context -> {
              Hand worker =
                  new Hand(ActorRefResolver.get(node.system()), context.getSelf(), arguments);
              return Behaviors.withTimers(
                  timers -> {
                    timers.startTimerWithFixedDelay(Tick.INSTANCE, Duration.ZERO, STATUS_INTERVAL);
                    return Behaviors.receiveMessage(
                        message -> {
                          if (message instanceof Tick) {
                            leaveIfGone(coordinator, node);
                          }
                          worker.receive(message);
                          return Behaviors.same();
                        });
                  });
            });
    Cluster.get(node.system())
        .registerOnMemberUp(() -> node.system().systemActorOf(behavior, "worker", Props.empty()));
  }

  /** The foreman says that it is leaving, so the resolver sees no failure, and ends nobody. */
  private static void leaveIfGone(Endpoint coordinator, Node node) {
    List<Endpoint> members = node.members();
    if (members.contains(node.endpoint()) && !members.contains(coordinator)) {
      node.expel(node.endpoint());
    }
  }

  private static String causeOf(Throwable failure) {
    LoggerFactory.getLogger(WorkerNode.class).error("The worker failed", failure);
    boolean explained = failure instanceof BadInput || failure instanceof CouldNotFinish;
    return explained ? String.valueOf(failure.getMessage()) : failure.toString();
  }

  /** The actor's state. Work is done on threads of its own, which answer by message. */
  private static final class Hand {
    private final ActorRef<Object> self;
    private final ActorRef<Object> coordinator;
    private final int threads;
    private final Path scratch;
    private final ExecutorService pool;
    private final Chunks chunks = new Chunks();
    private final Set<Integer> running = new TreeSet<>();
    private final FarmStatus.Builder status = FarmStatus.newBuilder();
    private @Nullable Worker worker;

    Hand(ActorRefResolver resolver, ActorRef<Object> self, List<String> arguments) {
      this.self = self;
      coordinator =
          resolver.resolveActorRef(
              Node.addressOf(Endpoint.parse(arguments.get(0))) + "/system/" + TaskCoordinator.NAME);
      threads = Integer.parseInt(arguments.get(1));
      scratch = Path.of(arguments.get(2));
      pool = Executors.newFixedThreadPool(threads);
      status.setWorker(resolver.toSerializationFormat(self));
    }

    void receive(Object message) {
      if (message instanceof Chunk chunk) {
        chunks.add(chunk).ifPresent(this::receive);
        return;
      } else if (message instanceof FarmSetup setup && !status.getHasSetup()) {
        status.setHasSetup(true);
        pool.execute(() -> self.tell(prepare(setup)));
      } else if (message instanceof Prepared prepared) {
        worker = prepared.worker();
        status.setThreads(threads);
      } else if (message instanceof Unprepared unprepared) {
        status.setFailure(unprepared.cause());
      } else if (message instanceof FarmTask task && running.add(task.getIndex())) {
        Worker ready = Objects.requireNonNull(worker);
        pool.execute(() -> self.tell(work(ready, task)));
      } else if (message instanceof FarmResult result) {
        running.remove(result.getIndex());
        Chunks.send(result, coordinator::tell);
      }
      coordinator.tell(status.clearRunning().addAllRunning(running).build());
    }

    private Object prepare(FarmSetup setup) {
      try {
        Worker made = NodeProgram.instantiate(setup.getWorkerClass(), Worker.class);
        made.prepare(setup.getSetup().toByteArray(), Files.createTempDirectory(scratch, "worker-"));
        return new Prepared(made);
      } catch (Throwable failure) {
        return new Unprepared(causeOf(failure));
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
  }
}
