package org.intergrid.cluster.stepped;

import akka.actor.typed.ActorRef;
import akka.cluster.sharding.ShardRegion;
import java.util.List;

/** What the {@link StepCoordinator} needs of the cluster. Nodes are named {@code HOST:PORT}. */
interface ClusterView {
  String self();

  /** The members that are up, oldest first. */
  List<String> members();

  /** The node of the actor with this serialized path. */
  String nodeOf(String actorPath);

  /** Asks sharding which nodes' regions have registered. */
  void requestRegions(ActorRef<ShardRegion.CurrentRegions> replyTo);

  void tellEntity(int rank, ComponentEntity.LendCopy command);
}
