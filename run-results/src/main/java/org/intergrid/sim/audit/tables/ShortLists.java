package org.intergrid.sim.audit.tables;

import java.util.ArrayList;
import java.util.List;

/** Lists that nearly always hold one item or none, and then take one object or none. */
public final class ShortLists {
  private ShortLists() {}

  /**
   * The list with one more item. Begin with {@code List.of()}, and keep only the latest result,
   * since a longer list grows in place.
   */
  public static <T> List<T> plus(List<T> list, T item) {
    if (list.isEmpty()) {
      return List.of(item);
    }
    List<T> longer = list.size() == 1 ? new ArrayList<>(list) : list;
    longer.add(item);
    return longer;
  }
}
