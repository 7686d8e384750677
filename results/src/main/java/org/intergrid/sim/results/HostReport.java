package org.intergrid.sim.results;

import java.util.List;
import java.util.Map;

/**
 * What only the host knows when a run ends.
 *
 * @param messages how many the components sent
 * @param skipped trace records that were left out, by reason
 */
public record HostReport(long messages, Map<String, Long> skipped, List<NodeReport> nodes) {
  public HostReport {
    skipped = Map.copyOf(skipped);
    nodes = List.copyOf(nodes);
  }

  /** For a run with no cluster. */
  public static HostReport oneProcess(long messages, Map<String, Long> skipped, int components) {
    return new HostReport(
        messages, skipped, List.of(new NodeReport("local", components, 0, null, null)));
  }
}
