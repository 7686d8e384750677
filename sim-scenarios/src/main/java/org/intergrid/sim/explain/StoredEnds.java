package org.intergrid.sim.explain;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.files.ResultFolder;

/**
 * How a run's jobs ended, to hold a repeat against. There may be millions, so only hashes are kept.
 */
final class StoredEnds {
  private final int[] hashes;

  StoredEnds(ResultFolder results) {
    IntStream.Builder all = IntStream.builder();
    results.jobs(job -> all.add(hash(job)));
    hashes = all.build().sorted().toArray();
  }

  boolean has(JobEnded job) {
    return Arrays.binarySearch(hashes, hash(job)) >= 0;
  }

  private static int hash(JobEnded job) {
    return Objects.hash(
        job.getId(),
        job.getOutcome().getNumber(),
        job.getSubmitMs(),
        job.getStartMs(),
        job.getEndMs(),
        job.getSlots(),
        job.getCost());
  }
}
