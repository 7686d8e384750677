package org.intergrid.engine;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.protocol.Component;
import org.jspecify.annotations.Nullable;

/** Compares a component that was rebuilt from a journal with the one that wrote the journal. */
public final class RecoveryCheck {
  private RecoveryCheck() {}

  /** What differs, in words that follow "has another", or null if nothing does. */
  public static @Nullable String difference(Component live, Component recovered) {
    Message expected = live.snapshot();
    Message actual = recovered.snapshot();
    if (!expected.equals(actual)) {
      Message own = ReliableLinks.unwrap(expected);
      Message rebuilt = ReliableLinks.unwrap(actual);
      List<String> fields =
          own.getDescriptorForType().getFields().stream()
              .filter(field -> !own.getField(field).equals(rebuilt.getField(field)))
              .map(FieldDescriptor::getName)
              .toList();
      return "state, in " + (fields.isEmpty() ? "its links" : String.join(" and ", fields));
    }
    if (live.nextWakeMs() != recovered.nextWakeMs()) {
      return "time to wake: " + recovered.nextWakeMs() + " ms for " + live.nextWakeMs();
    }
    return live.busy() == recovered.busy() ? null : "view of whether it is busy";
  }
}
