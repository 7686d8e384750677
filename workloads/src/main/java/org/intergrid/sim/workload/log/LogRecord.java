package org.intergrid.sim.workload.log;

import org.jspecify.annotations.Nullable;

/**
 * What a format reads from one record, before the rules that all formats share. An unknown number
 * is negative.
 *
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
    @Nullable SkipReason skip) {

  public static LogRecord skipped(String partition, SkipReason skip) {
    return new LogRecord("", -1, -1, -1, -1, -1, "", partition, false, skip);
  }
}
