package org.intergrid.sim.audit;

import org.intergrid.protocol.PublicApi;

/** What must hold in every run. */
@PublicApi
public enum Invariant {
  /** No site ever runs more slots than it has, or any while it is down. */
  CAPACITY,
  /** No gateway grants more than was asserted or confirmed to it. */
  ASSERTIONS,
  /** No slots cross grids without a contract, or beyond its limits at the time of the grant. */
  CONTRACTS,
  /** Every job and request ends exactly once, with a reason unless it completed. */
  ONE_END,
  /**
   * A completed request had its slots and its placement for its whole run time, after boot. With
   * checkpoints, the kept work of all its attempts adds up.
   */
  FULL_RUN,
  /** At the end no permission, hold or negotiation is left open. */
  NOTHING_OPEN,
  /** What borrowers paid equals what lenders earned, and a billed lease paid its whole periods. */
  LEDGER,
  /**
   * A booking is given up only for one that starts no later, and only one of the two is redeemed.
   */
  MOVES,
  /** Sites and gateways keep waiting work in the queue order that they were given. */
  QUEUE_ORDER,
  /** Under the {@code slurm} scheduler, jobs keep to their partitions, limits and groups. */
  SLURM_RULES;

  /** Its number in the documentation. */
  public int number() {
    return ordinal() + 1;
  }
}
