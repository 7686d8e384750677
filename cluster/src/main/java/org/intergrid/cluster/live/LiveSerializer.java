package org.intergrid.cluster.live;

import java.util.List;
import org.intergrid.cluster.node.WireSerializer;

/** Reads the commands of a live node's actors. Akka makes it, as {@code live.conf} says. */
public final class LiveSerializer extends WireSerializer {
  public LiveSerializer() {
    super(List.of(LiveEntity.REMOTE, NodeReceiver.REMOTE));
  }
}
