package org.intergrid.engine.link;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.TreeMap;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.LinkState;

/** Both directions of a link to one peer: the frames not yet acknowledged, and those kept. */
final class Link {
  final Address peer;
  final Deque<Frame> open = new ArrayDeque<>();
  final TreeMap<Long, Frame> kept = new TreeMap<>();
  final LinkState.Builder counters;

  Link(LinkState state) {
    peer = Address.parse(state.getPeer());
    open.addAll(state.getOpenList());
    state.getKeptList().forEach(frame -> kept.put(frame.getNumber(), frame));
    counters = state.toBuilder().clearOpen().clearKept();
  }

  long firstOpen() {
    return open.isEmpty() ? counters.getNextOut() : open.getFirst().getNumber();
  }

  LinkState snapshot() {
    return counters.clone().addAllOpen(open).addAllKept(kept.values()).build();
  }
}
