package org.intergrid.protocol.nodes;

import java.util.List;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;

/**
 * One node of a site.
 *
 * @param index its place among the site's nodes, in the order of their names
 * @param kind the place of its entry in the site's {@code nodes}
 * @param memoryBytes zero if memory is not counted on it
 * @param weight lighter nodes are used first
 */
@PublicApi
public record ComputeNode(
    int index,
    String name,
    int kind,
    int cores,
    long memoryBytes,
    int gpus,
    List<String> features,
    int weight) {
  @InternalApi
  public ComputeNode {}
}
