package org.intergrid.sim.explain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Frame;

/** Tells a resend from a first transmission. It must see every one of a run's. */
final class Resends {
  private final Map<List<Address>, Long> nextFrames = new HashMap<>();
  private boolean latest;

  boolean isResend(Passage passage) {
    if (!(passage.payload() instanceof Frame frame)) {
      return false;
    }
    // A copy comes straight after its original, and is whatever that was.
    if (!passage.copy()) {
      List<Address> link = List.of(passage.from(), passage.to());
      latest = frame.getNumber() < nextFrames.getOrDefault(link, 0L);
      nextFrames.merge(link, frame.getNumber() + 1, Math::max);
    }
    return latest;
  }
}
