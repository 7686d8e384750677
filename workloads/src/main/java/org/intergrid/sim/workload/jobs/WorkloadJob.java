package org.intergrid.sim.workload.jobs;

import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;

/**
 * One job of a workload.
 *
 * @param number unique within the workload: the N of the job's id
 * @param estimateMs at least the run time
 * @param user empty if unknown
 * @param loggedWaitMs the wait that the log records, or -1
 * @param resources what it asks of nodes; the default instance if only slots
 * @param batch how it was submitted; the default instance if that is unknown
 */
public record WorkloadJob(
    String number,
    long submitMs,
    int slots,
    long runMs,
    long estimateMs,
    String user,
    long loggedWaitMs,
    JobResources resources,
    BatchFacts batch) {
  /** A job that asks only for slots. */
  public WorkloadJob(
      String number,
      long submitMs,
      int slots,
      long runMs,
      long estimateMs,
      String user,
      long loggedWaitMs) {
    this(
        number,
        submitMs,
        slots,
        runMs,
        estimateMs,
        user,
        loggedWaitMs,
        JobResources.getDefaultInstance(),
        BatchFacts.getDefaultInstance());
  }

  public WorkloadJob withUser(String changed) {
    return new WorkloadJob(
        number, submitMs, slots, runMs, estimateMs, changed, loggedWaitMs, resources, batch);
  }

  public WorkloadJob withResources(JobResources changed) {
    return new WorkloadJob(
        number, submitMs, slots, runMs, estimateMs, user, loggedWaitMs, changed, batch);
  }

  public WorkloadJob withBatch(BatchFacts changed) {
    return new WorkloadJob(
        number, submitMs, slots, runMs, estimateMs, user, loggedWaitMs, resources, changed);
  }
}
