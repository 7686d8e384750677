package org.intergrid.server.peering;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.directory.Components;
import org.intergrid.server.wire.Peer;

/** Calls other deployments with the credentials that they issued to this one. */
public final class PeerClients {
  private record PeerConnection(Peer peer, ApiClient client) {}

  private final Components components;
  private final Map<String, PeerConnection> byGrid = new ConcurrentHashMap<>();

  public PeerClients(Components components) {
    this.components = components;
  }

  /** A client of its own, for a caller that keeps none. */
  public static ApiClient connect(Peer peer, Credentials credentials) {
    return new ApiClient(
        peer.getUrlsList().stream().map(URI::create).toList(), null, credentials.sslContext());
  }

  /** Does some work with the deployment that has a grid. */
  public <T> T with(String grid, Function<ApiClient, T> work) {
    Peer peer =
        components
            .peerWith(grid)
            .orElseThrow(() -> new IllegalStateException("no peer has that grid"));
    PeerConnection known = byGrid.get(grid);
    if (known == null || !known.peer.equals(peer)) {
      known = new PeerConnection(peer, connect(peer, new Credentials(Path.of(peer.getCerts()))));
      byGrid.put(grid, known);
    }
    try {
      return work.apply(known.client);
    } catch (CouldNotFinish e) {
      forget(grid);
      throw e;
    }
  }

  /** Has the next call read the credentials again, since they may have been renewed. */
  void forget(String grid) {
    byGrid.remove(grid);
  }
}
