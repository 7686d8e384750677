package org.intergrid.broker;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ForwardingContext;

/**
 * A context that keeps a broker's messages to itself, to be taken within the same decision. A
 * broker that chooses itself then works just as if it had chosen another, without the delay.
 */
final class LoopbackContext extends ForwardingContext {
  private final Address self;
  private final Deque<Message> kept = new ArrayDeque<>();

  LoopbackContext(Address self, Context host) {
    super(host);
    this.self = self;
  }

  /** Hands over what was kept, and whatever that leads to. Returns whether there was any. */
  boolean deliver(Consumer<Message> receiver) {
    boolean any = !kept.isEmpty();
    while (!kept.isEmpty()) {
      receiver.accept(kept.removeFirst());
    }
    return any;
  }

  @Override
  public void send(Address to, Message message) {
    if (to.equals(self)) {
      kept.add(message);
    } else {
      host.send(to, message);
    }
  }
}
