package org.intergrid.protocol.policy;

import org.intergrid.protocol.InternalApi;

/** The slot time that a grid has lent to one peer, and borrowed from it, since the beginning. */
public record PeerBalance(String peer, long lentSlotMs, long borrowedSlotMs) {
  @InternalApi
  public PeerBalance {}

  /** What the peer owes this grid. It is negative if this grid owes the peer. */
  public long debtSlotMs() {
    return lentSlotMs - borrowedSlotMs;
  }
}
