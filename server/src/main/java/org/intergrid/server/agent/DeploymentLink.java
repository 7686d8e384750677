package org.intergrid.server.agent;

import com.google.protobuf.Message;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.wire.AgentRun;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.http.Json;
import org.intergrid.server.relay.DriverMessages;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An agent's calls. Each tries every node, and then throws {@link CouldNotFinish} or {@link
 * ApiClient.Refused}. Any of them may be made twice.
 */
final class DeploymentLink {
  /** Longer than a node holds a call for orders, and short enough to turn away before silence. */
  private static final Duration CALL_PATIENCE = Duration.ofSeconds(25);

  private static final Duration FILE_PATIENCE = Duration.ofSeconds(60);

  private final ApiClient api;
  private final String path;
  private final JsonNode run;
  private volatile long aheadMs;
  private volatile SlotType slotType = SlotType.getDefaultInstance();

  DeploymentLink(ApiClient api, String site, AgentRun run) {
    this.api = api;
    String grid = Address.gridOf(site);
    path =
        "/api/v1/agents/"
            + ApiClient.escape(grid)
            + "/"
            + ApiClient.escape(site.substring(grid.length() + 1));
    this.run = Json.of(run).without("certificate");
  }

  /** The deployment's clock, which leases end by. This host's own may be wrong. */
  long nowMs() {
    return System.currentTimeMillis() + aheadMs;
  }

  /** The size of the site's slots, as the reply to the last {@link #send} gave it. */
  SlotType slotType() {
    return slotType;
  }

  /** Waits a while for the orders after those that were taken from a mailbox. */
  JsonNode orders(String mailbox, long taken) {
    return post("/orders", Json.object().put("mailbox", mailbox).put("taken", taken));
  }

  JsonNode send(List<Message> answers) {
    ObjectNode body = Json.object();
    ArrayNode items = body.putArray("answers");
    answers.forEach(answer -> items.add(DriverMessages.toJson(answer)));
    JsonNode reply = post("/answers", body);
    slotType =
        SlotType.newBuilder()
            .setCores(reply.at("/slot_type/cores").asInt(0))
            .setMemoryBytes(reply.at("/slot_type/memory_bytes").asLong(0))
            .build();
    return reply;
  }

  void sayStopping() {
    post("/answers", Json.object().put("stopping", true));
  }

  private JsonNode post(String route, ObjectNode body) {
    JsonNode answer =
        parse(
            api.fetch(
                "POST",
                path + route,
                BodyPublishers.ofString(body.set("run", run).toString()),
                Map.of("Content-Type", "application/json"),
                CALL_PATIENCE));
    aheadMs =
        Instant.parse(answer.path("now").asString()).toEpochMilli() - System.currentTimeMillis();
    return answer;
  }

  /** The piece of an input that starts at an offset. */
  byte[] download(String digest, long offset) {
    return api.fetch(
        "GET",
        path + "/files/" + ApiClient.escape(digest) + "?offset=" + offset,
        BodyPublishers.noBody(),
        Map.of(),
        FILE_PATIENCE);
  }

  /** Sends a piece of an output, and returns how much of the file the node has. */
  long upload(String lease, SandboxFile file, long offset, byte[] piece) {
    String target =
        path
            + "/files/"
            + file.getDigest()
            + "?lease="
            + ApiClient.escape(lease)
            + "&size="
            + file.getSizeBytes()
            + "&offset="
            + offset;
    return parse(
            api.fetch(
                "PUT",
                target,
                BodyPublishers.ofByteArray(piece),
                Map.of("Content-Type", "application/octet-stream"),
                FILE_PATIENCE))
        .path("received")
        .asLong();
  }

  private static JsonNode parse(byte[] answer) {
    try {
      return Json.parse(new String(answer, StandardCharsets.UTF_8));
    } catch (JacksonException e) {
      throw new CouldNotFinish("the server's answer is not JSON", e);
    }
  }

  /** Whether the deployment has decided against a call, so that making it again would not help. */
  static boolean isFinal(RuntimeException failure) {
    return failure instanceof ApiClient.Refused refused
        && refused.status() < 500
        && refused.status() != 429
        && refused.status() != 408;
  }

  /** The pause before a call is made again. Returns false if the agent is stopping. */
  static boolean pause() {
    try {
      TimeUnit.SECONDS.sleep(1);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
