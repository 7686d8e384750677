package org.intergrid.rma.slurm;

import java.util.BitSet;
import java.util.List;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.rules.LentNodes;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPartition;
import org.jspecify.annotations.Nullable;

/**
 * A log gives a job's GPUs and memory in all, and its reader divides them evenly. Where the nodes
 * are unlike, that may ask for what no set of them has, although the job did run.
 */
public final class AssumedSplits {
  private AssumedSplits() {}

  /** The job, with totals in the place of an even split that its nodes could not give. */
  public static LocalJob settle(
      LocalJob job, NodeTable table, @Nullable SlurmConfig slurm, @Nullable BitSet among) {
    JobResources asked = job.getResources();
    if (!asked.getEvenSplitAssumed()) {
      return job;
    }
    boolean fits =
        slurm == null
            ? table.canEverRun(job.getSlots(), asked, among)
            : partitionsOf(slurm, job.getBatch()).stream()
                .anyMatch(
                    partition ->
                        table.canEverRun(job.getSlots(), asked, LentNodes.of(partition, table)));
    return fits
        ? job
        : job.toBuilder().setResources(NodeFit.asTotals(job.getSlots(), asked)).build();
  }

  /** The partitions that a job was submitted to. */
  public static List<SlurmPartition> partitionsOf(SlurmConfig slurm, BatchFacts batch) {
    SlurmPartition usual = slurm.getPartitions(slurm.getDefaultPartition());
    return batch.getPartitionsCount() == 0 || usual.getName().isEmpty()
        ? List.of(usual)
        : slurm.getPartitionsList().stream()
            .filter(one -> batch.getPartitionsList().contains(one.getName()))
            .toList();
  }
}
