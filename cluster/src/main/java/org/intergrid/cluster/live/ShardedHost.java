package org.intergrid.cluster.live;

import akka.actor.typed.ActorSystem;
import akka.cluster.ClusterEvent.CurrentClusterState;
import akka.cluster.MemberStatus;
import akka.cluster.typed.Cluster;
import com.google.protobuf.Message;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.intergrid.cluster.live.wire.Census;
import org.intergrid.cluster.live.wire.Input;
import org.intergrid.cluster.live.wire.NodeReport;
import org.intergrid.cluster.node.Node;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;

/** The live host, on a node's actor system. */
public final class ShardedHost implements LiveHost {
  private static final int TRIES = 6;
  private static final Duration REVIEW = Duration.ofMillis(500);

  private final Cluster cluster;
  private final MessageRouter router;

  /** Hosts this node's share of the components. The node must have {@link #config}. */
  public ShardedHost(Node node, LiveModel model, LiveClock clock, Outlet outlet) {
    ActorSystem<?> system = node.system();
    cluster = Cluster.get(system);
    router = new MessageRouter(system, model, clock, outlet);
    system
        .scheduler()
        .scheduleWithFixedDelay(REVIEW, REVIEW, this::review, system.executionContext());
    system.getWhenTerminated().thenRun(() -> router.requests.failAll("this node has stopped"));
  }

  /** What a live node needs on top of every node's settings. */
  public static Config config() {
    return ConfigFactory.parseResources(ShardedHost.class, "live.conf");
  }

  /** Completes when a node has left its cluster, or has been expelled from it. */
  public static CompletableFuture<?> whenEnded(Node node) {
    return node.system().getWhenTerminated().toCompletableFuture();
  }

  private void review() {
    router.requests.review();
    router.subscribers.forgetSilent();
    if (router.subscribers.any()) {
      router.toEveryDesk(router.subscribers.wanted(router.node));
    }
  }

  @Override
  public long nowMs() {
    return router.clock.nowMs();
  }

  private CompletableFuture<List<Message>> call(Address to, Input.Builder input) {
    if (!to.role().isComponent() || !router.model.hosts(to)) {
      throw new IllegalArgumentException(to + " is not a component of this deployment");
    }
    Input addressed = input.setTo(to.toString()).setReplyTo(router.node).build();
    return router.requests.issue(
        to, TRIES, ticket -> router.post(addressed.toBuilder().setTicket(ticket).build()));
  }

  @Override
  public CompletableFuture<List<Message>> send(Address from, Address to, Message message) {
    return call(to, Input.newBuilder().setFrom(from.toString()).addMessages(Wire.pack(message)));
  }

  @Override
  public void tell(Address from, Address to, List<Message> messages) {
    router.post(from, to, messages);
  }

  @Override
  public CompletableFuture<Message> snapshot(Address of) {
    return call(of, Input.newBuilder().setWantsSnapshot(true)).thenApply(all -> all.get(0));
  }

  @Override
  public CompletableFuture<Message> ask(Address of, Message question) {
    return call(of, Input.newBuilder().setQuestion(Wire.pack(question)))
        .thenApply(all -> all.get(0));
  }

  @Override
  public CompletableFuture<?> ensureStarted(Address component, OptionalLong zeroMs) {
    Input.Builder input = Input.newBuilder();
    zeroMs.ifPresent(input::setZeroMs);
    return call(component, input);
  }

  @Override
  public Subscription subscribe(Set<String> types, EventSink sink) {
    Subscription subscription = router.subscribers.add(types, sink);
    router.subscribers.note(router.subscribers.wanted(router.node));
    router.toEveryDesk(router.subscribers.wanted(router.node));
    return subscription;
  }

  @Override
  public Subscription attach(Address outside, BiConsumer<Address, Message> receiver) {
    router.attached.put(outside, receiver);
    return () -> router.attached.remove(outside, receiver);
  }

  private List<akka.cluster.Member> byAge(CurrentClusterState state) {
    List<akka.cluster.Member> members = new ArrayList<>();
    state.getMembers().forEach(members::add);
    members.sort(akka.cluster.Member.ageOrdering());
    return members;
  }

  @Override
  public List<Member> members() {
    CurrentClusterState state = cluster.state();
    List<CompletableFuture<Member>> members = new ArrayList<>();
    for (akka.cluster.Member member : byAge(state)) {
      boolean oldest = members.isEmpty();
      members.add(
          report(member.address().toString())
              .thenApply(
                  report ->
                      new Member(
                          Node.endpointOf(member.address()).toString(),
                          member.status().toString().toLowerCase(Locale.ROOT),
                          !state.getUnreachable().contains(member),
                          oldest,
                          report.getPid(),
                          report.getComponents(),
                          report.getGridsList())));
    }
    return members.stream().map(CompletableFuture::join).toList();
  }

  private CompletableFuture<NodeReport> report(String node) {
    Census.Builder census = Census.newBuilder().setReplyTo(router.node);
    return router
        .requests
        .issue(node, 1, ticket -> router.toDesk(node, census.setTicket(ticket).build()))
        .thenApply(answer -> (NodeReport) answer.get(0))
        .orTimeout(1, TimeUnit.SECONDS)
        .exceptionally(silence -> NodeReport.getDefaultInstance());
  }

  @Override
  public boolean isOldest() {
    return byAge(cluster.state()).stream()
        .filter(member -> member.status().equals(MemberStatus.up()))
        .limit(1)
        .anyMatch(cluster.selfMember()::equals);
  }

  @Override
  public int components() {
    return router.localEntities.size();
  }

  @Override
  public long rowsWritten() {
    return router.rows.sum();
  }
}
