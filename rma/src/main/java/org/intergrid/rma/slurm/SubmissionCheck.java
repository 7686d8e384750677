package org.intergrid.rma.slurm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.rules.PartitionRules;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmLimits;
import org.intergrid.protocol.wire.SlurmPartition;
import org.intergrid.protocol.wire.SlurmQos;
import org.jspecify.annotations.Nullable;

/** Finds why a job could not start even at an idle site. Such a job would wait for ever. */
final class SubmissionCheck {
  private final FreeResources idle;
  private final NodeSelection selection;

  SubmissionCheck(NodeTable table) {
    idle = new FreeResources(table);
    selection = new NodeSelection(table);
  }

  /** The reason for one request, or for those of a group together. Null if they can start. */
  @Nullable String refusal(List<PartitionRequest> together) {
    NodeSet unused = idle.withCores().copy();
    Map<RunningTally, RunningTally> tallies = new HashMap<>();
    for (PartitionRequest request : together) {
      SlurmPartition partition = request.partition.settings();
      SlurmLimits perJob = request.limits.perJob();
      String where =
          partition.getName().isEmpty() ? "the site" : "partition " + partition.getName();
      if (partition.hasMaxTimeMs()
          && !request.has(SlurmQos.Flag.PARTITION_TIME_LIMIT)
          && isOver(request, partition.getMaxTimeMs())) {
        return "its estimate is over the max-time of " + where;
      } else if (perJob.hasTimeMs() && isOver(request, perJob.getTimeMs())) {
        return "its estimate is over the per-job time of its QOS or association";
      }
      NodeSet among = request.nodes.copy().retainAll(unused);
      if (!selection.choose(request, among, idle)) {
        return "no set of nodes that it may have of " + where + " has what it asks for";
      }
      unused.removeAll(selection.chosen());
      List<NodeShare> shares = selection.shares(request.wanted);
      if (!request.limits.allowsOneJobOf(Amounts.of(shares))) {
        return "it is over a per-job limit of its QOS or association";
      }
      String owner = request.limits.breachAmong(tallies, shares);
      if (owner != null) {
        return "by itself it is over a limit of " + owner;
      }
    }
    return null;
  }

  private static boolean isOver(PartitionRequest request, long limitMs) {
    return PartitionRules.isOver(request.job.estimateMs(), limitMs);
  }
}
