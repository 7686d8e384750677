package org.intergrid.sim.audit.waste;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window that a gateway has promised at a site, and under each contract on its path. */
final class WatchedBooking {
  final String jobId;
  final List<WatchedContract> contracts;
  WatchedSite site;
  SlotCurve.SlotSpan span;

  /** Where an extension goes back to if it is refused. */
  long endBeforeMs;

  /** While it moves to another site that has yet to confirm, it keeps its old window too. */
  @Nullable WatchedBooking left;

  WatchedBooking(
      String jobId, List<WatchedContract> contracts, WatchedSite site, SlotCurve.SlotSpan span) {
    this.jobId = jobId;
    this.contracts = contracts;
    this.site = site;
    this.span = span;
    site.promised.add(this);
    contracts.forEach(contract -> contract.promised.add(this));
  }

  void change(WatchedSite newSite, long startMs, long endMs, long slots) {
    if (newSite != site) {
      site.promised.remove(this);
      newSite.promised.add(this);
      site = newSite;
    }
    span = new SlotCurve.SlotSpan(startMs, endMs, slots);
    site.promised.changed();
    contracts.forEach(contract -> contract.promised.changed());
  }

  /** A move has been confirmed or undone. */
  void settleMove() {
    if (left != null) {
      left.end();
      left = null;
    }
  }

  void end() {
    settleMove();
    site.promised.remove(this);
    contracts.forEach(contract -> contract.promised.remove(this));
  }
}
