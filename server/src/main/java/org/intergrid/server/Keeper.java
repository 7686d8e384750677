package org.intergrid.server;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.server.directory.Components;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps every component running. Sharding starts one only when a message comes for it, so without
 * this a lease on a dead node would never end.
 */
final class Keeper implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Keeper.class);
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final int TICKS_BETWEEN_ROUNDS = 30;
  private static final int ROUNDS_AFTER_A_CHANGE = 15;
  private static final int LOOKS_AT_SITES = 100;

  /** Completes when all components have recovered, and the sites' assertions are registered. */
  final CompletableFuture<Boolean> ready = new CompletableFuture<>();

  private final Node node;
  private final Components components;
  private final List<Address> declared;
  private final DeploymentRecord charter;
  private final boolean withWorkload;
  private final CountDownLatch closed = new CountDownLatch(1);
  private List<Endpoint> members = List.of();
  private int roundsOwed;
  private int quietTicks;

  Keeper(
      Node node,
      Components components,
      List<Address> declared,
      DeploymentRecord charter,
      boolean withWorkload) {
    this.node = node;
    this.components = components;
    this.declared = declared;
    this.charter = charter;
    this.withWorkload = withWorkload;
  }

  void start() {
    Thread thread = new Thread(this::run, "keeper");
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    do {
      try {
        if (!ready.isDone()) {
          settle();
        }
        if (components.host().isOldest()) {
          tick();
        }
      } catch (RuntimeException e) {
        LOG.info("Not every component is running yet: {}", e.getMessage());
      }
    } while (pause(TICK));
  }

  private void settle() {
    List<Address> sites =
        rouseAll(OptionalLong.empty()).stream()
            .filter(address -> address.role() == Address.Role.SITE)
            .toList();
    // A request that came before the first assertions would be told that it fits nowhere.
    for (int look = 0; look < LOOKS_AT_SITES && !sites.isEmpty(); look++) {
      sites =
          components.snapshots(sites, SiteSnapshot.class).stream()
              .filter(site -> site.getAssertions().getAwaiting())
              .map(site -> Address.site(site.getConfig().getName()))
              .toList();
      if (!sites.isEmpty() && !pause(Duration.ofMillis(200))) {
        return;
      }
    }
    ready.complete(true);
  }

  private void tick() {
    List<Endpoint> present = node.members();
    if (!present.equals(members)) {
      charter.noteMembers(present);
      // Components move some time after their node has gone.
      roundsOwed = members.isEmpty() && present.size() == 1 ? 1 : ROUNDS_AFTER_A_CHANGE;
      members = present;
    }
    if (roundsOwed > 0 || ++quietTicks >= TICKS_BETWEEN_ROUNDS) {
      rouseAll(withWorkload ? charter.zeroMs(components.host().nowMs()) : OptionalLong.empty());
      roundsOwed = Math.max(0, roundsOwed - 1);
      quietTicks = 0;
    }
  }

  private Set<Address> rouseAll(OptionalLong zeroMs) {
    Set<Address> all = new LinkedHashSet<>(declared);
    components.siteNames().forEach(site -> all.add(Address.site(site)));
    all.stream()
        .map(address -> components.host().rouse(address, zeroMs))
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
