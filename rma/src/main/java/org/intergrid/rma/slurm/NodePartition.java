package org.intergrid.rma.slurm;

import java.util.BitSet;
import java.util.List;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.rules.LentNodes;
import org.intergrid.protocol.rules.PartitionRules;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.SlurmPartition;

/** A partition, with its nodes and what they have in all. */
record NodePartition(int index, SlurmPartition settings, NodeSet nodes, Amounts size) {
  static NodePartition of(int index, SlurmPartition settings, NodeTable table) {
    BitSet members = LentNodes.of(settings, table);
    return new NodePartition(
        index,
        settings,
        NodeSet.of(members, table.size()),
        sizeOf(members.stream().mapToObj(table::get).toList()));
  }

  static Amounts sizeOf(List<ComputeNode> nodes) {
    return new Amounts(
        nodes.stream().mapToLong(ComputeNode::cores).sum(),
        nodes.stream().mapToLong(ComputeNode::memoryBytes).sum(),
        nodes.stream().mapToLong(ComputeNode::gpus).sum(),
        nodes.size());
  }

  /** What a job asks for, with this partition's defaults. */
  JobResources resourcesOf(JobResources asked) {
    return PartitionRules.withDefaults(settings, asked);
  }
}
