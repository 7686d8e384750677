package org.intergrid.cluster.stepped;

import akka.actor.ActorPaths;
import akka.actor.typed.ActorRef;
import akka.actor.typed.javadsl.Adapter;
import akka.cluster.sharding.ShardRegion;
import akka.cluster.sharding.typed.javadsl.ClusterSharding;
import java.util.List;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;

/** The cluster as a real node sees it. */
record ShardedClusterView(Node node) implements ClusterView {
  @Override
  public String self() {
    return node.endpoint().toString();
  }

  @Override
  public List<String> members() {
    return node.members().stream().map(Endpoint::toString).toList();
  }

  @Override
  public String nodeOf(String actorPath) {
    return Node.endpointOf(ActorPaths.fromString(actorPath).address()).toString();
  }

  // Typed sharding has no such query, so this asks the classic region beneath it.
  @Override
  public void requestRegions(ActorRef<ShardRegion.CurrentRegions> replyTo) {
    akka.cluster.sharding.ClusterSharding.get(node.system())
        .shardRegion(ComponentEntity.TYPE.name())
        .tell(ShardRegion.getCurrentRegionsInstance(), Adapter.toClassic(replyTo));
  }

  @Override
  public void tellEntity(int rank, ComponentEntity.LendCopy command) {
    ClusterSharding.get(node.system())
        .entityRefFor(ComponentEntity.TYPE, Integer.toString(rank))
        .tell(command);
  }
}
