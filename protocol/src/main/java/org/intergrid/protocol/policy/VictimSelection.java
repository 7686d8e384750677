package org.intergrid.protocol.policy;

import java.util.List;
import org.intergrid.protocol.InternalApi;

/** Decides which running guests a site with preemption evicts when it needs their slots. */
public interface VictimSelection extends Policy<VictimSelection> {
  String DEFAULT = "fewest";

  /**
   * The guests in the order in which they are to go. The site takes them until it has enough, and
   * then spares each that it can do without, from the last to the first. Guests that are left out
   * of the answer go last.
   *
   * @param guests all that run at the site, the newest first
   * @param neededSlots at least 1, and no more than the guests have
   */
  List<RunningGuest> order(List<RunningGuest> guests, int neededSlots);

  /**
   * A lease that is in use, boot included.
   *
   * @param id the id of its permission
   * @param grid the grid that holds it
   * @param endMs when its window ends, or NEVER
   * @param usedSlotMs the slot time that its eviction would waste at this site
   */
  record RunningGuest(
      String id, String grid, String user, int slots, long startMs, long endMs, long usedSlotMs) {
    @InternalApi
    public RunningGuest {}
  }
}
