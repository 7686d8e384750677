package org.intergrid.sim.scenario.values;

import org.intergrid.protocol.units.Quantities;

/** A number of slots that is written as a count or as a percentage. */
public record Portion(Field field) {
  public boolean isPercentage() {
    return field.text().endsWith("%");
  }

  /** The percentage, as a number from 0 to 1. */
  public double share() {
    return FractionKind.SHARE.read(field);
  }

  /** The count, or the percentage of this whole, rounded down. */
  public int of(int whole) {
    return isPercentage() ? Quantities.shareOf(share(), whole) : CountKind.COUNT.read(field);
  }
}
