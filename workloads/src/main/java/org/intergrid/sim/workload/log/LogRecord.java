package org.intergrid.sim.workload.log;

import org.jspecify.annotations.Nullable;

/**
 * What a format reads from one record, before the rules that all formats share. An unknown number
 * is negative.
 *
 * @param submitMs when it became eligible to run, if the log says
 * @param user empty if unknown
 * @param partition {@link Partition#UNKNOWN} if unknown
 * @param part whether this may be one stretch of a job that also has a summary record
 * @param skip a reason that only the format can see
 */
public record LogRecord(
    String number,
    long submitMs,
    long waitMs,
    long runMs,
    long requestedMs,
    long slots,
    String user,
    String partition,
    boolean part,
    @Nullable SkipReason skip,
    JobDetails details) {

  public static LogRecord skipped(String cluster, String partition, SkipReason skip) {
    JobDetails none = JobDetails.NONE;
    return new LogRecord(
        "",
        -1,
        -1,
        -1,
        -1,
        -1,
        "",
        partition,
        false,
        skip,
        new JobDetails(cluster, none.queue(), 0, none.resources(), none.batch(), false));
  }

  /** The same run, counted as having arrived at another time. */
  LogRecord arrivingAt(long atMs) {
    return new LogRecord(
        number,
        atMs,
        waitMs < 0 ? -1 : Math.max(0, submitMs + waitMs - atMs),
        runMs,
        requestedMs,
        slots,
        user,
        partition,
        part,
        skip,
        details);
  }
}
