package org.intergrid.sim.scenario.values;

/** A count, or a percentage of a whole that only the key's reader knows. */
public enum PortionKind implements ValueKind<Portion> {
  COUNT_OR_PERCENTAGE;

  @Override
  public Portion read(Field field) {
    return new Portion(field);
  }
}
