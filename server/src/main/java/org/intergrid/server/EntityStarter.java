package org.intergrid.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.server.directory.Components;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps every component's entity running. Sharding starts one only when a message comes for it, so
 * without this a lease on a dead node would never end. The oldest node asks each entity to start:
 * every second for a while after the members change, and otherwise every half minute.
 *
 * <p>Akka's remembered entities would do only part of this. They restart what has run before, but
 * start nothing that the scenario adds, do not tell a workload when to begin, and do not say when
 * all have recovered, which the web API waits for. This would still be needed beside them.
 */
final class EntityStarter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EntityStarter.class);
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final int TICKS_BETWEEN_ROUNDS = 30;
  private static final int ROUNDS_AFTER_A_CHANGE = 15;
  private static final int MAX_SITE_POLLS = 100;

  /**
   * Completes when all components have recovered, and the sites' assertions are registered. It
   * fails if a site cannot be what the scenario says.
   */
  final CompletableFuture<Boolean> ready = new CompletableFuture<>();

  private final Node node;
  private final Components components;
  private final List<Address> declared;
  private final DeploymentRecord deployment;
  private final boolean withWorkload;
  private final CountDownLatch closed = new CountDownLatch(1);
  private List<Endpoint> members = List.of();
  private int roundsLeft;
  private int quietTicks;

  EntityStarter(
      Node node,
      Components components,
      List<Address> declared,
      DeploymentRecord deployment,
      boolean withWorkload) {
    this.node = node;
    this.components = components;
    this.declared = declared;
    this.deployment = deployment;
    this.withWorkload = withWorkload;
  }

  void start() {
    Daemons.start("entity-starter", this::run);
  }

  private void run() {
    do {
      try {
        if (!ready.isDone()) {
          awaitReadiness();
        }
        if (components.host().isOldest()) {
          tick();
        }
      } catch (BadInput e) {
        ready.completeExceptionally(e);
        return;
      } catch (RuntimeException e) {
        LOG.info("Not every component is running yet: {}", e.getMessage());
      }
    } while (pause(TICK));
  }

  private void awaitReadiness() {
    List<Address> sites =
        startAll(OptionalLong.empty()).stream()
            .filter(address -> address.role() == Address.Role.SITE)
            .toList();
    // Until the sites' first assertions are registered, a request would be told that it fits
    // nowhere, so the node is not ready before then.
    for (int poll = 0; poll < MAX_SITE_POLLS && !sites.isEmpty(); poll++) {
      List<SiteSnapshot> states = components.snapshots(sites, SiteSnapshot.class);
      refuseOtherNodes(states);
      sites =
          states.stream()
              .filter(site -> site.getAssertions().getAwaiting())
              .map(site -> Address.site(site.getConfig().getName()))
              .toList();
      if (!sites.isEmpty() && !pause(Duration.ofMillis(200))) {
        return;
      }
    }
    ready.complete(true);
  }

  /** A site passes over a configuration with other nodes, and would run on with its old one. */
  private void refuseOtherNodes(List<SiteSnapshot> states) {
    Map<String, List<NodeKind>> wanted = new HashMap<>();
    components
        .scenario()
        .sites()
        .forEach(site -> wanted.put(site.name(), site.config().getNodesList()));
    String changed =
        states.stream()
            .map(SiteSnapshot::getConfig)
            .filter(
                site ->
                    !site.getNodesList()
                        .equals(wanted.getOrDefault(site.getName(), site.getNodesList())))
            .map(SiteConfig::getName)
            .limit(10)
            .collect(Collectors.joining(", "));
    if (!changed.isEmpty()) {
      throw new BadInput(
          "the scenario gives sites other nodes than they began with ("
              + changed
              + "); put those back, or give the sites new names");
    }
  }

  private void tick() {
    List<Endpoint> present = node.members();
    if (!present.equals(members)) {
      deployment.noteMembers(present);
      // Shards move some time after their node has gone, so one round would come too early.
      roundsLeft = members.isEmpty() && present.size() == 1 ? 1 : ROUNDS_AFTER_A_CHANGE;
      members = present;
    }
    if (roundsLeft > 0 || ++quietTicks >= TICKS_BETWEEN_ROUNDS) {
      startAll(withWorkload ? deployment.zeroMs(components.host().nowMs()) : OptionalLong.empty());
      roundsLeft = Math.max(0, roundsLeft - 1);
      quietTicks = 0;
    }
  }

  private Set<Address> startAll(OptionalLong zeroMs) {
    Set<Address> all = new LinkedHashSet<>(declared);
    components.siteNames().forEach(site -> all.add(Address.site(site)));
    all.stream()
        .map(address -> components.host().ensureStarted(address, zeroMs))
        .toList()
        .forEach(CompletableFuture::join);
    return all;
  }

  /** Returns false once closed. */
  private boolean pause(Duration span) {
    try {
      return !closed.await(span.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
