package org.intergrid.engine.network;

import java.util.Set;

/**
 * What a step took. That may be long after its start, and from fewer parties than it covers.
 *
 * @param firstMs when the first of the transmissions was sent
 * @param lastMs when the last was
 */
public record UsedStep(
    MessageStep step,
    long transmissions,
    long firstMs,
    long lastMs,
    Set<String> sendingGrids,
    Set<String> receivingGrids) {
  public UsedStep {
    sendingGrids = Set.copyOf(sendingGrids);
    receivingGrids = Set.copyOf(receivingGrids);
  }
}
