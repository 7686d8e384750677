package org.intergrid.server.relay;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SandboxOutput;
import org.intergrid.server.http.Json;
import tools.jackson.databind.JsonNode;

/**
 * How the messages between a site and its driver travel over HTTPS. It goes by their fields, so a
 * new kind of message needs nothing here.
 */
public final class DriverMessages {
  /** The most of a file that one call carries. A larger body would count as a large one. */
  public static final int CHUNK_BYTES = 1 << 20;

  private DriverMessages() {}

  public static JsonNode toJson(Message message) {
    return Json.object()
        .put("type", Wire.typeOf(message))
        .put("body", Base64.getEncoder().encodeToString(message.toByteArray()));
  }

  /** Throws {@link IllegalArgumentException} for an unknown type or a damaged body. */
  public static Message fromJson(JsonNode json) {
    byte[] body = Base64.getDecoder().decode(json.path("body").asString());
    return Wire.parse(json.path("type").asString(), ByteString.copyFrom(body));
  }

  /** The lease that a message is about, or "" if it is about the whole site. */
  public static String leaseOf(Message message) {
    FieldDescriptor id = message.getDescriptorForType().findFieldByName("id");
    return id != null && message.getField(id) instanceof String lease ? lease : "";
  }

  /** The leases that a site still has, whether or not their machines have started. */
  public static Set<String> leasesIn(KeepMachines keep) {
    Set<String> listed = new HashSet<>(keep.getStartedList());
    listed.addAll(keep.getStartingList());
    return listed;
  }

  /** The sandbox files that a message names, at any depth. */
  public static List<SandboxFile> filesIn(Message message) {
    if (message instanceof SandboxFile file) {
      return List.of(file);
    }
    List<SandboxFile> files = new ArrayList<>();
    for (Object value : message.getAllFields().values()) {
      for (Object each : value instanceof List<?> list ? list : List.of(value)) {
        if (each instanceof Message part) {
          files.addAll(filesIn(part));
        }
      }
    }
    return files;
  }

  /** The message with an output left out, and named among its problems. */
  public static Message without(Message message, String digest, String why) {
    if (message instanceof SandboxOutput output) {
      SandboxOutput.Builder rest = output.toBuilder().clearFiles();
      for (SandboxFile file : output.getFilesList()) {
        if (file.getDigest().equals(digest)) {
          rest.addProblems("'" + file.getName() + "' was left: " + why);
        } else {
          rest.addFiles(file);
        }
      }
      return rest.build();
    }
    Message.Builder changed = message.toBuilder();
    message
        .getAllFields()
        .forEach(
            (field, value) -> {
              if (value instanceof Message part) {
                changed.setField(field, without(part, digest, why));
              }
            });
    return changed.build();
  }
}
