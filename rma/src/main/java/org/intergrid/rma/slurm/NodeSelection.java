package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.nodes.UnevenChoice;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

/** Chooses a job's nodes, and keeps its last choice. */
final class NodeSelection {
  private final NodeTable table;
  private final NodeBlocks unbounded;
  private final NodeBlocks offered;
  private final NodeBlocks taken;
  private final ConsecutiveFit fit;

  /** The shares of the last choice for a job with totals. */
  private List<NodeShare> uneven = List.of();

  NodeSelection(NodeTable table) {
    this.table = table;
    unbounded = new NodeBlocks(table.size());
    offered = new NodeBlocks(table.size());
    taken = new NodeBlocks(table.size());
    fit =
        new ConsecutiveFit(
            table.all().stream().mapToInt(ComputeNode::weight).toArray(), offered, taken);
  }

  /** Chooses among some nodes. False if what is free of them does not suffice. */
  boolean choose(PartitionRequest request, NodeSet among, FreeResources free) {
    free.offers(among, request.wanted, offered);
    return chooseOffered(request, free);
  }

  /** Likewise, where a node may give no more than a bound. */
  boolean choose(
      PartitionRequest request, NodeSet among, FreeResources free, IntUnaryOperator bound) {
    free.offers(among, request.wanted, unbounded);
    offered.clear();
    unbounded.forEachNode(
        (node, cores) -> offered.add(node, 1, Math.min(cores, bound.applyAsInt(node))));
    return chooseOffered(request, free);
  }

  private boolean chooseOffered(PartitionRequest request, FreeResources free) {
    if (NodeFit.hasTotals(request.wanted)) {
      return chooseUnevenly(request, free);
    }
    int fewest = (int) request.least.nodes();
    int most =
        request.wanted.getNodes() == 0 ? request.maxNodes : Math.min(fewest, request.maxNodes);
    return fit.choose(request.job.slots(), fewest, most);
  }

  /** For a job whose GPUs or memory may be split in any way, as after {@code --gpus}. */
  private boolean chooseUnevenly(PartitionRequest request, FreeResources free) {
    UnevenChoice choice = new UnevenChoice(request.job.slots(), request.wanted);
    offered.forEachNode((node, cores) -> free.offerTo(choice, table.get(node), cores));
    uneven = choice.shares();
    taken.clear();
    uneven.forEach(share -> taken.add(share.getNode(), 1, share.getCores()));
    return !uneven.isEmpty() && uneven.size() <= request.maxNodes;
  }

  /** The nodes of the last choice. */
  NodeSet chosen() {
    NodeSet chosen = new NodeSet(table.size());
    for (int at = 0; at < taken.size(); at++) {
      chosen.addRange(taken.firstNode(at), taken.firstNode(at) + taken.length(at));
    }
    return chosen;
  }

  /** The shares of the last choice, in the order of their nodes. */
  List<NodeShare> shares(JobResources wanted) {
    if (NodeFit.hasTotals(wanted)) {
      return uneven;
    }
    List<NodeShare> shares = new ArrayList<>(taken.nodes());
    taken.forEachNode((node, cores) -> shares.add(NodeFit.share(table.get(node), cores, wanted)));
    shares.sort(Comparator.comparingInt(NodeShare::getNode));
    return shares;
  }
}
