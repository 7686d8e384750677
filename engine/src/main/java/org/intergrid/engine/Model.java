package org.intergrid.engine;

import java.util.Iterator;
import java.util.List;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;

/** A federation as a host sees it. */
public interface Model {
  long seed();

  /** Every component, in the order of addresses. */
  List<Address> addresses();

  /** A component with no state, ready for its events or a snapshot. */
  Component create(Address address);

  Network network();

  /**
   * A component's configuration, script and workload, from the beginning and in order of time.
   * Configuration comes before time zero. The n-th is delivered from {@link Address#WORKLOAD} with
   * the sequence number n. Every call gives the same messages.
   */
  Iterator<Feed> feed(Address address);

  /** Whether a user's policy, of any origin, may take part in its decisions. */
  default boolean hasUserCode() {
    return false;
  }
}
