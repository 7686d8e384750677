package org.intergrid.sim.workload.jobs;

/**
 * One job of a workload.
 *
 * @param number unique within the workload: the N of the job's id
 * @param estimateMs at least the run time
 * @param user empty if unknown
 * @param loggedWaitMs the wait that the log records, or -1
 */
public record WorkloadJob(
    String number,
    long submitMs,
    int slots,
    long runMs,
    long estimateMs,
    String user,
    long loggedWaitMs) {}
