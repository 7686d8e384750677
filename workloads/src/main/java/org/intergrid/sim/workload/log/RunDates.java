package org.intergrid.sim.workload.log;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.intergrid.protocol.time.Times;

/** The dates of one run, in milliseconds since 1970. One that is unknown is -1. */
public record RunDates(long submitMs, long eligibleMs, long startMs, long endMs) {
  private static final int DATES = 4;

  /**
   * The dates as a log gives them. Slurm's database has 0 for one that never came, which other
   * tools print as the first day of 1970 in their own zone.
   */
  public static RunDates logged(long submitMs, long eligibleMs, long startMs, long endMs) {
    boolean unixTimes =
        Math.max(submitMs, eligibleMs) >= Dates.EARLIEST_UNIX_MS
            || Math.min(startMs, endMs) >= Dates.EARLIEST_UNIX_MS;
    return unixTimes
        ? new RunDates(
            unlessZero(submitMs), unlessZero(eligibleMs), unlessZero(startMs), unlessZero(endMs))
        : new RunDates(submitMs, eligibleMs, startMs, endMs);
  }

  private static long unlessZero(long ms) {
    return ms < Times.DAY ? -1 : ms;
  }

  /** When the job began to wait for slots. */
  public long arrivalMs() {
    return submitMs < 0 ? eligibleMs : Math.max(submitMs, eligibleMs);
  }

  /** Or -1 if unknown. */
  public long waitMs() {
    return startMs < 0 || startMs < submitMs ? -1 : Math.max(0, startMs - arrivalMs());
  }

  /** From start to end, or -1 if unknown. */
  public long spanMs() {
    return startMs < 0 || endMs < 0 ? -1 : endMs - startMs;
  }

  /**
   * When the clocks go back, an hour's local times come twice. This picks the readings that are in
   * order, then those that fit the span, then those that follow the record before, then the first.
   *
   * @param later the second reading of each of these dates
   * @param knownSpanMs from start to end by another column, or -1
   */
  public RunDates orLater(RunDates later, long knownSpanMs, long lastSubmitMs) {
    if (equals(later)) {
      return this;
    }
    long shiftMs = later.submitMs - submitMs;
    boolean overtaken =
        lastSubmitMs > submitMs + Times.MINUTE && lastSubmitMs <= submitMs + shiftMs;
    return IntStream.range(0, 1 << DATES)
        .mapToObj(
            choice ->
                new RunDates(
                    (choice & 8) == 0 ? submitMs : later.submitMs,
                    (choice & 4) == 0 ? eligibleMs : later.eligibleMs,
                    (choice & 2) == 0 ? startMs : later.startMs,
                    (choice & 1) == 0 ? endMs : later.endMs))
        .min(
            Comparator.comparingInt(RunDates::disorder)
                .thenComparingLong(
                    dates -> knownSpanMs < 0 ? 0 : Math.abs(dates.spanMs() - knownSpanMs))
                .thenComparing(dates -> overtaken && dates.submitMs == submitMs))
        .orElseThrow();
  }

  private int disorder() {
    int faults = 0;
    long lastMs = -1;
    for (long ms : new long[] {submitMs, eligibleMs, startMs, endMs}) {
      faults += ms >= 0 && ms < lastMs ? 1 : 0;
      lastMs = Math.max(lastMs, ms);
    }
    return faults;
  }
}
