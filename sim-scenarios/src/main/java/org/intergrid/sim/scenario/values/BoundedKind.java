package org.intergrid.sim.scenario.values;

import org.jspecify.annotations.Nullable;

/**
 * A quantity or a fraction within bounds, which are written as a user would write them.
 *
 * @param least null if only the inner kind bounds it from below
 * @param refusal the error message, in which {@code {least}} and {@code {most}} stand for the
 *     bounds
 */
public record BoundedKind<T extends Comparable<T>>(
    ValueKind<T> inner, @Nullable String least, String most, String refusal)
    implements ValueKind<T> {
  public static <T extends Comparable<T>> BoundedKind<T> atMost(
      ValueKind<T> inner, String most, String refusal) {
    return new BoundedKind<>(inner, null, most, refusal);
  }

  @Override
  public T read(Field field) {
    T value = inner.read(field);
    boolean tooLow = least != null && value.compareTo(inner.read(field.withText(least))) < 0;
    if (tooLow || value.compareTo(inner.read(field.withText(most))) > 0) {
      throw field.bad(refusal.replace("{least}", String.valueOf(least)).replace("{most}", most));
    }
    return value;
  }
}
