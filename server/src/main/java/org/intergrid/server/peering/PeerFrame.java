package org.intergrid.server.peering;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.util.Base64;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Ack;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.server.http.Json;
import tools.jackson.databind.JsonNode;

/** A link's frame or acknowledgement, on its way between two deployments. */
public record PeerFrame(Address from, Address to, Message content) {
  /** Throws {@link IllegalArgumentException} if an address or the content is malformed. */
  public static PeerFrame of(JsonNode json) {
    Base64.Decoder base64 = Base64.getDecoder();
    try {
      return new PeerFrame(
          Address.parse(json.path("from").asString()),
          Address.parse(json.path("to").asString()),
          json.has("frame")
              ? Frame.parseFrom(base64.decode(json.path("frame").asString()))
              : Ack.parseFrom(base64.decode(json.path("ack").asString())));
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("damaged content: " + e.getMessage(), e);
    }
  }

  public JsonNode toJson() {
    return Json.object()
        .put("from", from.toString())
        .put("to", to.toString())
        .put(
            content instanceof Frame ? "frame" : "ack",
            Base64.getEncoder().encodeToString(content.toByteArray()));
  }
}
