package org.intergrid.engine.network;

import com.google.protobuf.Message;
import org.intergrid.protocol.Address;
import org.jspecify.annotations.Nullable;

/** Says what a script's steps do to each transmission. */
public interface Interferences {
  Interferences NONE = (from, to, sentMs, sequence, payload) -> null;

  /** Null if the transmission is left alone. */
  @Nullable Interference with(
      Address from, Address to, long sentMs, long sequence, Message payload);
}
