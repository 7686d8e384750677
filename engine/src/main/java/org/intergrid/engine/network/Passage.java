package org.intergrid.engine.network;

import com.google.protobuf.Message;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * What became of one copy of a transmission.
 *
 * @param arrivalMs NEVER if it was lost
 * @param payload in its frame, if the link is a reliable one
 * @param copy whether it is the second of two, which the network made
 * @param blackout the one that it was lost in, if any
 */
public record Passage(
    Address from,
    Address to,
    long sentMs,
    long arrivalMs,
    Message payload,
    boolean copy,
    NetworkFaults.@Nullable Blackout blackout,
    @Nullable Interference interference) {
  public boolean lost() {
    return arrivalMs == Times.NEVER;
  }

  /** The message as its sender wrote it. */
  public Message message() {
    return ReliableLinks.unframe(payload);
  }
}
