package org.intergrid.sim.scenario.values;

import java.util.Optional;

/** A limit, or the word that lifts it, which is read as empty. */
public record LimitKind<T>(ValueKind<T> inner) implements ValueKind<Optional<T>> {
  public static final String UNLIMITED = "unlimited";

  @Override
  public Optional<T> read(Field field) {
    return field.is(UNLIMITED) ? Optional.empty() : Optional.of(inner.read(field));
  }
}
