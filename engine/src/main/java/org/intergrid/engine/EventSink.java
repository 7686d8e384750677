package org.intergrid.engine;

import com.google.protobuf.Message;
import org.intergrid.protocol.Address;

/**
 * Takes a run's events. Every host gives them in the same order: by time, then by the address of
 * the component, then as that component recorded them.
 */
public interface EventSink {
  void accept(long atMs, Address source, Message event);
}
