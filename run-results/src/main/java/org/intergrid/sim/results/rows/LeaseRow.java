package org.intergrid.sim.results.rows;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Tenure;

/**
 * One unbroken holding of slots at one site.
 *
 * @param via the grids from origin to provider; empty for a local job at its own site
 */
public record LeaseRow(
    String id, String site, int slots, long startMs, long endMs, List<String> via) {
  /** A request's lease, from the tenure in an event of its site. */
  public static LeaseRow of(Tenure tenure, String site, long endMs) {
    List<String> via = via(tenure.getPathList(), tenure.getHolder(), site);
    return new LeaseRow(
        tenure.getJobId(), site, tenure.getSlots(), tenure.getStartMs(), endMs, via);
  }

  /** A local job's lease at its own site. */
  public static LeaseRow atHome(String id, String site, int slots, long startMs, long endMs) {
    return new LeaseRow(id, site, slots, startMs, endMs, List.of());
  }

  /** The lease of all of a permission's slots, from one time to another. */
  public static LeaseRow of(Permission permission, String site, long startMs, long endMs) {
    return new LeaseRow(
        permission.getJobId(),
        site,
        permission.getSlots(),
        startMs,
        endMs,
        via(permission.getPathList(), permission.getHolder(), site));
  }

  /**
   * The path is of gateways, and the central baseline's gateway is not a grid. Grids are shown
   * instead.
   */
  private static List<String> via(List<String> path, String holder, String site) {
    if (path.size() > 1) {
      return path;
    }
    return isOf(holder, site) ? List.of(holder) : List.of(holder, Address.gridOf(site));
  }

  private static boolean isOf(String grid, String site) {
    int slash = site.indexOf('/');
    return grid.length() == (slash < 0 ? site.length() : slash) && site.startsWith(grid);
  }

  /** Whether the slots were another grid's. */
  public boolean borrowed() {
    return via.size() > 1;
  }

  public double slotMs() {
    return (double) slots * (endMs - startMs);
  }

  /** The part of it from a time on. */
  public LeaseRow since(long atMs) {
    return startMs >= atMs
        ? this
        : new LeaseRow(id, site, slots, Math.min(atMs, endMs), endMs, via);
  }
}
