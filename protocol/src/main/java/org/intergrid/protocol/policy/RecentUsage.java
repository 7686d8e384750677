package org.intergrid.protocol.policy;

import java.util.List;

/** Decayed usage as it is now, in slot-milliseconds. Running work counts as it goes. */
public interface RecentUsage {
  /** Of a user of the component's own grid. */
  double of(String user);

  /** Of a user of any grid. Users of different grids are different, even with one name. */
  double of(String grid, String user);

  /** Of all the users of a grid. */
  double ofGrid(String grid);

  double total();

  /** The grids that have had any usage, in order. */
  List<String> grids();

  /** The users of a grid whose usage is still remembered, in order. */
  List<String> users(String grid);
}
