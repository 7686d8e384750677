package org.intergrid.sim.scenario.peering;

import org.intergrid.protocol.wire.Contract;
import org.jspecify.annotations.Nullable;

/** A borrowing grid and its lender, by name. There is at most one contract for each such pair. */
public record Parties(String borrower, String lender) {
  public static Parties of(Contract contract) {
    return new Parties(contract.getBorrower(), contract.getLender());
  }

  /** The same two grids in the order of their names, which both directions have in common. */
  Parties sorted() {
    return borrower.compareTo(lender) < 0 ? this : new Parties(lender, borrower);
  }

  // A record's own equals and hashCode are slow to link, which every small run would pay for, and
  // that hash collides often for numbered names such as g-1 and g-2.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parties that
        && borrower.equals(that.borrower)
        && lender.equals(that.lender);
  }

  @Override
  public int hashCode() {
    return borrower.hashCode() * 1_000_003 + lender.hashCode();
  }
}
