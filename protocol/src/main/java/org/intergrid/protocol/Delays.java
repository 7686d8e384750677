package org.intergrid.protocol;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.LinkDelay;
import org.intergrid.protocol.wire.Timing;

/** The one-way delays between grids, for looking up. */
public final class Delays {
  private final Timing timing;
  private final Map<String, Map<String, Long>> links = new HashMap<>();
  private final long longestMs;
  private final long withinGridMs;
  private final long betweenGridsMs;
  private final long slackMs;
  private final boolean anyLinks;

  public Delays(Timing timing) {
    this.timing = timing;
    long longest = Math.max(timing.getWithinGridMs(), timing.getBetweenGridsMs());
    for (LinkDelay link : timing.getLinksList()) {
      put(link.getFirst(), link.getSecond(), link.getDelayMs());
      put(link.getSecond(), link.getFirst(), link.getDelayMs());
      longest = Math.max(longest, link.getDelayMs());
    }
    longestMs = longest;
    withinGridMs = timing.getWithinGridMs();
    betweenGridsMs = timing.getBetweenGridsMs();
    slackMs = timing.getSlackMs();
    anyLinks = !links.isEmpty();
  }

  private void put(String from, String to, long delayMs) {
    links.computeIfAbsent(from, grid -> new HashMap<>()).put(to, delayMs);
  }

  /** From a component of one grid to a component of another, or of the same. */
  public long betweenMs(String fromGrid, String toGrid) {
    if (fromGrid.equals(toGrid)) {
      return withinGridMs;
    }
    Map<String, Long> near = anyLinks ? links.get(fromGrid) : null;
    Long own = near == null ? null : near.get(toGrid);
    return own == null ? betweenGridsMs : own;
  }

  /** From one component to another. */
  public long betweenMs(Address from, Address to) {
    if (from.isInGridOf(to)) {
      return withinGridMs;
    }
    return anyLinks ? betweenMs(from.grid(), to.grid()) : betweenGridsMs;
  }

  /** From the first of these gateways to the last. */
  public long alongMs(List<String> path) {
    long total = 0;
    for (int i = 1; i < path.size(); i++) {
      total += betweenMs(path.get(i - 1), path.get(i));
    }
    return total;
  }

  public long longestMs() {
    return longestMs;
  }

  public long shortestMs() {
    return Math.min(timing.getWithinGridMs(), shortestBetweenGridsMs());
  }

  public long shortestBetweenGridsMs() {
    long shortest = timing.getBetweenGridsMs();
    for (LinkDelay link : timing.getLinksList()) {
      shortest = Math.min(shortest, link.getDelayMs());
    }
    return shortest;
  }

  /** How much longer than the delays an exchange may take. */
  public long slackMs() {
    return slackMs;
  }
}
