package org.intergrid.cluster.live;

import akka.actor.typed.ActorSystem;
import akka.cluster.Member;
import akka.cluster.MemberStatus;
import akka.cluster.typed.Cluster;
import com.google.protobuf.Message;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.intergrid.cluster.live.wire.Input;
import org.intergrid.cluster.live.wire.Settled;
import org.intergrid.cluster.node.Node;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.jspecify.annotations.Nullable;

/** Turns calls on a {@link LiveHost} into commands for the sharded {@link LiveEntity} actors. */
public final class ShardedHost implements LiveHost {
  private static final int TRIES = 6;
  private static final Duration RETRY_CHECK = Duration.ofMillis(500);

  private final Cluster cluster;
  private final LiveModel model;
  private final LiveClock clock;
  private final MessageRouter router;
  private final ShardedCluster view;

  /** Starts hosting components on this node. The node must have {@link #config}. */
  public ShardedHost(Node node, LiveModel model, LiveClock clock, Outlet outlet) {
    this(node, model, clock, outlet, null);
  }

  /** Likewise, for a node that is drained for as long as a file exists. */
  public ShardedHost(
      Node node, LiveModel model, LiveClock clock, Outlet outlet, @Nullable Path drainFile) {
    ActorSystem<?> system = node.system();
    this.model = model;
    this.clock = clock;
    cluster = Cluster.get(system);
    router = new MessageRouter(node, model, clock, outlet, new DrainNote(drainFile));
    view = new ShardedCluster(cluster, router);
    router.announce();
    system
        .scheduler()
        .scheduleWithFixedDelay(
            RETRY_CHECK, RETRY_CHECK, this::repeatWhatIsDue, system.executionContext());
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

  private void repeatWhatIsDue() {
    router.requests.retryOverdue(System.nanoTime());
    router.subscribers.forgetSilent();
    router.announce();
    if (router.subscribers.any()) {
      renewSubscription();
    }
  }

  private void renewSubscription() {
    router.toEveryNode(new NodeReceiver.RenewSubscription(router.subscribers.wanted(router.node)));
  }

  @Override
  public long nowMs() {
    return clock.nowMs();
  }

  private CompletableFuture<List<Message>> call(
      Address to, Function<Input, LiveEntity.EntityRequest> command, Input.Builder input) {
    if (!to.role().isComponent() || !model.hosts(to)) {
      throw new IllegalArgumentException(to + " is not a component of this deployment");
    }
    Input addressed = input.setTo(to.toString()).setReplyTo(router.node).build();
    return router.requests.start(
        addressed.getTo(),
        TRIES,
        id -> router.toEntity(command.apply(addressed.toBuilder().setTicket(id).build())));
  }

  @Override
  public CompletableFuture<List<Message>> send(Address from, Address to, Message message) {
    Input.Builder input = Input.newBuilder().setFrom(from.toString());
    router.count(to, 1);
    return call(to, LiveEntity.Deliver::new, input.addMessages(Wire.pack(message)));
  }

  @Override
  public void tell(Address from, Address to, List<Message> messages) {
    // Outsiders' decisions are not in the history, so their messages need not wait for any time.
    router.send(from, to, messages, Long.MIN_VALUE);
  }

  @Override
  public CompletableFuture<Message> snapshot(Address of) {
    return call(of, LiveEntity.GetSnapshot::new, Input.newBuilder().setWantsSnapshot(true))
        .thenApply(all -> all.get(0));
  }

  @Override
  public CompletableFuture<Message> ask(Address of, Message question) {
    return call(
            of, LiveEntity.AskQuestion::new, Input.newBuilder().setQuestion(Wire.pack(question)))
        .thenApply(all -> all.get(0));
  }

  @Override
  public CompletableFuture<?> ensureStarted(Address component, OptionalLong zeroMs) {
    Input.Builder input = Input.newBuilder();
    zeroMs.ifPresent(input::setZeroMs);
    return call(component, LiveEntity.EnsureStarted::new, input);
  }

  @Override
  public CompletableFuture<Settled> settle(Address component, long untilMs) {
    Input.Builder input = Input.newBuilder().setWantsSettling(true).setAfterMs(untilMs);
    return call(component, LiveEntity.Settle::new, input).thenApply(all -> (Settled) all.get(0));
  }

  @Override
  public Subscription subscribe(Set<String> types, EventSink sink) {
    Subscription subscription = router.subscribers.add(types, sink);
    router.subscribers.renew(router.subscribers.wanted(router.node));
    renewSubscription();
    return subscription;
  }

  @Override
  public Subscription attach(Address outside, BiConsumer<Address, Message> receiver) {
    router.attached.put(outside, receiver);
    return () -> router.attached.remove(outside, receiver);
  }

  @Override
  public List<Member> members() {
    return view.census(false).stream().map(LiveCluster.NodeActors::member).toList();
  }

  @Override
  public LiveCluster cluster() {
    return view;
  }

  @Override
  public boolean isOldest() {
    return Node.byAge(cluster.state()).stream()
        .filter(member -> member.status().equals(MemberStatus.up()))
        .limit(1)
        .anyMatch(cluster.selfMember()::equals);
  }

  @Override
  public int components() {
    return router.shards.entities().size();
  }

  @Override
  public long rowsWritten() {
    return router.rowsWritten.sum();
  }
}
