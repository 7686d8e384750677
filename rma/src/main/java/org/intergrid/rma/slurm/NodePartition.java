package org.intergrid.rma.slurm;

import java.util.List;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.rules.PartitionRules;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.SlurmPartition;

/** A partition, with its nodes and what they have in all. */
record NodePartition(int index, SlurmPartition settings, NodeSet nodes, Amounts size) {
  static NodePartition of(int index, SlurmPartition settings, NodeTable table) {
    List<ComputeNode> members =
        settings.getNodesCount() == 0
            ? table.all()
            : settings.getNodesList().stream()
                .filter(node -> node < table.size())
                .map(table::get)
                .toList();
    NodeSet nodes = new NodeSet(table.size());
    members.forEach(node -> nodes.add(node.index()));
    return new NodePartition(index, settings, nodes, sizeOf(members));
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
