package org.intergrid.engine.testkit;

import com.google.protobuf.Message;
import org.intergrid.protocol.Address;

/**
 * One sending of a message. A resend is a transmission of its own.
 *
 * @param message as its sender wrote it, without the frame of a reliable link
 */
public record Transmission(long sentMs, Address from, Address to, Message message, boolean lost) {
  /** Whether it carries this kind of message from the one to the other. */
  public boolean is(Class<? extends Message> kind, Address sender, Address receiver) {
    return kind.isInstance(message) && from.equals(sender) && to.equals(receiver);
  }

  @Override
  public String toString() {
    String kind = message.getClass().getSimpleName();
    return sentMs + " ms: " + from + " -> " + to + " " + kind + (lost ? " (lost)" : "");
  }
}
