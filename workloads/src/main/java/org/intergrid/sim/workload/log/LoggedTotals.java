package org.intergrid.sim.workload.log;

import org.intergrid.protocol.wire.JobResources;

/** Turns the GPUs and memory that a log gives for a whole job into what it asks of its nodes. */
public final class LoggedTotals {
  private LoggedTotals() {}

  /**
   * For a job whose count of nodes is set, if the log has it.
   *
   * @param anySplit whether the job is known to have asked for them in all
   */
  public static void setGpus(JobResources.Builder job, long total, boolean anySplit) {
    int gpus = (int) Math.min(total, Integer.MAX_VALUE);
    int nodes = job.getNodes();
    if (gpus <= 0) {
      return;
    }
    if (nodes == 1) {
      job.setGpusPerNode(gpus);
    } else if (nodes > 1 && gpus % nodes == 0 && !anySplit) {
      job.setGpusPerNode(gpus / nodes).setEvenSplitAssumed(true);
    } else {
      // Slurm gives such a job no node without a GPU.
      job.setTotalGpus(gpus).setGpusPerNode(nodes > 0 && gpus >= nodes ? 1 : 0);
    }
  }
}
