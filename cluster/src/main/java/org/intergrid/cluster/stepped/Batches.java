package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Packed;
import org.intergrid.protocol.wire.Shortfall;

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
        parts.add(withoutCodes(event(batch, turn, index)));
      }
    }
    for (Letter message : batch.getInboxList()) {
      parts.add(message.toBuilder().clearPayload().build());
      parts.add(withoutCodes(Wire.unpack(message.getPayload())));
    }
    return parts;
  }

  /** A shortfall that release 0.1.0 wrote has its words but no code, and says the same. */
  private static Message withoutCodes(Message message) {
    if (message instanceof Shortfall shortfall) {
      return shortfall.toBuilder().clearCode().build();
    }
    if (message instanceof Packed packed) {
      return Wire.pack(withoutCodes(Wire.unpack(packed)));
    }
    Message.Builder copy = message.toBuilder();
    message
        .getAllFields()
        .forEach(
            (field, value) -> {
              if (value instanceof Message inner) {
                copy.setField(field, withoutCodes(inner));
              } else if (value instanceof List<?> items && !field.isMapField()) {
                for (int i = 0; i < items.size(); i++) {
                  if (items.get(i) instanceof Message inner) {
                    copy.setRepeatedField(field, i, withoutCodes(inner));
                  }
                }
              }
            });
    return copy.build();
  }
}
