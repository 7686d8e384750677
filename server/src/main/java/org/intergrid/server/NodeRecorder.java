package org.intergrid.server;

import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.server.client.ApiClient;
import org.intergrid.sim.results.LiveFigures;
import org.intergrid.sim.results.NodeReport;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Notes which nodes took part in a load experiment, and when any died. */
final class NodeRecorder {
  private static final class NodeLife {
    final ReadyNode node;
    final Instant joined = Instant.now();
    int components;
    long messagesFromOtherNodes;
    @Nullable Instant left;
    long diedAtMs;
    @Nullable Instant replaced;

    NodeLife(ReadyNode node) {
      this.node = node;
    }
  }

  private final Deployment deployment;
  private final Map<Long, NodeLife> byPid = new LinkedHashMap<>();

  NodeRecorder(Deployment deployment) {
    this.deployment = deployment;
    noteReady();
  }

  private void noteReady() {
    deployment
        .nodes()
        .forEach(node -> byPid.computeIfAbsent(node.pid(), pid -> new NodeLife(node)));
  }

  /** Takes an event, with its time on the scenario's clock. */
  synchronized void note(NodeEvent event, long atMs) {
    noteReady();
    for (NodeLife life : byPid.values()) {
      if (event.kind() == NodeEvent.NodeChange.DIED && life.node.pid() == event.pid()) {
        life.left = event.at();
        life.diedAtMs = atMs;
      } else if (event.kind() == NodeEvent.NodeChange.REPLACED
          && life.node.index() == event.index()
          && life.left != null
          && life.replaced == null) {
        life.replaced = event.at();
      }
    }
  }

  /** Asks the nodes for their figures. One that does not answer keeps its last. */
  void pollFigures() {
    JsonNode answer;
    try {
      List<URI> urls = deployment.urls().stream().map(URI::create).toList();
      answer = new ApiClient(urls, deployment.token(), null).get("/api/v1/cluster/actors");
    } catch (CouldNotFinish | ApiClient.Refused silence) {
      return;
    }
    synchronized (this) {
      for (JsonNode node : answer.path("nodes")) {
        NodeLife life = byPid.get(node.path("pid").asLong(0));
        if (life != null) {
          life.components = node.path("components").asInt();
          life.messagesFromOtherNodes = node.path("messages_from_other_nodes").asLong();
        }
      }
    }
  }

  synchronized List<NodeReport> nodes() {
    return byPid.values().stream()
        .map(
            life ->
                new NodeReport(
                    life.node.address().toString(),
                    life.components,
                    life.messagesFromOtherNodes,
                    life.joined,
                    life.left))
        .toList();
  }

  synchronized List<LiveFigures.NodeDeath> deaths() {
    List<LiveFigures.NodeDeath> deaths = new ArrayList<>();
    for (NodeLife life : byPid.values()) {
      if (life.left != null) {
        deaths.add(
            new LiveFigures.NodeDeath(
                life.node.index() + 1,
                life.node.address().toString(),
                life.diedAtMs,
                life.left,
                life.replaced));
      }
    }
    deaths.sort(Comparator.comparing(LiveFigures.NodeDeath::died));
    return deaths;
  }
}
