package org.intergrid.sim.sweep;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Figures;

/**
 * Which sorts of group a sweep keeps, beside {@code all}. It holds every run's groups in memory,
 * and a scenario can have thousands of sites and users, so by default it leaves those out if they
 * are too many.
 */
final class GroupChoice {
  /** In the order of their rows. */
  static final List<String> SORTS = List.of("grid", "kind", "site", "width", "user");

  /** For the sites, and again for the users, over all the runs. */
  static final int MOST_ROWS = 250_000;

  private final List<String> named;
  private final long runs;

  /** Takes the sorts that the user has named, if any, and how many runs the sweep has. */
  GroupChoice(List<String> named, long runs) {
    for (String sort : named) {
      if (!SORTS.contains(sort)) {
        throw new BadInput(
            "--groups: '%s' is unknown; choose among %s"
                .formatted(Figures.printable(sort), String.join(", ", SORTS)));
      }
    }
    this.named = List.copyOf(named);
    this.runs = runs;
  }

  private boolean keeps(String sort, int groups) {
    if (!named.isEmpty()) {
      return named.contains(sort);
    }
    return !(sort.equals("site") || sort.equals("user")) || groups * runs <= MOST_ROWS;
  }

  /** The sorts that this run has too many groups of, or that were not asked for. */
  Set<String> unwanted(RunResult run) {
    Set<String> sorts = new TreeSet<>();
    for (String sort : SORTS) {
      if (!keeps(sort, run.groupCount(sort))) {
        sorts.add(sort);
      }
    }
    return sorts;
  }

  /** Whether a run from an earlier sweep still has all the groups that are wanted now. */
  boolean isServedBy(RunResult run) {
    return unwanted(run).containsAll(run.leftOut().keySet());
  }

  boolean isDefault() {
    return named.isEmpty();
  }
}
