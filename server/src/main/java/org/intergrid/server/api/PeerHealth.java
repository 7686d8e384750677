package org.intergrid.server.api;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.http.Json;
import org.intergrid.server.peering.PeerClients;
import org.intergrid.server.peering.PeerSender;
import org.intergrid.server.wire.Peer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds out whether peers would take this node's messages, by posting each an empty list of them.
 * Real traffic could not tell: a quiet peer has none, and it leaves from only some of the nodes.
 * Nothing is posted unless somebody asks.
 */
final class PeerHealth {
  private static final Duration FRESH_FOR = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  /** A peer that refuses does not know this deployment, or has had no contract with it. */
  enum PeerStatus {
    UP,
    REFUSED,
    DOWN
  }

  /**
   * What came of one probe.
   *
   * @param certificateEnds of the credentials that the peer issued; null if they cannot be used
   */
  record Finding(PeerStatus status, String cause, Instant at, @Nullable Instant certificateEnds) {
    ObjectNode toJson() {
      return Json.object()
          .put("status", Json.word(status))
          .put("cause", cause.isEmpty() ? null : cause)
          .put("checked", at.truncatedTo(ChronoUnit.MILLIS).toString())
          .put("certificate_expires", Objects.toString(certificateEnds, null));
    }
  }

  /** A probe may outlast the wait for its finding, and no second one is begun meanwhile. */
  private record RunningProbe(CompletableFuture<Finding> finding, Thread thread, long beganNs) {
    boolean isCurrent() {
      return thread.isAlive() || System.nanoTime() - beganNs < FRESH_FOR.toNanos();
    }
  }

  private final Map<Peer, RunningProbe> probes = new HashMap<>();

  /** Each peer's health by its name. It waits a few seconds at most, however many are silent. */
  Map<String, Finding> of(List<Peer> peers) {
    Map<String, Finding> findings = new TreeMap<>();
    begin(peers).forEach((peer, probe) -> findings.put(peer.getName(), probe.finding.join()));
    return findings;
  }

  private synchronized Map<Peer, RunningProbe> begin(List<Peer> peers) {
    probes.values().removeIf(probe -> !probe.isCurrent());
    return peers.stream()
        .collect(
            Collectors.toMap(
                peer -> peer, peer -> probes.computeIfAbsent(peer, PeerHealth::start)));
  }

  private static RunningProbe start(Peer peer) {
    CompletableFuture<Finding> finding = new CompletableFuture<>();
    Thread thread = Daemons.start("peer-health", () -> probe(peer, finding));
    return new RunningProbe(finding, thread, System.nanoTime());
  }

  private static void probe(Peer peer, CompletableFuture<Finding> finding) {
    Instant at = Instant.now();
    Instant ends = null;
    try {
      Credentials credentials = new Credentials(Path.of(peer.getCerts()));
      ends = credentials.ends();
      String silence = "no answer within " + PATIENCE.toSeconds() + " s";
      finding.completeOnTimeout(
          new Finding(PeerStatus.DOWN, silence, at, ends),
          PATIENCE.toMillis(),
          TimeUnit.MILLISECONDS);
      PeerClients.connect(peer, credentials)
          .call("POST", PeerSender.PATH, Json.object().set("messages", Json.array()), Map.of());
      finding.complete(new Finding(PeerStatus.UP, "", at, ends));
    } catch (RuntimeException e) {
      boolean refused =
          e instanceof ApiClient.Refused answer && Set.of(401, 403).contains(answer.status());
      finding.complete(
          new Finding(
              refused ? PeerStatus.REFUSED : PeerStatus.DOWN,
              String.valueOf(e.getMessage()),
              at,
              ends));
    }
  }
}
