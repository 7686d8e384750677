package org.intergrid.engine.network;

import com.google.protobuf.Message;
import java.util.function.Consumer;
import org.intergrid.protocol.Address;

/**
 * Decides when each message arrives, and how often. The same question always has the same answer.
 */
public interface Network {
  /** No message arrives sooner after it is sent. At least 1. */
  long shortestDelayMs();

  /** No message from one grid to another arrives sooner after it is sent. */
  default long shortestBetweenGridsMs() {
    return shortestDelayMs();
  }

  /**
   * Hands over each copy that arrives. Copies have the sequence numbers {@code 2 * sequence} and
   * {@code 2 * sequence + 1}.
   */
  void carry(
      Address from,
      Address to,
      long sentMs,
      long sequence,
      Message payload,
      Consumer<Envelope> out);
}
