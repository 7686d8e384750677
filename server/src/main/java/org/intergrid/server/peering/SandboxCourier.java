package org.intergrid.server.peering;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.http.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Sends one grid the files that its frames name, and no others. It has a thread of its own, so a
 * large file holds up no offer. Whatever fails is begun again when the link repeats the frame.
 */
final class SandboxCourier implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SandboxCourier.class);
  private static final String PATH = "/api/v1/peering/files/";
  private static final int MOST_ANSWER_BYTES = 1024;

  private final PeerFiles files;
  private final Consumer<PeerFrame> postAgain;
  private final Set<String> underWay = ConcurrentHashMap.newKeySet();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Daemons.named("sandbox-courier"));

  SandboxCourier(PeerFiles files, Consumer<PeerFrame> postAgain) {
    this.files = files;
    this.postAgain = postAgain;
  }

  void beforePost(List<PeerFrame> batch) {
    for (PeerFrame peerFrame : batch) {
      List<SandboxFile> named = FrameFiles.of(peerFrame.content());
      try {
        if (!named.isEmpty()) {
          files.keep(peerFrame, named);
        }
      } catch (IOException e) {
        LOG.warn(
            "Cannot note the files that are on their way to {}: {}", peerFrame.to(), e.toString());
      }
    }
  }

  /** Acts on the peer's answer to a post. */
  void afterPost(List<PeerFrame> batch, JsonNode answer, ApiClient peer) {
    Map<Integer, JsonNode> wanted = new HashMap<>();
    answer.path("wanted").forEach(each -> wanted.put(each.path("index").asInt(-1), each));
    for (int i = 0; i < batch.size(); i++) {
      PeerFrame peerFrame = batch.get(i);
      JsonNode request = wanted.get(i);
      if (FrameFiles.of(peerFrame.content()).isEmpty()) {
        continue;
      }
      if (request == null) {
        release(peerFrame);
      } else if (underWay.add(PeerFiles.nameOf(peerFrame))) {
        thread.execute(() -> send(peerFrame, request, peer));
      }
    }
  }

  private void release(PeerFrame peerFrame) {
    try {
      files.release(peerFrame);
    } catch (IOException e) {
      LOG.warn("Cannot release the files that {} has taken: {}", peerFrame.to(), e.toString());
    }
  }

  private void send(PeerFrame peerFrame, JsonNode request, ApiClient peer) {
    String base = PATH + ApiClient.escape(request.path("ticket").asString("")) + "/";
    try {
      Map<String, String> faults = new HashMap<>();
      boolean any = false;
      for (SandboxFile file : FrameFiles.of(peerFrame.content())) {
        JsonNode offset = request.path("offsets").path(file.getDigest());
        if (offset.isIntegralNumber() && !faults.containsKey(file.getDigest())) {
          faults.put(file.getDigest(), upload(file, offset.asLong(), base, peer));
          any = true;
        }
      }
      // A peer that wants nothing which the frame names would only answer the same again.
      if (any) {
        Frame rest =
            FrameFiles.without(
                (Frame) peerFrame.content(), file -> faults.getOrDefault(file.getDigest(), ""));
        underWay.remove(PeerFiles.nameOf(peerFrame));
        postAgain.accept(new PeerFrame(peerFrame.from(), peerFrame.to(), rest));
        return;
      }
    } catch (IOException | RuntimeException e) {
      LOG.info("A sandbox for {} is put off: {}", peerFrame.to(), e.getMessage());
    }
    underWay.remove(PeerFiles.nameOf(peerFrame));
  }

  /** Returns why the file can never be sent, or "" once it has been. */
  private String upload(SandboxFile file, long firstOffset, String base, ApiClient peer)
      throws IOException {
    if (files.store.size(file.getDigest()).orElse(-1) != file.getSizeBytes()) {
      return "the site's deployment no longer has it";
    }
    long offset = Math.max(0, Math.min(firstOffset, file.getSizeBytes()));
    try {
      do {
        long received = put(file, offset, base, peer);
        if (received <= offset && received < file.getSizeBytes()) {
          throw new IOException("the peer has lost a part of " + file.getName());
        }
        offset = received;
      } while (offset < file.getSizeBytes());
      return "";
    } catch (ApiClient.Refused e) {
      if (e.status() != 422) {
        throw e;
      }
      return "it was damaged";
    }
  }

  private long put(SandboxFile file, long offset, String base, ApiClient peer) throws IOException {
    byte[] piece;
    try (InputStream contents = files.store.open(file.getDigest())) {
      contents.skipNBytes(offset);
      piece = contents.readNBytes(SandboxInbox.PIECE_BYTES);
    }
    try (InputStream answer =
        peer.open(
            "PUT",
            base + file.getDigest() + "?offset=" + offset,
            BodyPublishers.ofByteArray(piece),
            Map.of("Content-Type", "application/octet-stream"))) {
      String text = new String(answer.readNBytes(MOST_ANSWER_BYTES), StandardCharsets.UTF_8);
      return Json.parse(text).path("received").asLong(0);
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
