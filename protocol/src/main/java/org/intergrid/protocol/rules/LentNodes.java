package org.intergrid.protocol.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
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
   * The whole nodes that a standing share comes to, in order. It takes the same part of each pool,
   * from the last by name, and then any more that the share has room for. A pool's first node goes
   * last, since the local jobs that need that pool would be rejected without it.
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
    long left = provisioning.standingShare(site.getSlots());
    long openCores = Math.max(1, open.stream().mapToLong(node -> table.get(node).cores()).sum());
    BitSet proportional = new BitSet();
    BitSet spare = new BitSet();
    for (List<Integer> pool : pools(site, table, open)) {
      int count = (int) Math.min(pool.size(), pool.size() * left / openCores);
      pool.subList(pool.size() - count, pool.size()).forEach(proportional::set);
      pool.subList(1, pool.size()).forEach(spare::set);
    }
    BitSet aside = new BitSet();
    for (BitSet candidates : List.of(proportional, spare, open)) {
      for (int at = candidates.length() - 1; at >= 0; at = candidates.previousSetBit(at - 1)) {
        if (!aside.get(at) && table.get(at).cores() <= left) {
          aside.set(at);
          left -= table.get(at).cores();
        }
      }
    }
    return aside.stream().mapToObj(table::get).toList();
  }

  /** Divides nodes into pools, each of one kind and in the same partitions. */
  private static Collection<List<Integer>> pools(
      SiteConfigOrBuilder site, NodeTable table, BitSet nodes) {
    record PoolKey(int kind, List<Boolean> inPartition) {}
    List<BitSet> partitions =
        site.getSlurm().getPartitionsList().stream().map(each -> of(each, table)).toList();
    return nodes.stream()
        .boxed()
        .collect(
            Collectors.groupingBy(
                node ->
                    new PoolKey(
                        table.get(node).kind(),
                        partitions.stream().map(members -> members.get(node)).toList())))
        .values();
  }
}
