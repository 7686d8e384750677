package org.intergrid.cluster.node;

import akka.actor.Address;
import akka.actor.CoordinatedShutdown;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Adapter;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.Cluster;
import akka.cluster.ClusterEvent.CurrentClusterState;
import akka.cluster.Member;
import akka.cluster.MemberStatus;
import akka.remote.artery.QuarantinedEvent;
import com.typesafe.config.Config;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.StreamSupport;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;

/** This JVM's member of a cluster. Its actor system ends if the cluster expels it. */
public final class Node implements AutoCloseable {
  static final long LEAVING_SECONDS = 20;

  private static final String SYSTEM = "intergrid";

  private final NodeSettings settings;
  private final akka.actor.ActorSystem system;
  private final Cluster cluster;
  private final @Nullable Instant certificateEnds;

  /** Opens the node's port. It is no member until it {@link #join}s. */
  public Node(NodeSettings settings, Config extra) {
    this.settings = settings;
    certificateEnds = settings.certs() == null ? null : new Credentials(settings.certs()).ends();
    try {
      system =
          akka.actor.ActorSystem.create(
              SYSTEM, settings.config(extra), Node.class.getClassLoader());
    } catch (RuntimeException e) {
      throw new CouldNotFinish(
          "cannot start a node at " + settings.bind() + ": " + Journal.causeOf(e), e);
    }
    cluster = Cluster.get(system);
  }

  /** Spawn top-level actors with its {@code systemActorOf}. */
  public ActorSystem<Void> system() {
    return Adapter.toTyped(system);
  }

  public NodeSettings settings() {
    return settings;
  }

  /** When the credentials that it started with run out. A renewal takes a restart. */
  public Optional<Instant> certificateEnds() {
    return Optional.ofNullable(certificateEnds);
  }

  public Endpoint endpoint() {
    return endpointOf(cluster.selfAddress());
  }

  public static Endpoint endpointOf(Address address) {
    return new Endpoint(address.getHost().orElseThrow(), address.getPort().orElseThrow());
  }

  public static Address addressOf(Endpoint endpoint) {
    return new Address("akka", SYSTEM, endpoint.host(), endpoint.port());
  }

  /**
   * Joins the cluster of whichever seed answers, trying until one does. A node that is itself the
   * first seed founds a cluster if no other answers. The actor system ends if the link to a seed
   * breaks for good before this node is let in.
   */
  public void join(List<Endpoint> seeds) {
    List<Address> addresses = seeds.stream().map(Node::addressOf).toList();
    ActorRef<QuarantinedEvent> watcher =
        Adapter.spawnAnonymous(
            system, Behaviors.receiveMessage(event -> endIfShutOut(event, addresses)));
    system.eventStream().subscribe(Adapter.toClassic(watcher), QuarantinedEvent.class);
    cluster.joinSeedNodes(addresses);
  }

  // Only a restart lifts a quarantine. Akka expels a member for one, but would let a node that is
  // not yet a member go on asking for ever, while its launcher waits.
  private Behavior<QuarantinedEvent> endIfShutOut(QuarantinedEvent event, List<Address> seeds) {
    Address other = event.uniqueAddress().address();
    // Akka gives the same status to a node that has yet to join and to one that has left.
    boolean joining =
        cluster.selfMember().status() == MemberStatus.removed() && !cluster.isTerminated();
    if (joining && seeds.contains(other)) {
      system.log().error("This node ends, because it has quarantined its seed {}", other);
      system.terminate();
    }
    return Behaviors.same();
  }

  /** The members in any state, oldest first. */
  public static List<Member> byAge(CurrentClusterState state) {
    return StreamSupport.stream(state.getMembers().spliterator(), false)
        .sorted(Member.ageOrdering())
        .toList();
  }

  /** The members that are up, oldest first. */
  public List<Endpoint> members() {
    return byAge(cluster.state()).stream()
        .filter(member -> member.status() == MemberStatus.up())
        .map(member -> endpointOf(member.address()))
        .toList();
  }

  /**
   * Waits until this node is up in a cluster of at least so many. Returns false if time runs out.
   * Akka's {@code min-nr-of-members} would also keep shards from moving once the cluster had
   * shrunk.
   */
  public boolean awaitMembers(int count, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (members().size() < count || !members().contains(endpoint())) {
      if (System.nanoTime() > deadline || cluster.isTerminated()) {
        return false;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
    return true;
  }

  /** Expels a member that is known to be dead, with no wait for the failure detector. */
  public void expel(Endpoint dead) {
    cluster.down(addressOf(dead));
  }

  /** Stops at once, without handing anything over to the other members. */
  public void abandon() {
    cluster.down(cluster.selfAddress());
    close();
  }

  /** Leaves the cluster in good order, handing over what this node hosts. */
  @Override
  public void close() {
    CoordinatedShutdown.get(system)
        .runAll(CoordinatedShutdown.jvmExitReason())
        .toCompletableFuture()
        .copy()
        .completeOnTimeout(akka.Done.done(), LEAVING_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  /** Whether this node, or a member in any state, listens on this port of its host. */
  public boolean hasMemberAt(int port) {
    return endpoint().port() == port
        || StreamSupport.stream(cluster.state().getMembers().spliterator(), false)
            .anyMatch(member -> endpointOf(member.address()).port() == port);
  }
}
