package org.intergrid.sim.workload.log;

import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;

/**
 * What only some logs say of a job.
 *
 * @param cluster empty if unknown
 * @param queue {@link Partition#UNKNOWN} if unknown
 * @param suspendedMs how long it stood still between its start and its end
 * @param incomplete whether a value was there that could not be read, and is left out
 */
public record JobDetails(
    String cluster,
    String queue,
    long suspendedMs,
    JobResources resources,
    BatchFacts batch,
    boolean incomplete) {
  public static final JobDetails NONE = inQueue(Partition.UNKNOWN);

  public static JobDetails inQueue(String queue) {
    return new JobDetails(
        "", queue, 0, JobResources.getDefaultInstance(), BatchFacts.getDefaultInstance(), false);
  }
}
