package org.intergrid.sim.explain;

import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a repeated run, to be held against those that another version stored. There may be
 * millions, so only their hashes are kept.
 */
final class RepeatedRows implements RowSink {
  private final String site;
  private final IntStream.Builder jobs = IntStream.builder();
  private final IntStream.Builder leases = IntStream.builder();
  private @Nullable String differing;
  private long differingEndMs = Long.MAX_VALUE;

  /** Takes only one site's local jobs and leases, or every row if the name is empty. */
  RepeatedRows(String site) {
    this.site = site;
  }

  @Override
  public void job(JobEnded job) {
    if (covers(job.getHomeSite())) {
      jobs.add(hash(job));
    }
  }

  @Override
  public void lease(LeaseRow lease) {
    if (covers(lease.site())) {
      leases.add(lease.hashCode());
    }
  }

  /**
   * The job of the earliest stored row that the run did not repeat, or null. Ask only once.
   *
   * @param untilMs how far the run was repeated
   */
  @Nullable String firstDifference(ResultFolder stored, long untilMs) {
    PrimitiveIterator.OfInt repeatedJobs = jobs.build().iterator();
    stored.jobs(
        job -> {
          if (covers(job.getHomeSite())
              && repeatedJobs.hasNext()
              && repeatedJobs.nextInt() != hash(job)) {
            differs(job.getId(), job.getEndMs());
          }
        });
    PrimitiveIterator.OfInt repeatedLeases = leases.build().iterator();
    stored.leases(
        lease -> {
          if (covers(lease.site())
              && (repeatedLeases.hasNext()
                  ? repeatedLeases.nextInt() != lease.hashCode()
                  : lease.endMs() < untilMs)) {
            differs(lease.id(), lease.endMs());
          }
        });
    return differing;
  }

  private void differs(String id, long endMs) {
    if (endMs < differingEndMs) {
      differing = id;
      differingEndMs = endMs;
    }
  }

  private boolean covers(String rowSite) {
    return site.isEmpty() || site.equals(rowSite);
  }

  // The words of a reason may change between versions, and decide nothing.
  private static int hash(JobEnded job) {
    return job.toBuilder().clearRanAtHome().clearReason().build().hashCode();
  }
}
