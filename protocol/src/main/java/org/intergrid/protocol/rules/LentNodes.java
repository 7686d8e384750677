package org.intergrid.protocol.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.wire.SiteConfigOrBuilder;
import org.intergrid.protocol.wire.SlurmPartition;
import org.jspecify.annotations.Nullable;

/** Which of a site's nodes guests may have. Sites and the checks of a scenario both go by it. */
public final class LentNodes {
  private LentNodes() {}

  /** A new set of a partition's nodes. */
  public static BitSet of(SlurmPartition partition, NodeTable table) {
    BitSet nodes = new BitSet();
    nodes.set(0, partition.getNodesCount() == 0 ? table.size() : 0);
    partition.getNodesList().stream().filter(node -> node < table.size()).forEach(nodes::set);
    return nodes;
  }

  /**
   * The partitions that take guests, the default first. Any other scheduler has one of all nodes.
   */
  public static List<SlurmPartition> openPartitions(SiteConfigOrBuilder site) {
    if (!site.hasSlurm()) {
      return List.of(SlurmPartition.getDefaultInstance());
    }
    List<SlurmPartition> partitions = new ArrayList<>(site.getSlurm().getPartitionsList());
    partitions.add(0, partitions.remove(site.getSlurm().getDefaultPartition()));
    partitions.removeIf(SlurmPartition::getClosedToGuests);
    return partitions;
  }

  /**
   * The whole nodes that a standing share comes to, in order. It takes the same part of each kind,
   * from the last by name, and then any more that the share has room for.
   */
  public static List<ComputeNode> setAside(
      SiteConfigOrBuilder site, @Nullable ProvisioningPolicy provisioning) {
    if (site.getNodesCount() == 0
        || provisioning == null
        || !provisioning.firm()
        || site.getPreemption()) {
      return List.of();
    }
    NodeTable table = NodeTable.of(site.getNodesList());
    BitSet open = new BitSet();
    openPartitions(site).forEach(partition -> open.or(of(partition, table)));
    List<ComputeNode> candidates = new ArrayList<>(open.stream().mapToObj(table::get).toList());
    Collections.reverse(candidates);
    long[] counts = new long[table.kinds().size()];
    candidates.forEach(node -> counts[node.kind()]++);
    long left = provisioning.standingShare(site.getSlots());
    long openCores = Math.max(1, candidates.stream().mapToLong(ComputeNode::cores).sum());
    for (int kind = 0; kind < counts.length; kind++) {
      counts[kind] = counts[kind] * left / openCores;
    }
    BitSet aside = new BitSet();
    for (boolean byKind : new boolean[] {true, false}) {
      for (ComputeNode node : candidates) {
        if (!aside.get(node.index())
            && node.cores() <= left
            && (!byKind || counts[node.kind()]-- > 0)) {
          aside.set(node.index());
          left -= node.cores();
        }
      }
    }
    return aside.stream().mapToObj(table::get).toList();
  }
}
