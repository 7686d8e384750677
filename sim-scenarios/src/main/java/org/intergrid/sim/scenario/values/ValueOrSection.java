package org.intergrid.sim.scenario.values;

import org.jspecify.annotations.Nullable;

/** A value that may be written in a short form or as a mapping. */
public record ValueOrSection<T>(Field field, ShortFormKind<T> kind) {
  /** The mapping, or null if the short form is written. */
  public @Nullable Section section() {
    return field.isMapping() ? kind.nestedKeys().read(field) : null;
  }

  /** The short form. */
  public T value() {
    return kind.shortForm().read(field);
  }
}
