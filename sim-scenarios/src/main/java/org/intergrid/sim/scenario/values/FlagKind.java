package org.intergrid.sim.scenario.values;

/** A value that is true or false. */
public enum FlagKind implements ValueKind<Boolean> {
  FLAG;

  @Override
  public Boolean read(Field field) {
    if (field.is("true") || field.is("yes") || field.is("on")) {
      return true;
    } else if (field.is("false") || field.is("no") || field.is("off")) {
      return false;
    }
    throw field.bad("'" + field.text() + "' is neither true nor false");
  }
}
