package org.intergrid.sim.report;

/**
 * The exact means of some counts over time, in a fixed number of buckets. The buckets double in
 * width as time goes on, and changes may come in any order.
 */
public final class Timeline {
  private static final int BUCKETS = 256;

  private final long originMs;

  // For each count and bucket: the sum of the changes in it, and of each one times its time.
  private final double[][] changes;
  private final double[][] moments;
  private int widthBits;

  /** Changes before the origin count from the origin. */
  public Timeline(int counts, long originMs) {
    this.originMs = originMs;
    changes = new double[counts][BUCKETS];
    moments = new double[counts][BUCKETS];
  }

  /** Raises a count over a span. */
  public void add(int count, long startMs, long endMs, long amount) {
    if (startMs < endMs) {
      change(count, startMs, amount);
      change(count, endMs, -amount);
    }
  }

  /** Changes a count from a time onwards. */
  public void change(int count, long atMs, long amount) {
    long offsetMs = Math.max(0, atMs - originMs);
    reach(offsetMs);
    int bucket = (int) (offsetMs >> widthBits);
    changes[count][bucket] += amount;
    moments[count][bucket] += (double) amount * offsetMs;
  }

  private void reach(long offsetMs) {
    while (offsetMs >> widthBits >= BUCKETS) {
      widthBits++;
      for (int count = 0; count < changes.length; count++) {
        halve(changes[count]);
        halve(moments[count]);
      }
    }
  }

  private static void halve(double[] sums) {
    for (int i = 0; i < BUCKETS; i++) {
      sums[i] = i < BUCKETS / 2 ? sums[2 * i] + sums[2 * i + 1] : 0;
    }
  }

  public long bucketMs() {
    return 1L << widthBits;
  }

  /**
   * A count's mean in each bucket from the origin. The last bucket stops at the end given, which no
   * change may follow.
   */
  public double[] means(int count, long endMs) {
    long spanMs = Math.max(1, endMs - originMs);
    reach(spanMs);
    double[] means = new double[(int) ((spanMs - 1) >> widthBits) + 1];
    double level = 0;
    for (int i = 0; i < means.length; i++) {
      double fromMs = (double) i * bucketMs();
      double toMs = Math.min(fromMs + bucketMs(), spanMs);
      means[i] = level + (changes[count][i] * toMs - moments[count][i]) / (toMs - fromMs);
      level += changes[count][i];
    }
    return means;
  }
}
