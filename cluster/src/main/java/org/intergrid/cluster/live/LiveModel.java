package org.intergrid.cluster.live;

import com.google.protobuf.Message;
import java.util.Iterator;
import java.util.List;
import org.intergrid.engine.Feed;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;

/** A deployment as the wall-clock host sees it. Every node must be given the same. */
public interface LiveModel {
  long seed();

  /** Whether a component belongs to this deployment, and not to a peer. */
  boolean hosts(Address component);

  /** A component with no state. The host adds reliable links. */
  Component create(Address address);

  /** A component's configuration. After a restart, only messages that have changed are given. */
  List<Message> setup(Address address);

  /** A component's script and workload in order of time, for a beginning at {@code zeroMs}. */
  Iterator<Feed> workload(Address address, long zeroMs);
}
