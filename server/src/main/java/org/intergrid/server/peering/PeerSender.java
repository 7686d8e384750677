package org.intergrid.server.peering;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.intergrid.cluster.live.LiveHost;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Posts this node's messages to other deployments. What cannot be posted is dropped, since links
 * repeat a frame until it is acknowledged. Each grid has its own lane, so one that is down holds up
 * no other.
 */
public final class PeerSender implements LiveHost.Outlet, AutoCloseable {
  public static final String PATH = "/api/v1/peering/messages";

  private static final Logger LOG = LoggerFactory.getLogger(PeerSender.class);
  private static final int QUEUED = 10_000;
  private static final int PER_POST = 500;
  private static final int BYTES_PER_POST = 512 * 1024;

  private final PermissionSigner signer;
  private final PeerFiles files;
  private final CompletableFuture<PeerClients> peers = new CompletableFuture<>();
  private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public PeerSender(PermissionSigner signer, PeerFiles files) {
    this.files = files;
    this.signer = signer;
  }

  /** Nothing is posted before this is called. */
  public void findPeersIn(Components components) {
    peers.complete(new PeerClients(components));
  }

  @Override
  public void carry(Address from, Address to, List<Message> messages) {
    if (!closed) {
      Lane lane = lanes.computeIfAbsent(to.grid(), Lane::new);
      messages.forEach(message -> lane.waiting.offer(new PeerFrame(from, to, message)));
    }
  }

  private PeerFrame signed(PeerFrame peerFrame) {
    if (peerFrame.content() instanceof Frame frame
        && Wire.unpack(frame.getPayload()) instanceof PermissionGranted granted) {
      Message signed =
          granted.toBuilder().setPermission(signer.sign(granted.getPermission())).build();
      return new PeerFrame(
          peerFrame.from(),
          peerFrame.to(),
          frame.toBuilder().setPayload(Wire.pack(signed)).build());
    }
    return peerFrame;
  }

  @Override
  public void close() {
    closed = true;
    lanes.values().forEach(lane -> lane.thread.interrupt());
    lanes.values().forEach(lane -> lane.courier.close());
  }

  private final class Lane {
    final BlockingQueue<PeerFrame> waiting = new LinkedBlockingQueue<>(QUEUED);
    final SandboxCourier courier = new SandboxCourier(files, waiting::offer);
    final Thread thread;

    private final String grid;

    private String trouble = "";

    Lane(String grid) {
      this.grid = grid;
      thread = Daemons.start("peer-sender", this::run);
    }

    private void run() {
      try {
        while (!closed) {
          post(batch(waiting.take()));
        }
      } catch (InterruptedException e) {
        // The node is stopping, and the frames will be sent again from wherever their senders go.
      }
    }

    private List<PeerFrame> batch(PeerFrame first) {
      List<PeerFrame> messages = new ArrayList<>();
      int bytes = 0;
      PeerFrame next = first;
      while (next != null) {
        messages.add(signed(next));
        bytes += next.content().getSerializedSize();
        next = messages.size() < PER_POST && bytes < BYTES_PER_POST ? waiting.poll() : null;
      }
      return messages;
    }

    private void post(List<PeerFrame> batch) {
      ObjectNode body = Json.object();
      body.putArray("messages").addAll(batch.stream().map(PeerFrame::toJson).toList());
      courier.beforePost(batch);
      try {
        JsonNode refused =
            peers.join().with(grid, peer -> postTo(peer, batch, body)).path("refused");
        if (!refused.isEmpty()) {
          LOG.warn("The peer with grid {} refused messages: {}", grid, refused);
        }
        trouble = "";
      } catch (RuntimeException e) {
        peers.join().forget(grid);
        if (!trouble.equals(String.valueOf(e.getMessage()))) {
          trouble = String.valueOf(e.getMessage());
          LOG.warn("Cannot post to grid {}: {}", grid, trouble);
        }
      }
    }

    private JsonNode postTo(ApiClient peer, List<PeerFrame> batch, ObjectNode body) {
      JsonNode answer = peer.call("POST", PATH, body, Map.of());
      courier.afterPost(batch, answer, peer);
      return answer;
    }
  }
}
