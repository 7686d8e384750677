package org.intergrid.protocol.policy;

/** Puts waiting work in order: a site's local jobs, or the requests that wait at a gateway. */
public interface QueueOrder extends Policy<QueueOrder> {
  String DEFAULT = "first-come";

  /** The lowest rank goes first, and equal ranks go in submit order. It must not be NaN. */
  double rank(WaitingWork work);

  /** What a rank depends on. The narrower the basis, the less a long queue costs. */
  default RankBasis basis() {
    return RankBasis.ANYTHING;
  }

  /** Whether it can order a site's queue. One that goes by grids or peers cannot. */
  default boolean ordersSites() {
    return true;
  }

  /** What a policy promises about its ranks. */
  enum RankBasis {
    /** Nothing, so every waiting item is ranked whenever the queue is looked at. */
    ANYTHING,
    /** An item's rank follows from the item alone, and never changes. */
    ITEM,
    /** At any time, all the items of one user of one grid have the same rank. */
    USER,
    /** At any time, all the items that came through one peer have the same rank. */
    PEER
  }
}
