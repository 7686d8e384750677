package org.intergrid.server;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.intergrid.cluster.node.Child;
import org.intergrid.cluster.node.Children;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.protocol.CouldNotFinish;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the child JVMs of {@code serve --nodes} running: each that ends is replaced.
 *
 * <p>Two clusters on one journal would corrupt it. So a replacement only ever joins living members,
 * unless every process here has ended and {@link Owner#checkMayFound} agrees.
 */
final class NodeSupervisor implements AutoCloseable {
  /** Called on the supervisor's thread, once it has been started. */
  interface Owner {
    /** The nodes that are ready now, those that have been so the longest first. */
    void nodesChanged(List<ReadyNode> ready);

    void happened(NodeEvent event);

    /** Throws if a new cluster must not be founded. That ends the supervision. */
    void checkMayFound();
  }

  private static final Logger LOG = LoggerFactory.getLogger(NodeSupervisor.class);
  private static final long POLL_MS = 50;

  /** Starting → Ready, and either → Vacant → Starting. */
  private sealed interface NodePlace {}

  /** It founds a cluster if it has no seeds. */
  private record Starting(Child child, List<Child> seeds) implements NodePlace {}

  private record Ready(Child child, String url, long sinceNs) implements NodePlace {}

  private record Vacant(long untilNs) implements NodePlace {}

  /** Fails if no node is left and none may be started. */
  final CompletableFuture<Void> ended = new CompletableFuture<>();

  private final Children children;
  private final ServeOptions options;
  private final Owner owner;
  private final List<NodePlace> places = new CopyOnWriteArrayList<>();
  private final List<RestartBackoff> backoffs = new ArrayList<>();

  /** The children must all be ready. */
  NodeSupervisor(Children children, ServeOptions options, Owner owner) throws IOException {
    this.children = children;
    this.options = options;
    this.owner = owner;
    for (Child child : children.all()) {
      places.add(ready(places.size(), child));
      backoffs.add(new RestartBackoff());
    }
  }

  private Ready ready(int index, Child child) throws IOException {
    return new Ready(child, Files.readString(options.readyFile(index)), System.nanoTime());
  }

  void start() {
    owner.nodesChanged(readyNodes());
    Daemons.start("node-supervisor", this::run);
  }

  private void run() {
    try {
      while (!ended.isDone() && !children.isStopping()) {
        for (int index = 0; index < places.size(); index++) {
          tend(index);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MS));
      }
    } catch (RuntimeException e) {
      ended.completeExceptionally(e);
    }
  }

  private void tend(int index) {
    NodePlace place = places.get(index);
    try {
      if (place instanceof Ready ready && !ready.child.isAlive()) {
        noteDeath(index, ready.child, Duration.ofNanos(System.nanoTime() - ready.sinceNs));
      } else if (place instanceof Starting starting) {
        watchStart(index, starting);
      } else if (place instanceof Vacant vacant && System.nanoTime() - vacant.untilNs >= 0) {
        fill(index);
      }
    } catch (IOException e) {
      if (!children.isStopping()) {
        LOG.warn("Cannot replace node {}: {}", index + 1, e.toString());
      }
      if (place instanceof Starting starting) {
        starting.child.kill();
      } else {
        vacate(index, Duration.ZERO);
      }
    }
  }

  private void watchStart(int index, Starting starting) throws IOException {
    Child child = starting.child;
    if (!child.isAlive()) {
      noteDeath(index, child, Duration.ZERO);
    } else if (Files.exists(options.readyFile(index))) {
      places.set(index, ready(index, child));
      report(index, child, NodeEvent.NodeChange.REPLACED);
    } else if (!child.hasJoined()
        && !starting.seeds.isEmpty()
        && starting.seeds.stream().noneMatch(Child::isAlive)) {
      // Nobody is left to let it in.
      child.kill();
    }
  }

  private void noteDeath(int index, Child child, Duration served) {
    vacate(index, served);
    report(index, child, NodeEvent.NodeChange.DIED);
  }

  private void vacate(int index, Duration served) {
    places.set(
        index, new Vacant(System.nanoTime() + backoffs.get(index).pauseAfter(served).toNanos()));
  }

  private void fill(int index) throws IOException {
    List<Child> living = children.alive();
    List<Child> members = living.stream().filter(Child::hasJoined).toList();
    if (living.isEmpty()) {
      owner.checkMayFound();
    } else if (members.isEmpty()) {
      // The one that is starting will either become a member or end.
      return;
    }
    Files.deleteIfExists(options.readyFile(index));
    Child child = children.replace(index, members.stream().map(Child::endpoint).toList());
    places.set(index, new Starting(child, members));
  }

  private void report(int index, Child child, NodeEvent.NodeChange kind) {
    if (children.isStopping()) {
      return;
    }
    NodeEvent event =
        new NodeEvent(index, child.pid(), kind, Instant.now(), child.failure().orElse(""));
    try {
      owner.nodesChanged(readyNodes());
    } catch (CouldNotFinish e) {
      // A full disk must not end the nodes that still serve.
      LOG.warn("{}", e.getMessage());
    }
    owner.happened(event);
  }

  private List<ReadyNode> readyNodes() {
    return places.stream()
        .filter(Ready.class::isInstance)
        .map(Ready.class::cast)
        .sorted(Comparator.comparingLong(Ready::sinceNs))
        .map(
            ready ->
                new ReadyNode(
                    places.indexOf(ready), ready.child.pid(), ready.child.endpoint(), ready.url))
        .toList();
  }

  /** Returns false if that place has no process now. */
  boolean kill(int index) {
    NodePlace place = places.get(index);
    Child child =
        place instanceof Ready ready
            ? ready.child
            : place instanceof Starting starting ? starting.child : null;
    if (child == null || !child.isAlive()) {
      return false;
    }
    child.kill();
    return true;
  }

  @Override
  public void close() {
    ended.complete(null);
  }
}
