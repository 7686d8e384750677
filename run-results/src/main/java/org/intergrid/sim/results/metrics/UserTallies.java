package org.intergrid.sim.results.metrics;

import java.util.LinkedHashMap;
import java.util.Map;
import org.intergrid.sim.audit.tables.StringTable;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.NameOrder;
import org.jspecify.annotations.Nullable;

/** A tally for each user of each grid. Two grids' users are two people, whatever their names. */
final class UserTallies {
  /** A workload may name a new user for every few jobs, so later users share one tally. */
  static final int MOST_USERS = 20_000;

  private final StringTable<StringTable<Tally>> byGrid = new StringTable<>();
  private final Tally others = new Tally();
  private int count;

  /** Null for a job that names no user. */
  @Nullable Tally of(String grid, String user) {
    if (user.isEmpty()) {
      return null;
    }
    StringTable<Tally> users = byGrid.computeIfAbsent(grid, unused -> new StringTable<>());
    Tally tally = users.get(user);
    if (tally == null && count < MOST_USERS) {
      tally = new Tally();
      users.put(user, tally);
      count++;
    }
    return tally == null ? others : tally;
  }

  /** By {@code GRID/USER} in the order of names, and then the others. */
  Map<String, Tally> byName() {
    Map<String, Tally> all = new LinkedHashMap<>();
    NameOrder.sorted(byGrid.toMap())
        .forEach(
            (grid, users) ->
                NameOrder.sorted(users.toMap())
                    .forEach((user, tally) -> all.put(grid + "/" + user, tally)));
    all.put(GroupNames.OTHER_USERS, others);
    return all;
  }
}
