package org.intergrid.sim.scenario.values;

/**
 * Values that refer to something else, and so cannot be checked on their own. The reader gets the
 * field, to look it up in {@link KnownNames} or on disk and to report a mistake at its line.
 */
public enum ReferenceKind implements ValueKind<Field> {
  GRID_NAME,
  /** As {@code grid/site}. */
  SITE_NAME,
  /** A grid, a site, or a component's address. */
  MESSAGE_PARTY,
  /** A scripted request's name. */
  REQUEST_NAME,
  /** One grid or a list of them. */
  GRID_GROUP,
  /** A list of two groups of grids. */
  TWO_GROUPS,
  /** A list of sites, or a mapping from each site to a path there. */
  SITES_OR_PATHS,
  /** As {@code HOST} or {@code HOST:PORT}. */
  HOST_NAME,
  /** A path that starts at the scenario's folder. */
  FILE_PATH;

  @Override
  public Field read(Field field) {
    return field;
  }
}
