package org.intergrid.cluster.stepped;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Wire;

/** Gathers one component's settled turns for its next batch, as bytes. */
final class BatchWriter {
  private final List<String> types = new ArrayList<>();
  private final Map<Class<?>, Integer> typeIndexes = new HashMap<>();
  private final ByteString.Output turns = ByteString.newOutput();
  private boolean tookTurn;

  /** Returns how many bytes the turn takes before it is compressed. */
  int add(TakenTurn taken) {
    tookTurn = true;
    if (taken.events.isEmpty() && taken.workChange == 0 && taken.sent == 0) {
      return 0;
    }
    Turn.Builder builder =
        Turn.newBuilder().setAtMs(taken.atMs).setWorkChange(taken.workChange).setSent(taken.sent);
    for (Message event : taken.events) {
      builder.addEventTypes(typeIndex(event)).addEventBodies(event.toByteString());
    }
    Turn turn = builder.build();
    try {
      turn.writeDelimitedTo(turns);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return turn.getSerializedSize();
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
    try (OutputStream out = new DeflaterOutputStream(deflated, deflater, Batches.BUFFER_BYTES)) {
      turns.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return Batch.newBuilder().addAllTypes(types).setDeflatedTurns(deflated.toByteString());
  }
}
