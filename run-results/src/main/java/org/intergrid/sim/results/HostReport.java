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
 * @param warnings a line for each step of the script that found no message to act on
 */
@PublicApi
public record HostReport(
    long messages,
    Map<String, Long> skipped,
    @InternalApi List<NodeReport> nodes,
    @InternalApi List<String> warnings) {
  @InternalApi
  public HostReport {
    skipped = Map.copyOf(skipped);
    nodes = List.copyOf(nodes);
    warnings = List.copyOf(warnings);
  }

  @InternalApi
  public HostReport(long messages, Map<String, Long> skipped, List<NodeReport> nodes) {
    this(messages, skipped, nodes, List.of());
  }

  @InternalApi
  public HostReport withWarnings(List<String> lines) {
    return new HostReport(messages, skipped, nodes, lines);
  }

  /** For a run with no cluster. */
  @InternalApi
  public static HostReport oneProcess(long messages, Map<String, Long> skipped, int components) {
    return new HostReport(
        messages, skipped, List.of(new NodeReport("local", components, 0, null, null)));
  }
}
