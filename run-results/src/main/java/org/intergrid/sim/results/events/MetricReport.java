package org.intergrid.sim.results.events;

import java.util.List;

/**
 * Takes a listener's metrics. A name is a-z, and then up to 63 of a-z, 0-9 and _. It does not end
 * in {@code _low}, {@code _high} or {@code _diff}, which a sweep adds. NaN stands for no value.
 *
 * <p>A bad name, an unknown group, an infinite value, or a second value for one name and group is
 * an {@link IllegalArgumentException}.
 */
public interface MetricReport {
  /** For all of a run's listeners together. */
  int MAX_NAMES = 100;

  /** How many decimals a value has in result files, at the most. */
  int DECIMALS = 9;

  /** {@code all}, and then the keys of the summary's groups, such as {@code grid:north}. */
  List<String> groups();

  /** A metric of the whole run. */
  default void put(String name, double value) {
    put("all", name, value);
  }

  void put(String group, String name, double value);
}
