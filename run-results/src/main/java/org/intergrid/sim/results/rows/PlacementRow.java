package org.intergrid.sim.results.rows;

import org.intergrid.protocol.wire.NodeShare;

/** What one unbroken holding of slots had of one node. */
public record PlacementRow(LeaseRow lease, String node, NodeShare share) {}
