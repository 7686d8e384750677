package org.intergrid.cluster.node;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.protocol.Wire;

/**
 * Cuts large messages up and puts them together, because Akka drops one that overflows a frame. Its
 * own chunking comes only with reliable delivery, which needs a pair of controller actors for each
 * sender and receiver.
 */
public final class Chunks {
  static final int BYTES = 512 * 1024;

  private final Map<String, TreeMap<Integer, ByteString>> transfers = new LinkedHashMap<>();
  private final int mostOpen;

  public Chunks() {
    this(Integer.MAX_VALUE);
  }

  /** A lost chunk leaves its transfer open for ever, so beyond so many the oldest is dropped. */
  public Chunks(int mostOpen) {
    this.mostOpen = mostOpen;
  }

  /** Hands over the message itself if it fits a frame, and otherwise its {@link Chunk}s. */
  public static void send(Message message, Consumer<Message> receiver) {
    if (message.getSerializedSize() <= BYTES) {
      receiver.accept(message);
      return;
    }
    ByteString body = message.toByteString();
    int count = (body.size() - 1) / BYTES + 1;
    Chunk.Builder chunk =
        Chunk.newBuilder()
            .setTransfer(UUID.randomUUID().toString())
            .setCount(count)
            .setType(Wire.typeOf(message));
    for (int index = 0; index < count; index++) {
      ByteString piece = body.substring(index * BYTES, Math.min(body.size(), (index + 1) * BYTES));
      receiver.accept(chunk.setIndex(index).setBody(piece).build());
    }
  }

  /** Takes a chunk, and returns the message that it completes, if any. */
  public Optional<Message> add(Chunk chunk) {
    TreeMap<Integer, ByteString> pieces =
        transfers.computeIfAbsent(chunk.getTransfer(), transfer -> new TreeMap<>());
    pieces.put(chunk.getIndex(), chunk.getBody());
    if (pieces.size() < chunk.getCount()) {
      if (transfers.size() > mostOpen) {
        transfers.remove(transfers.keySet().iterator().next());
      }
      return Optional.empty();
    }
    transfers.remove(chunk.getTransfer());
    return Optional.of(Wire.parse(chunk.getType(), ByteString.copyFrom(pieces.values())));
  }
}
