package org.intergrid.cluster.farm;

import akka.actor.typed.Props;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.intergrid.cluster.node.Child;
import org.intergrid.cluster.node.ClusterFile;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeLog;
import org.intergrid.cluster.node.NodeSettings;
import org.intergrid.cluster.node.Stopwatch;
import org.intergrid.cluster.wire.FarmResult;
import org.intergrid.cluster.wire.FarmSetup;
import org.intergrid.cluster.wire.FarmStatus;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;

/** Runs tasks on worker nodes. This JVM is the cluster's oldest member, and does none itself. */
public final class Farm {
  private static final int REPLACEMENTS_PER_NODE = 4;
  private static final Duration WAIT_FOR_WORKERS = Duration.ofMinutes(15);
  private static final Duration WAIT_TO_JOIN = Duration.ofMinutes(3);

  /** Takes each task's outcome once, on the thread that runs the farm, in any order. */
  public interface Results {
    void done(int index, byte[] result);

    void failed(int index, String cause);
  }

  private final ClusterOptions cluster;
  private final Node node;
  private final WorkerProcesses workers;
  private final Path out;
  private final Stopwatch sinceWorkers = new Stopwatch();
  private List<Endpoint> listed = List.of();
  private int replacementsSinceResult;

  private Farm(ClusterOptions cluster, Node node, WorkerProcesses workers, Path out) {
    this.cluster = cluster;
    this.node = node;
    this.workers = workers;
    this.out = out;
  }

  static Config config() {
    return ConfigFactory.parseResources(Farm.class, "farm.conf");
  }

  /**
   * Returns when every task is done or has failed. Other hosts may {@link #join} at any time.
   *
   * @param out gets {@code cluster.json} and {@code logs/}
   */
  public static void run(
      ClusterOptions cluster,
      Class<? extends Worker> worker,
      byte[] setup,
      List<byte[]> tasks,
      Path out,
      Results results) {
    NodeSettings own = cluster.settings();
    if (cluster.remoteNodes() > 0 && own.bind().port() == 0) {
      throw new BadInput(
          "--remote-nodes: other hosts need a port to join at; give --bind HOST:PORT");
    }
    if (tasks.isEmpty()) {
      return;
    }
    ClusterFile.remove(out);
    NodeLog.writeTo(out.resolve("logs").resolve("launcher.log"));
    FarmSetup order =
        FarmSetup.newBuilder()
            .setWorkerClass(worker.getName())
            .setSetup(UnsafeByteOperations.unsafeWrap(setup))
            .build();
    Queue<Message> outcomes = new ConcurrentLinkedQueue<>();
    Node node = new Node(own, config());
    NodeSettings first = new NodeSettings(own.bind().nth(1), own.certs(), null);
    try (WorkerProcesses workers =
        new WorkerProcesses(cluster, first, node.endpoint(), out.resolve("logs"))) {
      node.join(List.of(node.endpoint()));
      node.system()
          .systemActorOf(
              TaskCoordinator.create(order, tasks, outcomes), TaskCoordinator.NAME, Props.empty());
      workers.start(cluster.nodes());
      new Farm(cluster, node, workers, out).collect(outcomes, tasks.size(), results);
    } finally {
      // Workers on other hosts end when they see that this node has gone.
      node.abandon();
    }
  }

  private void collect(Queue<Message> outcomes, int tasks, Results results) {
    for (int left = tasks; left > 0; ) {
      listMembers();
      Message outcome = outcomes.poll();
      if (outcome instanceof FarmResult result) {
        left--;
        replacementsSinceResult = 0;
        if (result.hasFailure()) {
          results.failed(result.getIndex(), result.getFailure());
        } else {
          results.done(result.getIndex(), result.getBody().toByteArray());
        }
      } else if (outcome instanceof FarmStatus status) {
        throw new CouldNotFinish("a node could not get ready: " + status.getFailure());
      } else {
        replaceDeadWorkers();
        Stopwatch.pause();
      }
    }
  }

  private void listMembers() {
    List<Endpoint> members = node.members();
    if (members.size() > 1) {
      sinceWorkers.reset();
    }
    if (!members.equals(listed)
        && workers.alive().stream().allMatch(child -> members.contains(child.endpoint()))) {
      listed = members;
      ClusterFile.write(out, workers.alive(), members);
    }
  }

  private void replaceDeadWorkers() {
    if (workers.isStopping()) {
      throw new CouldNotFinish("interrupted");
    }
    int missing = cluster.nodes() - workers.alive().size();
    replacementsSinceResult += missing;
    if (replacementsSinceResult > REPLACEMENTS_PER_NODE * cluster.nodes()) {
      throw new CouldNotFinish("the nodes keep dying; see " + out.resolve("logs"));
    }
    if (missing > 0) {
      workers.all().stream()
          .filter(child -> !child.isAlive())
          .forEach(child -> node.expel(child.endpoint()));
      workers.start(missing);
    }
    if (sinceWorkers.exceeds(WAIT_FOR_WORKERS)) {
      throw new CouldNotFinish("no node has come to work at " + node.endpoint());
    }
  }

  /** Lends this host's cores to the farm whose launcher listens at an address, until it ends. */
  public static void join(Endpoint launcher, ClusterOptions cluster, Path logs) {
    try (WorkerProcesses workers =
        new WorkerProcesses(cluster, cluster.settings(), launcher, logs)) {
      workers.start(cluster.nodes());
      Stopwatch waited = new Stopwatch();
      while (!workers.alive().isEmpty()) {
        if (waited.exceeds(WAIT_TO_JOIN) && workers.all().stream().noneMatch(Child::hasJoined)) {
          throw new CouldNotFinish(
              "could not join a sweep at %s; check the addresses, the firewall and the certificates (see %s)"
                  .formatted(launcher, logs));
        }
        Stopwatch.pause();
      }
      workers.all().forEach(Child::throwIfFailed);
    }
  }
}
