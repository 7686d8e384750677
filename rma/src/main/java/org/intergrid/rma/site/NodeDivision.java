package org.intergrid.rma.site;

import java.util.BitSet;
import java.util.List;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.rules.LentNodes;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.NodesSetAside;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPartition;
import org.jspecify.annotations.Nullable;

/** How a site's nodes are divided between its own jobs and its grid. It never changes. */
public final class NodeDivision {
  private final NodeTable table;
  private final NodesSetAside recorded;
  private final BitSet aside = new BitSet();
  private final BitSet rest = new BitSet();
  private final GuestNodes guests;

  NodeDivision(SiteConfig site, NodeTable table, NodesSetAside recorded) {
    this.table = table;
    this.recorded = recorded;
    recorded.getNodesList().forEach(aside::set);
    rest.set(0, table.size());
    rest.andNot(aside);
    guests = new GuestNodes(site, table, aside);
  }

  public NodesSetAside recorded() {
    return recorded;
  }

  public boolean setsAside() {
    return !aside.isEmpty();
  }

  boolean isAside(int node) {
    return aside.get(node);
  }

  public GuestNodes guests() {
    return guests;
  }

  /** The nodes that local jobs may have, or null for all. It must not be changed. */
  public @Nullable BitSet localNodes() {
    return setsAside() ? rest : null;
  }

  public boolean allowsLocalJob(List<NodeShare> shares) {
    return !setsAside() || shares.stream().noneMatch(share -> aside.get(share.getNode()));
  }

  /** Takes the grid's nodes out of a plan for good, and returns it. */
  public NodePlan withoutAside(NodePlan plan) {
    plan.take(cores(aside), Long.MIN_VALUE, Times.NEVER);
    return plan;
  }

  /** All the cores of the local jobs' nodes. */
  List<NodeShare> localCores() {
    return cores(rest);
  }

  private List<NodeShare> cores(BitSet nodes) {
    return nodes.stream()
        .mapToObj(
            node -> NodeShare.newBuilder().setNode(node).setCores(table.get(node).cores()).build())
        .toList();
  }

  /** Slurm's settings, with the grid's nodes in no partition. */
  public SlurmConfig forLocalJobs(SlurmConfig slurm) {
    if (!setsAside()) {
      return slurm;
    }
    SlurmConfig.Builder local = slurm.toBuilder();
    for (SlurmPartition.Builder partition : local.getPartitionsBuilderList()) {
      BitSet nodes = LentNodes.of(partition.build(), table);
      nodes.andNot(aside);
      // An empty list would mean every node, so a partition with none left names one that is not
      // there.
      partition
          .clearNodes()
          .addAllNodes(nodes.isEmpty() ? List.of(table.size()) : nodes.stream().boxed().toList());
    }
    return local.build();
  }
}
