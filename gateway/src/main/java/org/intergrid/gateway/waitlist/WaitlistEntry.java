package org.intergrid.gateway.waitlist;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Earmark;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.WaitlistEntryState;
import org.intergrid.protocol.wire.WaitlistJoined;

/** A demand on a gateway's waitlist. Only {@link WaitlistBook} changes it, as it applies events. */
final class WaitlistEntry {
  static final Comparator<WaitlistEntry> OLDEST_FIRST =
      (a, b) -> a.sinceMs != b.sinceMs ? Long.compare(a.sinceMs, b.sinceMs) : a.id.compareTo(b.id);

  /** No real move has this number, so a search may use all that the demand has booked. */
  private static final int NEXT_MOVE = -1;

  final WaitlistJoined joined;
  final Demand demand;

  /** The gateway to tell, or empty for this grid's own demand. */
  final String borrower;

  /** From the origin to this gateway. */
  final List<String> path;

  final boolean spansSites;
  final int leastSlots;
  private final String id;
  private final long sinceMs;
  int toldSlots;
  final List<Earmark> earmarks = new ArrayList<>(0);
  long earmarkedUntilMs;
  List<RoomNotice> held = List.of();

  WaitlistEntry(WaitlistJoined joined, String self) {
    this.joined = joined;
    JoinWaitlist join = joined.getJoin();
    demand = join.getDemand().toBuilder().setMove(NEXT_MOVE).build();
    borrower = borrowerOf(join);
    path = pathTo(self, join);
    spansSites = DemandBounds.spansSites(demand);
    leastSlots = demand.getMinSlots();
    id = join.getId();
    sinceMs = demand.getNotBeforeMs();
  }

  static String borrowerOf(JoinWaitlist join) {
    return join.getPathCount() == 0 ? "" : join.getPath(join.getPathCount() - 1);
  }

  static List<String> pathTo(String self, JoinWaitlist join) {
    List<String> path = new ArrayList<>(join.getPathList());
    path.add(self);
    return path;
  }

  String id() {
    return id;
  }

  /** Whether it is to hear of this gateway's room. After a notice it must ask for another. */
  boolean listens() {
    return toldSlots < demand.getSlots();
  }

  WaitlistEntryState snapshot() {
    return WaitlistEntryState.newBuilder()
        .setJoined(joined)
        .setToldSlots(toldSlots)
        .addAllEarmarks(earmarks)
        .setUntilMs(earmarkedUntilMs)
        .addAllHeld(held)
        .build();
  }
}
