package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;

/** Reads the events in a batch. */
final class Batches {
  private Batches() {}

  static Message event(Batch batch, Turn turn, int index) {
    return Wire.parse(batch.getTypes(turn.getEventTypes(index)), turn.getEventBodies(index));
  }

  static void apply(Batch batch, Component component) {
    for (Turn turn : batch.getTurnsList()) {
      for (int index = 0; index < turn.getEventTypesCount(); index++) {
        component.apply(event(batch, turn, index), turn.getAtMs());
      }
    }
  }

  /** Whether two batches say the same. Equal messages need not have equal bytes. */
  static boolean same(Batch first, Batch second) {
    return first.equals(second) || meaning(first).equals(meaning(second));
  }

  private static List<Object> meaning(Batch batch) {
    List<Object> parts = new ArrayList<>(List.of(batch.getSent(), batch.getFed()));
    for (Turn turn : batch.getTurnsList()) {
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
