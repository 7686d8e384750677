package org.intergrid.sim.scenario.values;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list. Each item is read only when it is reached, so a reader that works through the list
 * reports the first mistake in the file.
 *
 * @param pickedByPaths see {@link ValueKind#entries}
 * @param emptyRefusal the error message for an empty list; null if one is allowed
 */
public record ListKind<T>(ValueKind<T> item, boolean pickedByPaths, @Nullable String emptyRefusal)
    implements ValueKind<List<T>> {
  /** The same list, which is refused with this message if it is empty. */
  public ListKind<T> notEmpty(String refusal) {
    return new ListKind<>(item, pickedByPaths, refusal);
  }

  @Override
  public @Nullable KeySet nestedKeys() {
    return item.nestedKeys();
  }

  @Override
  public List<T> read(Field field) {
    List<Field> items = field.items();
    if (items.isEmpty() && emptyRefusal != null) {
      throw field.bad(emptyRefusal);
    }
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        return item.read(items.get(index));
      }

      @Override
      public int size() {
        return items.size();
      }
    };
  }
}
