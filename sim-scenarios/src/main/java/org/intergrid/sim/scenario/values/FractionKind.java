package org.intergrid.sim.scenario.values;

import org.intergrid.protocol.units.Quantities;

/** Values that are written as a decimal number or as a percentage. */
public enum FractionKind implements ValueKind<Double> {
  /** A share or a chance, from 0 to 1. */
  SHARE,
  /** A factor, which may be above 1. */
  RATIO;

  @Override
  public Double read(Field field) {
    String text = field.text();
    try {
      return this == SHARE ? Quantities.share(text) : Quantities.ratio(text);
    } catch (IllegalArgumentException e) {
      throw field.bad(e);
    }
  }
}
