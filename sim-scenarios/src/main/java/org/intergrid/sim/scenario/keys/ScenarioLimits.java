package org.intergrid.sim.scenario.keys;

import java.util.Locale;
import org.intergrid.sim.scenario.yaml.Place;

/** Bounds on what a scenario may expand to, well above real use, so that a slip fails quickly. */
public final class ScenarioLimits {
  public static final int GRIDS = 50_000;
  public static final int SITES = 200_000;
  public static final int CONTRACTS = 500_000;
  public static final int MESSAGES = 1_000_000;
  public static final int TASKS = 1_000_000;
  public static final int JOBS = 500_000;

  /** In a whole federation, so that sums of slots fit an int. */
  public static final int SLOTS = 2_000_000_000;

  private ScenarioLimits() {}

  /** Refuses a total that has passed its limit. */
  public static void check(long total, int limit, String what, Place place) {
    if (total > limit) {
      throw place.bad(
          String.format(
              Locale.ROOT, "this makes %,d %s, over the limit of %,d", total, what, limit));
    }
  }
}
