package org.intergrid.cluster.stepped;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.ExtensionRegistryLite;
import com.google.protobuf.Message;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.Wire;

/** Reads the turns and the events in a batch. */
final class Batches {
  static final int BUFFER_BYTES = 8192;

  private Batches() {}

  /** In order of time. Each is parsed when it is asked for, since a batch may hold very many. */
  static Iterator<Turn> turns(Batch batch) {
    if (batch.getDeflatedTurns().isEmpty()) {
      return batch.getTurnsList().iterator();
    }
    byte[] bytes = inflate(batch.getDeflatedTurns());
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return in.getTotalBytesRead() < bytes.length;
      }

      @Override
      public Turn next() {
        try {
          return in.readMessage(Turn.parser(), ExtensionRegistryLite.getEmptyRegistry());
        } catch (IOException e) {
          throw damaged(e);
        }
      }
    };
  }

  private static byte[] inflate(ByteString deflated) {
    Inflater inflater = new Inflater();
    try (InputStream in = new InflaterInputStream(deflated.newInput(), inflater, BUFFER_BYTES)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw damaged(e);
    } finally {
      inflater.end();
    }
  }

  private static CouldNotFinish damaged(IOException e) {
    return new CouldNotFinish("the journal is damaged: a batch cannot be read: " + e, e);
  }

  static Message event(Batch batch, Turn turn, int index) {
    return Wire.parse(batch.getTypes(turn.getEventTypes(index)), turn.getEventBodies(index));
  }

  static void apply(Batch batch, Component component) {
    turns(batch)
        .forEachRemaining(
            turn -> {
              for (int index = 0; index < turn.getEventTypesCount(); index++) {
                component.apply(event(batch, turn, index), turn.getAtMs());
              }
            });
  }

  /** Whether two batches say the same. Equal messages need not have equal bytes. */
  static boolean same(Batch first, Batch second) {
    return first.equals(second) || meaning(first).equals(meaning(second));
  }

  private static List<Object> meaning(Batch batch) {
    List<Object> parts = new ArrayList<>(List.of(batch.getSent(), batch.getFed()));
    for (Iterator<Turn> turns = turns(batch); turns.hasNext(); ) {
      Turn turn = turns.next();
      parts.add(turn.toBuilder().clearEventBodies().build());
      for (int index = 0; index < turn.getEventTypesCount(); index++) {
        parts.add(event(batch, turn, index));
      }
    }
    for (Letter message : batch.getInboxList()) {
      parts.add(message.toBuilder().clearPayload().build());
      parts.add(Wire.unpack(message.getPayload()));
    }
    return parts;
  }
}
