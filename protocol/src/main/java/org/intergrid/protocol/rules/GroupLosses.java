package org.intergrid.protocol.rules;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.Losses;

/** Divides what a heterogeneous job cost and wasted in the grid among its parts. */
public final class GroupLosses {
  private GroupLosses() {}

  /** Each part has had every retry, and pays by its slots. The shares add up to the whole. */
  public static List<Losses> divide(Losses whole, List<LocalJob> parts) {
    long slotsLeft = parts.stream().mapToLong(LocalJob::getSlots).sum();
    long costLeft = whole.getCost();
    long wastedLeft = whole.getWastedSlotMs();
    List<Losses> shares = new ArrayList<>();
    for (LocalJob part : parts) {
      long cost = share(costLeft, part.getSlots(), slotsLeft);
      long wasted = share(wastedLeft, part.getSlots(), slotsLeft);
      shares.add(whole.toBuilder().setCost(cost).setWastedSlotMs(wasted).build());
      slotsLeft -= part.getSlots();
      costLeft -= cost;
      wastedLeft -= wasted;
    }
    return shares;
  }

  private static long share(long amount, long slots, long allSlots) {
    return amount / allSlots * slots + amount % allSlots * slots / allSlots;
  }
}
