package org.intergrid.cluster.stepped;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.DispatcherSelector;
import akka.cluster.sharding.typed.ShardingEnvelope;
import akka.cluster.sharding.typed.ShardingMessageExtractor;
import akka.cluster.sharding.typed.javadsl.ClusterSharding;
import akka.cluster.sharding.typed.javadsl.Entity;
import akka.cluster.typed.ClusterSingleton;
import akka.cluster.typed.SingletonActor;
import akka.persistence.Persistence;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.intergrid.cluster.node.Children;
import org.intergrid.cluster.node.LeastShards;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeProgram;
import org.intergrid.cluster.node.NodeSettings;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.engine.Model;
import org.intergrid.protocol.CouldNotFinish;

/**
 * What each node of a run does: it builds the model, and starts the node's {@link Stepper},
 * sharding for the {@link ComponentEntity}, and the {@link StepCoordinator} singleton.
 */
public final class SteppedNode implements NodeProgram {
  private static final int OWN_ARGUMENTS = 5;

  /** What each child JVM of a launch runs. The model's arguments are those for this host. */
  static Children.Plan plan(
      RunNote run, ModelSource source, List<String> model, NodeSettings settings, Path logs) {
    List<String> arguments = new ArrayList<>();
    arguments.add(run.getId());
    arguments.add(Long.toString(run.getLaunch()));
    arguments.add(Integer.toString(run.getLocalNodes() + run.getRemoteNodes()));
    arguments.add(digest(run.getAddressesList()));
    arguments.add(source.getClass().getName());
    arguments.addAll(model);
    return new Children.Plan(
        SteppedNode.class, arguments, settings, logs, Children.QUICK_START, Duration.ZERO);
  }

  private static String digest(List<?> addresses) {
    return Integer.toString(addresses.toString().hashCode());
  }

  @Override
  public Config config() {
    return ConfigFactory.parseResources(SteppedNode.class, "stepped.conf");
  }

  @Override
  public void start(Node node, int index, List<String> arguments) {
    ActorSystem<Void> system = node.system();
    // Starting persistence first lets the journal connect while the model is built.
    Persistence.get(system);
    Model model =
        NodeProgram.instantiate(arguments.get(4), ModelSource.class)
            .open(arguments.subList(OWN_ARGUMENTS, arguments.size()));
    if (!digest(model.addresses()).equals(arguments.get(3))) {
      throw new CouldNotFinish("the scenario changed while the run was starting");
    }
    int nodes = Integer.parseInt(arguments.get(2));
    ShardLayout layout = ShardLayout.of(model, nodes);
    RunContext run =
        new RunContext(
            new RunKeys(arguments.get(0)), Long.parseLong(arguments.get(1)), nodes, model, layout);
    ActorRef<Stepper.Command> stepper =
        system.systemActorOf(
            Stepper.create(run),
            "stepper",
            DispatcherSelector.fromConfig("intergrid.stepped.dispatcher"));
    // An entity needs the coordinator's proxy, and the coordinator needs sharding to have started.
    CompletableFuture<ActorRef<StepCoordinator.Command>> coordinator = new CompletableFuture<>();
    ClusterSharding.get(system)
        .init(
            Entity.of(
                    ComponentEntity.TYPE,
                    entity ->
                        ComponentEntity.create(
                            run,
                            Integer.parseInt(entity.getEntityId()),
                            stepper,
                            coordinator.join()))
                .withAllocationStrategy(
                    new PairedAllocation(layout.shardCount(), LeastShards.startedIn(system)))
                .withMessageExtractor(new ShardByLayout(layout)));
    coordinator.complete(
        ClusterSingleton.get(system)
            .init(
                SingletonActor.of(
                    StepCoordinator.create(run, new ShardedClusterView(node)),
                    StepCoordinator.NAME)));
  }

  /** An entity's id is its component's rank. */
  private static final class ShardByLayout
      extends ShardingMessageExtractor<
          ShardingEnvelope<ComponentEntity.Command>, ComponentEntity.Command> {
    private final ShardLayout layout;

    ShardByLayout(ShardLayout layout) {
      this.layout = layout;
    }

    @Override
    public String entityId(ShardingEnvelope<ComponentEntity.Command> envelope) {
      return envelope.entityId();
    }

    @Override
    public String shardId(String entityId) {
      return Integer.toString(layout.shard(Integer.parseInt(entityId)));
    }

    @Override
    public ComponentEntity.Command unwrapMessage(
        ShardingEnvelope<ComponentEntity.Command> envelope) {
      return envelope.message();
    }
  }
}
