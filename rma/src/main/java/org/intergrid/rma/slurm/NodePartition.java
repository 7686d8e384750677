package org.intergrid.rma.slurm;
import org.intergrid.protocol.wire.SlurmPartition;
import org.intergrid.protocol.wire.JobResources;
import java.util.List;
import org.intergrid.cluster.node.Node;
import org.intergrid.protocol.nodes.Hostlists;

/** A partition, with its nodes and what they have in all. */
record NodePartition(int index, SlurmPartition settings, NodeSet nodes, Amounts size) {
  static NodePartition of(int index, SlurmPartition settings, NodeTable table) {
    List<Node> members =
        settings.getNodes().isEmpty()
            ? table.all()
            : Hostlists.expand(settings.getNodes()).stream()
                .distinct()
                .map(table::indexOf)
                .filter(node -> node >= 0)
                .map(table::get)
                .toList();
    NodeSet nodes = new NodeSet(table.size());
    members.forEach(node -> nodes.add(node.index()));
    return new NodePartition(index, settings, nodes, sizeOf(members));
  }

  static Amounts sizeOf(List<Node> nodes) {
    return new Amounts(
        nodes.stream().mapToLong(Node::cores).sum(),
        nodes.stream().mapToLong(Node::memoryBytes).sum(),
        nodes.stream().mapToLong(Node::gpus).sum(),
        nodes.size());
  }

  /** What a job asks for, with this partition's defaults. */
  JobResources resourcesOf(JobResources asked) {
    JobResources.Builder wanted = asked.toBuilder().setExclusive(asked.getExclusive() || settings.getExclusive());
    if (asked.getMemoryPerCoreBytes() == 0 && asked.getMemoryPerNodeBytes() == 0) {
      wanted.setMemoryPerCoreBytes(settings.getMemoryPerCoreBytes());
      wanted.setMemoryPerNodeBytes(settings.getMemoryPerNodeBytes());
    }
    return wanted.build();
  }
}
