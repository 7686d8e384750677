package org.intergrid.sim.results;

import java.util.Locale;
import org.intergrid.protocol.PublicApi;

/** What is measured for each group. Times are in seconds, and money is in whole units. */
@PublicApi
public enum Metric {
  MEAN_WAIT(3),
  AWRT(3),
  MEAN_BOUNDED_SLOWDOWN(9),
  MAKESPAN(3),
  UTILISATION(9),
  REDIRECTED_SHARE(9),
  /** Like the redirected share, but of all the slot time, that of local jobs included. */
  BORROWED_SHARE(9),
  MEAN_RESPONSE(3),
  MAX_WAIT(3),
  /** Over the completed jobs whose log gives a wait. */
  MEAN_LOGGED_WAIT(3),
  /** The simulated wait of those same jobs. */
  MEAN_WAIT_OF_LOGGED(3),
  COST(6),
  RETRIES(0),
  WASTED_SLOT_SECONDS(3),
  /** Permissions that the group's sites accepted and then broke. */
  VIOLATED_PERMISSIONS(0),
  /**
   * The part of the mean wait during which slots that the work could have had stood idle. A group
   * has none unless some of its work sought slots from a gateway.
   */
  MEAN_NEEDLESS_WAIT(3),
  /** Jobs that had not completed by their deadline: late, rejected, timed out or failed. */
  MISSED_DEADLINES(0),
  /** Their share of the jobs that have a deadline, less those that were cancelled before it. */
  MISSED_DEADLINE_SHARE(9),
  /** The median wait. Percentiles are exact in small groups, and within 0.4% in large ones. */
  P50_WAIT(3),
  P95_WAIT(3),
  P99_WAIT(3),
  /** What other grids' jobs leased at the group's sites. A group without sites has none. */
  LENT_SLOT_SECONDS(3),
  /** What the group's jobs leased at other grids' sites, and in clouds. */
  BORROWED_SLOT_SECONDS(3),
  /** The utilisation with clouds left out. A cloud has none. */
  OWNED_UTILISATION(9),
  /** The utilisation with slots left out while they are down or away. */
  WORKING_UTILISATION(9);

  private final String key = name().toLowerCase(Locale.ROOT);
  private final int decimals;

  Metric(int decimals) {
    this.decimals = decimals;
  }

  /** Its name in result files. */
  public String key() {
    return key;
  }

  /** How many decimals it has in result files, at the most. */
  public int decimals() {
    return decimals;
  }
}
