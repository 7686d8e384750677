package org.intergrid.cluster.stepped;

import org.intergrid.engine.Model;
import org.intergrid.protocol.Component;

/**
 * What the actors of a node know about the run.
 *
 * @param launch which start of nodes, among those for this run, the node belongs to
 * @param nodes how many nodes the launch begins with
 */
record RunContext(RunKeys keys, long launch, int nodes, Model model, ShardLayout layout) {
  /** A component with no state. A model need not be safe for several threads. */
  synchronized Component create(int rank) {
    return model.create(layout.address(rank));
  }
}
