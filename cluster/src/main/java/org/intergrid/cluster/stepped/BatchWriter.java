package org.intergrid.cluster.stepped;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Wire;

/** Gathers one component's settled turns for its next batch, as bytes. */
final class BatchWriter {
  private static final int BUFFER_BYTES = 512;

  private final List<String> types = new ArrayList<>();
  private final Map<Class<?>, Integer> typeIndexes = new IdentityHashMap<>();
  private final ByteString.Output turns = ByteString.newOutput();
  private final CodedOutputStream out = CodedOutputStream.newInstance(turns, BUFFER_BYTES);
  private boolean tookTurn;

  /** Returns how many bytes the turn takes before it is compressed. */
  int add(TakenTurn taken) {
    tookTurn = true;
    if (taken.events.isEmpty() && taken.workChange == 0 && taken.sent == 0) {
      return 0;
    }
    try {
      return write(taken);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // This writes the fields of a Turn, since building one would copy each event's bytes twice.
  private int write(TakenTurn taken) throws IOException {
    int size =
        CodedOutputStream.computeSInt64Size(Turn.AT_MS_FIELD_NUMBER, taken.atMs)
            + CodedOutputStream.computeSInt64Size(Turn.WORK_CHANGE_FIELD_NUMBER, taken.workChange)
            + CodedOutputStream.computeInt64Size(Turn.SENT_FIELD_NUMBER, taken.sent);
    for (Message event : taken.events) {
      size += CodedOutputStream.computeInt32Size(Turn.EVENT_TYPES_FIELD_NUMBER, typeIndex(event));
      size += CodedOutputStream.computeMessageSize(Turn.EVENT_BODIES_FIELD_NUMBER, event);
    }
    out.writeUInt32NoTag(size);
    out.writeSInt64(Turn.AT_MS_FIELD_NUMBER, taken.atMs);
    out.writeSInt64(Turn.WORK_CHANGE_FIELD_NUMBER, taken.workChange);
    out.writeInt64(Turn.SENT_FIELD_NUMBER, taken.sent);
    for (Message event : taken.events) {
      out.writeInt32(Turn.EVENT_TYPES_FIELD_NUMBER, typeIndex(event));
      out.writeMessage(Turn.EVENT_BODIES_FIELD_NUMBER, event);
    }
    return size;
  }

  private int typeIndex(Message event) {
    Integer index = typeIndexes.get(event.getClass());
    if (index == null) {
      index = types.size();
      types.add(Wire.typeOf(event));
      typeIndexes.put(event.getClass(), index);
    }
    return index;
  }

  boolean tookTurn() {
    return tookTurn;
  }

  /** A batch with the turns, and nothing else yet. */
  Batch.Builder toBatch() {
    ByteString.Output deflated = ByteString.newOutput();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream zlib = new DeflaterOutputStream(deflated, deflater, Batches.BUFFER_BYTES)) {
      out.flush();
      turns.writeTo(zlib);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return Batch.newBuilder().addAllTypes(types).setDeflatedTurns(deflated.toByteString());
  }
}
