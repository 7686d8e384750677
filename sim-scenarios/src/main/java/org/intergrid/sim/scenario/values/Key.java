package org.intergrid.sim.scenario.values;

import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * One key of a scenario, as a {@link KeySet} declares it. Keys are constants, so they are compared
 * with {@code ==}.
 *
 * @param <T> what its value is read as
 */
public final class Key<T> {
  /** What it means to leave a key out. */
  public sealed interface LeftOut {}

  /** The key must be given. */
  public record Required() implements LeftOut {}

  /** The key has this value, which is written as a user would write it. */
  public record DefaultValue(String text) implements LeftOut {}

  /** The reader decides. The words say what it does, and are empty if that is nothing. */
  public record Unset(String words) implements LeftOut {}

  private static final Place DEFAULTS = new Place("the built-in defaults", 0);

  private final String name;
  private final ValueKind<T> kind;
  private final LeftOut leftOut;
  private final String meaning;
  private volatile @Nullable T defaultValue;

  Key(String name, ValueKind<T> kind, LeftOut leftOut, String meaning) {
    this.name = name;
    this.kind = kind;
    this.leftOut = leftOut;
    this.meaning = meaning;
  }

  public String name() {
    return name;
  }

  public ValueKind<T> kind() {
    return kind;
  }

  public LeftOut leftOut() {
    return leftOut;
  }

  /** A sentence or two of Markdown, for the manual and for editors. */
  public String meaning() {
    return meaning;
  }

  /** The declared default, if there is one. It is parsed on first use, to keep start-up short. */
  public @Nullable T defaultValue() {
    if (defaultValue == null && leftOut instanceof DefaultValue declared) {
      defaultValue = kind.read(new Field(name, new Scalar(DEFAULTS, declared.text())));
    }
    return defaultValue;
  }

  @Override
  public String toString() {
    return name;
  }
}
