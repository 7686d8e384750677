package org.intergrid.cluster.live;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ForwardingComponent;

/**
 * The messages that made a component throw. Its entity then restarts from the journal, and the
 * sender repeats the message, so without this one bad message would stop it for good.
 */
final class Quarantine {
  private static final int CAPACITY = 64;

  private record PoisonMessage(Address from, Message message) {}

  private final Deque<PoisonMessage> poison = new ArrayDeque<>();

  boolean holds(Address from, Message message) {
    return !poison.isEmpty() && poison.contains(new PoisonMessage(from, message));
  }

  /** The component, without the messages that are held here. */
  Component around(Component component) {
    return new ForwardingComponent(component) {
      @Override
      public void onMessage(Address from, Message message, Context context) {
        if (holds(from, message)) {
          return;
        }
        try {
          inner.onMessage(from, message, context);
        } catch (RuntimeException e) {
          if (poison.size() == CAPACITY) {
            poison.removeFirst();
          }
          poison.add(new PoisonMessage(from, message));
          throw new IllegalStateException(
              "a " + message.getClass().getSimpleName() + " from " + from + " is set aside", e);
        }
      }
    };
  }
}
