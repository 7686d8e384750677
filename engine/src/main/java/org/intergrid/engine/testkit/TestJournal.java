package org.intergrid.engine.testkit;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.intergrid.engine.RecoveryCheck;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;

/** The events of one component under test, and the components that can be rebuilt from them. */
final class TestJournal {
  private record TimedEvent(long atMs, Message event) {}

  private final Address address;
  private final Supplier<Component> blank;
  private final List<TimedEvent> events = new ArrayList<>();

  /** It sees the events and never a message, so it shows any change that no event records. */
  private final Component replica;

  TestJournal(Address address, Supplier<Component> blank) {
    this.address = address;
    this.blank = blank;
    replica = blank.get();
  }

  void append(long atMs, Message event) {
    Message stored = throughBytes(event);
    events.add(new TimedEvent(atMs, stored));
    replica.apply(stored, atMs);
  }

  List<Message> events() {
    return events.stream().map(TimedEvent::event).toList();
  }

  /** A new component that has applied every event so far. */
  Component replayed() {
    Component component = blank.get();
    events.forEach(recorded -> component.apply(recorded.event(), recorded.atMs()));
    return component;
  }

  /** Fails unless both the events and a snapshot lead to the live component's state. */
  void checkRecovery(Component live, long nowMs) {
    check(live, replica, "its events", nowMs);
    Component restored = blank.get();
    restored.restore(throughBytes(live.snapshot()));
    check(live, restored, "a snapshot", nowMs);
  }

  private void check(Component live, Component recovered, String source, long nowMs) {
    String difference = RecoveryCheck.difference(live, recovered);
    if (difference != null) {
      throw new AssertionError(
          "rebuilt from %s at %d ms, %s has another %s"
              .formatted(source, nowMs, address, difference));
    }
  }

  private static Message throughBytes(Message message) {
    return Wire.unpack(Wire.pack(message));
  }
}
