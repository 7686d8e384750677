package org.intergrid.cluster.stepped;

import akka.actor.ActorRef;
import akka.cluster.sharding.ShardCoordinator;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Map;
import scala.collection.immutable.Set;
import scala.concurrent.Future;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Puts shards 0 and 1 on one node, 2 and 3 on the next, and so on, where that keeps the nodes even.
 * Neighbouring shards hold neighbouring grids, so fewer messages cross between nodes.
 */
record PairedAllocation(int shards, ShardCoordinator.ShardAllocationStrategy otherwise)
    implements ShardCoordinator.ShardAllocationStrategy {
  @Override
  public Future<ActorRef> allocateShard(
      ActorRef requester, String shard, Map<ActorRef, IndexedSeq<String>> regions) {
    String partner = Integer.toString(Integer.parseInt(shard) ^ 1);
    for (var region : CollectionConverters.asJava(regions).entrySet()) {
      if (shards >= 2 * regions.size()
          && region.getValue().size() == 1
          && region.getValue().contains(partner)) {
        return Future.successful(region.getKey());
      }
    }
    return otherwise.allocateShard(requester, shard, regions);
  }

  @Override
  public Future<Set<String>> rebalance(
      Map<ActorRef, IndexedSeq<String>> regions, Set<String> moving) {
    return otherwise.rebalance(regions, moving);
  }
}
