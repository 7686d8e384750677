package org.intergrid.sim.results;

import java.util.List;
import java.util.Map;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;

/**
 * What only the host knows when a run ends.
 *
 * @param messages how many the components sent
 * @param skipped trace records that were left out, by reason
 */
@PublicApi
public record HostReport(
    long messages, Map<String, Long> skipped, @InternalApi List<NodeReport> nodes) {
  @InternalApi
  public HostReport {
    skipped = Map.copyOf(skipped);
    nodes = List.copyOf(nodes);
  }

  /** For a run with no cluster. */
  @InternalApi
  public static HostReport oneProcess(long messages, Map<String, Long> skipped, int components) {
    return new HostReport(
        messages, skipped, List.of(new NodeReport("local", components, 0, null, null)));
  }
}
