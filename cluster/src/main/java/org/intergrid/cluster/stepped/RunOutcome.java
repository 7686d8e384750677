package org.intergrid.cluster.stepped;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many messages the components sent, and the nodes that took part, in order of joining. */
public record RunOutcome(long messages, List<NodeSummary> nodes) {
  /**
   * One node's part in a run.
   *
   * @param components how many it hosted last
   * @param left when the cluster went on without it, if it did
   */
  public record NodeSummary(
      String address,
      int components,
      long remoteMessages,
      Instant joined,
      @Nullable Instant left) {}
}
