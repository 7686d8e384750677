package org.intergrid.broker.catalogue;

import java.util.List;

/**
 * Where a job can go.
 *
 * @param routes the best first; when one fails, the next is tried
 * @param dropped the routes that were ruled out
 */
public record Routing(List<QueueRoute> routes, List<Dropped> dropped) {
  /** A route that was ruled out, and why. */
  public record Dropped(QueueRoute route, String reason) {
    /** As a user reads it. */
    public String sentence() {
      return route.id() + ": " + reason;
    }
  }

  /** A sentence for each route that was ruled out. */
  public List<String> reasons() {
    return dropped.stream().map(Dropped::sentence).toList();
  }
}
