package org.intergrid.rma.slurm;

import java.util.BitSet;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.jspecify.annotations.Nullable;

/**
 * A log gives a job's GPUs and memory in all, and its reader divides them evenly. Where the nodes
 * are unlike, that may ask for what no set of them has, although the job did run.
 */
public final class AssumedSplits {
  private AssumedSplits() {}

  /** The job, with totals in the place of an even split that its nodes could not give. */
  public static LocalJob settle(
      LocalJob job, NodeTable table, @Nullable SlurmBook slurm, @Nullable BitSet among) {
    JobResources asked = job.getResources();
    if (!asked.getEvenSplitAssumed()) {
      return job;
    }
    boolean fits =
        slurm == null
            ? table.canEverRun(job.getSlots(), asked, among)
            : slurm.partitionsOf(job.getBatch().getPartitionsList()).stream()
                .anyMatch(
                    partition ->
                        table.canEverRun(job.getSlots(), asked, partition.nodes().toBitSet()));
    return fits
        ? job
        : job.toBuilder().setResources(NodeFit.asTotals(job.getSlots(), asked)).build();
  }
}
