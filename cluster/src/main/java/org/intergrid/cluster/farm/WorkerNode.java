package org.intergrid.cluster.farm;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Props;
import akka.cluster.Cluster;
import com.typesafe.config.Config;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeProgram;

/**
 * What each worker JVM of a farm runs: one {@link WorkerActor}, for as long as the launcher lasts.
 */
public final class WorkerNode implements NodeProgram {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

  static List<String> arguments(Endpoint launcher, int threads, Path scratch) {
    return List.of(launcher.toString(), Integer.toString(threads), scratch.toString());
  }

  @Override
  public Config config() {
    return Farm.config();
  }

  @Override
  public void start(Node node, int index, List<String> arguments) {
    Endpoint launcher = Endpoint.parse(arguments.get(0));
    int threads = Integer.parseInt(arguments.get(1));
    Path scratch = Path.of(arguments.get(2));
    Cluster.get(node.system()).registerOnMemberUp(() -> work(node, launcher, threads, scratch));
  }

  private static void work(Node node, Endpoint launcher, int threads, Path scratch) {
    ActorSystem<Void> system = node.system();
    ActorRef<TaskCoordinator.Command> coordinator =
        ActorRefResolver.get(system)
            .resolveActorRef(Node.addressOf(launcher) + "/system/" + TaskCoordinator.NAME);
    system.systemActorOf(
        WorkerActor.create(coordinator, threads, scratch), "worker", Props.empty());
    system
        .scheduler()
        .scheduleWithFixedDelay(
            Duration.ZERO,
            CHECK_INTERVAL,
            () -> leaveIfGone(launcher, node),
            system.executionContext());
  }

  /**
   * A launcher that has finished marks itself down. The split-brain resolver sees no failure in
   * that, and would leave the workers running, so each ends itself.
   */
  private static void leaveIfGone(Endpoint launcher, Node node) {
    List<Endpoint> members = node.members();
    if (members.contains(node.endpoint()) && !members.contains(launcher)) {
      node.expel(node.endpoint());
    }
  }
}
