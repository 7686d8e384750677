package org.intergrid.sim.results;

import java.util.List;

/** The fixed words in the keys of groups, which are {@code SORT:NAME}. */
public final class GroupNames {
  /** In the order of a run's summary. */
  public static final List<String> SORTS = List.of("kind", "grid", "site", "width", "user");

  public static final String GRID = "grid:";
  public static final String SITE = "site:";

  /** What users share once there are too many. It has no slash, so it is no user's name. */
  public static final String OTHER_USERS = "others";

  private GroupNames() {}

  /**
   * The name in a key that begins with {@link #GRID} or {@link #SITE}, or empty in another sort's.
   */
  public static String nameIn(String key, String prefix) {
    return key.startsWith(prefix) ? key.substring(prefix.length()) : "";
  }
}
