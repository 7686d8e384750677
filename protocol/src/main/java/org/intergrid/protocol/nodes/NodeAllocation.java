package org.intergrid.protocol.nodes;

import java.util.List;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.NodeShare;

/**
 * The nodes that some work has for a window.
 *
 * @param endMs its limit, or NEVER. The work may end sooner.
 */
@PublicApi
public record NodeAllocation(
    String id, Kind kind, long startMs, long endMs, List<NodeShare> shares) {
  /** Whose it is. */
  @PublicApi
  public enum Kind {
    /** A local job that has started. */
    RUNNING,
    /** A local job that has a reservation. */
    RESERVED,
    /** A hold for the grid, begun or not. */
    GUEST
  }
}
