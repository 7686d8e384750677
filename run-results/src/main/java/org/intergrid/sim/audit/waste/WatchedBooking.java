package org.intergrid.sim.audit.waste;

import java.util.List;
import org.intergrid.protocol.wire.BookingMoved;
import org.jspecify.annotations.Nullable;

/** A window that a gateway has promised at a site, and under each contract on its path. */
final class WatchedBooking extends SlotPromise {
  private static final SlotPromise[] NONE = {};

  final String jobId;
  final List<WatchedContract> contracts;
  WatchedSite site;

  /** Where an extension goes back to if it is refused. */
  long endBeforeMs;

  /** The same window under each of the contracts. */
  private final SlotPromise[] lent;

  /** While it moves to another site that has yet to confirm, it keeps its old window too. */
  private @Nullable WatchedBooking left;

  WatchedBooking(
      String jobId,
      List<WatchedContract> contracts,
      WatchedSite site,
      long startMs,
      long endMs,
      long slots) {
    super(startMs, endMs, slots);
    this.jobId = jobId;
    this.contracts = contracts;
    this.site = site;
    site.promised.add(this);
    lent = contracts.isEmpty() ? NONE : new SlotPromise[contracts.size()];
    for (int i = 0; i < lent.length; i++) {
      lent[i] = new SlotPromise(startMs, endMs, slots);
      contracts.get(i).promised.add(lent[i]);
    }
  }

  void move(WatchedSite newSite, BookingMoved move) {
    settleMove();
    if (newSite != site) {
      if (move.getConfirming()) {
        left = new WatchedBooking(jobId, List.of(), site, startMs, endMs, slots);
      }
      site.promised.remove(this);
      newSite.promised.add(this);
      site = newSite;
    }
    startMs = move.getStartMs();
    change(move.getEndMs(), move.getSlots());
  }

  void change(long newEndMs, long newSlots) {
    endMs = newEndMs;
    slots = newSlots;
    site.promised.changed();
    for (int i = 0; i < lent.length; i++) {
      lent[i].startMs = startMs;
      lent[i].endMs = endMs;
      lent[i].slots = slots;
      contracts.get(i).promised.changed();
    }
  }

  /** A move has been confirmed or undone. */
  void settleMove() {
    if (left != null) {
      left.end();
      left = null;
    }
  }

  /** Call it once. */
  void end() {
    settleMove();
    slots = 0;
    site.promised.remove(this);
    for (int i = 0; i < lent.length; i++) {
      contracts.get(i).promised.remove(lent[i]);
    }
  }
}
