package org.intergrid.cluster.node;

import akka.actor.typed.ActorSystem;
import akka.cluster.sharding.ShardCoordinator;
import com.typesafe.config.Config;

/** Akka's usual allocation of shards, for a strategy that builds on it. */
public final class LeastShards {
  private LeastShards() {}

  /** It has the limits that the system's configuration gives. */
  public static ShardCoordinator.ShardAllocationStrategy startedIn(ActorSystem<?> system) {
    Config limits =
        system
            .settings()
            .config()
            .getConfig("akka.cluster.sharding.least-shard-allocation-strategy");
    ShardCoordinator.ShardAllocationStrategy strategy =
        ShardCoordinator.leastShardAllocationStrategy(
            limits.getInt("rebalance-absolute-limit"),
            limits.getDouble("rebalance-relative-limit"));
    ((ShardCoordinator.ActorSystemDependentAllocationStrategy) strategy)
        .start(system.classicSystem());
    return strategy;
  }
}
