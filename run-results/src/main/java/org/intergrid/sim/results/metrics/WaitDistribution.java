package org.intergrid.sim.results.metrics;

import java.util.Arrays;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.IntCountsHistogram;
import org.intergrid.protocol.wire.JobEnded;
import org.jspecify.annotations.Nullable;

/**
 * The waits of some jobs, in memory that does not grow with their number. Its percentiles depend
 * only on the waits, and not on the order in which they were added or merged.
 */
public final class WaitDistribution {
  /** So many waits above zero are kept as they are. With more, all of them go into a histogram. */
  static final int MOST_EXACT = 1024;

  /** The middle of a bucket is then within 1/256 of any wait in it. */
  private static final int SIGNIFICANT_DIGITS = 2;

  private static final long[] NONE = {};

  // Jobs that start at once are often the most, and need only be counted.
  private long zeros;
  private long[] exactMs = NONE;
  private int exactCount;
  private int sortedCount;
  private @Nullable AbstractHistogram histogram;
  private long shortestMs = Long.MAX_VALUE;
  private long longestMs;

  /** The wait of a job that started. Work that its checkpoints saved is not waiting. */
  public static long waitMs(JobEnded job) {
    return job.getStartMs() - job.getSubmitMs() - job.getKeptRunMs();
  }

  public void add(long waitMs) {
    if (waitMs <= 0) {
      zeros++;
      return;
    }
    shortestMs = Math.min(shortestMs, waitMs);
    longestMs = Math.max(longestMs, waitMs);
    if (histogram != null || exactCount == MOST_EXACT) {
      histogramWithRoomFor(1).recordValue(waitMs);
      return;
    }
    if (exactCount == exactMs.length) {
      exactMs = Arrays.copyOf(exactMs, Math.max(4, 2 * exactCount));
    }
    exactMs[exactCount++] = waitMs;
  }

  void addAll(WaitDistribution other) {
    zeros += other.zeros;
    for (int i = 0; i < other.exactCount; i++) {
      add(other.exactMs[i]);
    }
    if (other.histogram != null) {
      histogramWithRoomFor(other.histogram.getTotalCount()).add(other.histogram);
      shortestMs = Math.min(shortestMs, other.shortestMs);
      longestMs = Math.max(longestMs, other.longestMs);
    }
  }

  private AbstractHistogram histogramWithRoomFor(long more) {
    if (histogram == null) {
      // With small counters it is little larger than the exact waits that it replaces.
      histogram = new IntCountsHistogram(SIGNIFICANT_DIGITS);
      for (int i = 0; i < exactCount; i++) {
        histogram.recordValue(exactMs[i]);
      }
      exactMs = NONE;
      exactCount = 0;
    }
    if (histogram.getTotalCount() + more > Integer.MAX_VALUE
        && histogram instanceof IntCountsHistogram) {
      Histogram wider = new Histogram(SIGNIFICANT_DIGITS);
      wider.add(histogram);
      histogram = wider;
    }
    return histogram;
  }

  private long count() {
    return zeros + (histogram == null ? exactCount : histogram.getTotalCount());
  }

  /** NaN if there are no waits. */
  double longestMs() {
    return count() == 0 ? Double.NaN : longestMs;
  }

  /**
   * Interpolates between the two nearest waits, as pandas, R and spreadsheets do. It is NaN if
   * there are no waits.
   */
  public double percentileMs(int percent) {
    if (count() == 0) {
      return Double.NaN;
    }
    if (sortedCount != exactCount) {
      Arrays.sort(exactMs, 0, exactCount);
      sortedCount = exactCount;
    }
    long hundredths = (count() - 1) * percent;
    long below = atRank(hundredths / 100);
    long above = atRank((hundredths + 99) / 100);
    return below + (double) (above - below) * (hundredths % 100) / 100;
  }

  /** The shortest wait has rank 0. */
  private long atRank(long rank) {
    if (rank < zeros) {
      return 0;
    }
    if (histogram == null) {
      return exactMs[(int) (rank - zeros)];
    }
    // Half a place to spare keeps rounding from choosing a neighbour.
    double percent = 100 * (rank - zeros + 0.5) / histogram.getTotalCount();
    long middleMs = histogram.medianEquivalentValue(histogram.getValueAtPercentile(percent));
    return Math.max(shortestMs, Math.min(longestMs, middleMs));
  }
}
