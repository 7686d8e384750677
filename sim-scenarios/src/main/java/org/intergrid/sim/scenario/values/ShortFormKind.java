package org.intergrid.sim.scenario.values;

/** A mapping that has a single value as its short form, as a price range has one price. */
public record ShortFormKind<T>(ValueKind<T> shortForm, KeySet nestedKeys)
    implements ValueKind<ValueOrSection<T>> {
  @Override
  public ValueOrSection<T> read(Field field) {
    return new ValueOrSection<>(field, this);
  }
}
