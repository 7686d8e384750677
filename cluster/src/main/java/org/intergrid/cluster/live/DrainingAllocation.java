package org.intergrid.cluster.live;

import akka.actor.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.cluster.Cluster;
import akka.cluster.Member;
import akka.cluster.MemberStatus;
import akka.cluster.sharding.ShardCoordinator;
import java.util.HashSet;
import org.intergrid.cluster.node.LeastShards;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Map;
import scala.collection.immutable.Set;
import scala.concurrent.Future;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Akka's own allocation of shards, kept to the nodes that are not drained. If no other is left,
 * drained nodes are used after all, since components that run nowhere would end no lease.
 */
final class DrainingAllocation implements ShardCoordinator.ShardAllocationStrategy {
  private final Cluster cluster;
  private final ShardBook book;
  private final ShardCoordinator.ShardAllocationStrategy leastShards;

  DrainingAllocation(ActorSystem<?> system, ShardBook book) {
    this.book = book;
    cluster = Cluster.get(system);
    leastShards = LeastShards.startedIn(system);
  }

  @Override
  public Future<ActorRef> allocateShard(
      ActorRef requester, String shard, Map<ActorRef, IndexedSeq<String>> regions) {
    Map<ActorRef, IndexedSeq<String>> open = open(regions);
    return leastShards.allocateShard(requester, shard, open.isEmpty() ? regions : open);
  }

  @Override
  public Future<Set<String>> rebalance(
      Map<ActorRef, IndexedSeq<String>> regions, Set<String> moving) {
    Map<ActorRef, IndexedSeq<String>> open = open(regions);
    var leaving = new HashSet<String>();
    CollectionConverters.asJava(regions)
        .forEach(
            (region, shards) -> {
              if (book.isDrained(nodeOf(region)).orElse(false)) {
                leaving.addAll(CollectionConverters.asJava(shards));
              }
            });
    if (leaving.isEmpty() || open.isEmpty()) {
      return leastShards.rebalance(open.isEmpty() ? regions : open, moving);
    }
    leaving.removeIf(moving::contains);
    return Future.successful(CollectionConverters.asScala(leaving).toSet());
  }

  /**
   * A node that has not said whether it is drained gets nothing, or a restart would bring it back.
   */
  private Map<ActorRef, IndexedSeq<String>> open(Map<ActorRef, IndexedSeq<String>> regions) {
    var up = new HashSet<String>();
    for (Member member : cluster.state().getMembers()) {
      if (member.status().equals(MemberStatus.up())) {
        up.add(member.address().toString());
      }
    }
    Map<ActorRef, IndexedSeq<String>> open = regions;
    for (ActorRef region : CollectionConverters.asJava(regions).keySet()) {
      if (!up.contains(nodeOf(region)) || book.isDrained(nodeOf(region)).orElse(true)) {
        open = Map.from(open.removed(region));
      }
    }
    return open;
  }

  private String nodeOf(ActorRef region) {
    return (region.path().address().hasLocalScope()
            ? cluster.selfAddress()
            : region.path().address())
        .toString();
  }
}
