package org.intergrid.sim.scenario.values;

import java.util.Optional;
import org.intergrid.protocol.BadInput;
import org.jspecify.annotations.Nullable;

/**
 * A kind of value that keys can take, with its bounds or its choices. A {@link KeySet} is one too:
 * that of a nested mapping.
 *
 * @param <T> what such a value is read as
 */
public sealed interface ValueKind<T>
    permits BoundedKind,
        ChoiceKind,
        CountKind,
        FlagKind,
        FractionKind,
        KeySet,
        LimitKind,
        ListKind,
        OpenMappingKind,
        PolicyKind,
        PortionKind,
        QuantityKind,
        ReferenceKind,
        ShortFormKind,
        TextKind {
  /** Throws {@link BadInput}, with the value's place, if it is not of this kind. */
  T read(Field field);

  /** The keys of the mappings that such a value is or holds, if they are declared. */
  default @Nullable KeySet nestedKeys() {
    return null;
  }

  /** Such a value, or the word {@code unlimited}, which is read as empty. */
  default ValueKind<Optional<T>> orUnlimited() {
    return new LimitKind<>(this);
  }

  /** Such a value, or a mapping that says more. */
  default ValueKind<ValueOrSection<T>> orMapping(KeySet keys) {
    return new ShortFormKind<>(this, keys);
  }

  /** A list of such values. A lone value stands for a list of one. */
  default ListKind<T> list() {
    return new ListKind<>(this, false, null);
  }

  /**
   * A list whose items a dotted path always picks by name or position, even where the file has a
   * lone item or none. It suits lists of named mappings.
   */
  default ListKind<T> entries() {
    return new ListKind<>(this, true, null);
  }
}
