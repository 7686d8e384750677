package org.intergrid.sim.audit.waste;

import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.jspecify.annotations.Nullable;

/** What one gateway lends another. It outlives a contract, since what was granted stands. */
final class WatchedContract {
  final WatchedGateway borrower;
  final WatchedGateway lender;
  final PromisedSlots promised = new PromisedSlots();
  private Contract terms = Contract.getDefaultInstance();

  /** The slot time that the lender has settled under it, less that under the contract in return. */
  long debtSlotMs;

  WatchedContract(WatchedGateway borrower, WatchedGateway lender) {
    this.borrower = borrower;
    this.lender = lender;
  }

  void sign(Contract signed) {
    end();
    terms = signed;
    promised.changed();
    borrower.borrowsUnder.add(this);
    lender.lendsUnder.add(this);
  }

  void end() {
    borrower.borrowsUnder.remove(this);
    lender.lendsUnder.remove(this);
  }

  /** Prices are a policy's choice, so only the top of the range is certain to be enough. */
  long highestPrice() {
    return Math.max(terms.getMinPrice(), terms.getMaxPrice());
  }

  /**
   * How many slots max-debt surely leaves for a window. An open-ended lease counts for two days at
   * most.
   */
  long slotsWithinDebt(long startMs, long endMs, LookCost cost) {
    if (!terms.hasMaxDebtSlotMs()) {
      return Integer.MAX_VALUE;
    }
    double left = (double) terms.getMaxDebtSlotMs() - debtSlotMs;
    List<SlotCurve.SlotSpan> taken = promised.taken();
    cost.scanned(taken.size());
    // Each term is a whole number that a double holds exactly, or else swamps the sum, so the order
    // does not matter.
    for (SlotCurve.SlotSpan span : taken) {
      left += span.slots() * ((double) span.endMs() - span.startMs());
    }
    return (long) (Math.max(0, left) / (endMs == Times.NEVER ? 2 * Times.DAY : endMs - startMs));
  }

  /** What the limit leaves free, or null if there is no limit. */
  @Nullable SlotCurve free(LookCost cost) {
    if (promised.free == null && terms.hasMaxSlots()) {
      List<SlotCurve.SlotSpan> spans = promised.taken();
      spans.add(new SlotCurve.SlotSpan(Long.MIN_VALUE, Times.NEVER, terms.getMaxSlots()));
      cost.sorted(spans.size());
      promised.free = SlotCurve.of(spans);
    }
    return promised.free;
  }
}
