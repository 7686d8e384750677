package org.intergrid.cluster.live;

import akka.actor.typed.ActorRef;
import akka.cluster.ClusterEvent.CurrentClusterState;
import akka.cluster.Member;
import akka.cluster.typed.Cluster;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.intergrid.cluster.live.wire.Census;
import org.intergrid.cluster.live.wire.NodeReport;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;

/** Answers for a {@link LiveCluster} by asking each node's {@link NodeReceiver}. */
final class ShardedCluster implements LiveCluster {
  private static final int DRAIN_TRIES = 3;

  private final Cluster cluster;
  private final MessageRouter router;

  ShardedCluster(Cluster cluster, MessageRouter router) {
    this.cluster = cluster;
    this.router = router;
  }

  @Override
  public List<NodeActors> actors() {
    return census(true);
  }

  /** Without shards, the nodes' answers stay small however many entities there are. */
  List<NodeActors> census(boolean withShards) {
    CurrentClusterState state = cluster.state();
    List<CompletableFuture<NodeActors>> nodes = new ArrayList<>();
    for (Member member : Node.byAge(state)) {
      boolean oldest = nodes.isEmpty();
      boolean reachable = !state.getUnreachable().contains(member);
      nodes.add(
          ask(member.address().toString(), Census.newBuilder().setWithShards(withShards), 1)
              .orTimeout(1, TimeUnit.SECONDS)
              .exceptionally(silence -> NodeReport.getDefaultInstance())
              .thenApply(report -> describe(member, reachable, oldest, report)));
    }
    return nodes.stream().map(CompletableFuture::join).toList();
  }

  private static NodeActors describe(
      Member member, boolean reachable, boolean oldest, NodeReport report) {
    return new NodeActors(
        new LiveHost.Member(
            Node.endpointOf(member.address()).toString(),
            member.status().toString().toLowerCase(Locale.ROOT),
            reachable,
            oldest,
            report.getPid(),
            report.getComponents(),
            report.getGridsList()),
        report.getDrained(),
        report.getMessagesFromOtherNodes(),
        report.getSingletonsList(),
        report.getShardsList().stream()
            .map(shard -> new Shard(shard.getId(), shard.getEntitiesList()))
            .toList(),
        report.hasCertificateEndsMs() ? Instant.ofEpochMilli(report.getCertificateEndsMs()) : null);
  }

  private CompletableFuture<NodeReport> ask(String node, Census.Builder request, int tries) {
    Census addressed = request.setReplyTo(router.node).build();
    ActorRef<NodeReceiver.Command> receiver = router.receiverAt(node);
    return router
        .requests
        .start(
            node,
            tries,
            id ->
                receiver.tell(
                    new NodeReceiver.DescribeNode(addressed.toBuilder().setTicket(id).build())))
        .thenApply(answer -> (NodeReport) answer.get(0));
  }

  @Override
  public CompletableFuture<?> setDrained(String member, boolean drained) {
    return ask(
        Node.addressOf(Endpoint.parse(member)).toString(),
        Census.newBuilder().setDrain(drained),
        DRAIN_TRIES);
  }

  @Override
  public boolean isDrained() {
    return router.drain.isSet();
  }

  @Override
  public long messagesSent(MessageRoute route) {
    return router.sent(route).sum();
  }

  @Override
  public int shards() {
    return router.shards.shards().size();
  }

  @Override
  public long shardMoves() {
    return router.shards.moves();
  }

  @Override
  public void observeWrites(LongConsumer observer) {
    router.writeObservers.add(observer);
  }

  @Override
  public Optional<Instant> certificateEnds() {
    return Optional.ofNullable(router.certificateEnds);
  }
}
