package org.intergrid.sim.workload.models;

import java.util.Arrays;
import org.intergrid.protocol.time.Times;

/**
 * The rush hours of the Lublin–Feitelson model. A balance is counted in half hours of average
 * traffic, and a busy half hour uses up more of it than a quiet one.
 */
final class DailyCycle {
  private static final int BUCKETS = 48;
  private static final double BUCKET_MS = 30 * Times.MINUTE;
  private static final double SHAPE = 8.1737;
  private static final double SCALE = 3.9631;

  /** The balance used up from midnight to the start of each bucket, and to the next midnight. */
  private static final double[] BEFORE = accumulateWeights();

  private DailyCycle() {}

  /** The time at which a balance runs out. */
  static double timeMs(double balance) {
    double days = Math.floor(balance / BUCKETS);
    double left = Math.max(0, balance - days * BUCKETS);
    int found = Arrays.binarySearch(BEFORE, left);
    int bucket = Math.min(found >= 0 ? found : -found - 2, BUCKETS - 1);
    double part = (left - BEFORE[bucket]) / (BEFORE[bucket + 1] - BEFORE[bucket]);
    return (days * BUCKETS + bucket + part) * BUCKET_MS;
  }

  /** The balance that runs out at a time. */
  static double balance(double timeMs) {
    double buckets = timeMs / BUCKET_MS;
    double days = Math.floor(buckets / BUCKETS);
    double left = buckets - days * BUCKETS;
    int bucket = Math.min((int) left, BUCKETS - 1);
    return days * BUCKETS
        + BEFORE[bucket]
        + (left - bucket) * (BEFORE[bucket + 1] - BEFORE[bucket]);
  }

  private static double[] accumulateWeights() {
    double[] before = new double[BUCKETS + 1];
    for (int i = 11; i < 11 + BUCKETS; i++) {
      before[(i - 1) % BUCKETS + 1] = lowerGamma((i + 0.5) / SCALE) - lowerGamma((i - 0.5) / SCALE);
    }
    for (int i = 1; i <= BUCKETS; i++) {
      before[i] += before[i - 1];
    }
    double total = before[BUCKETS];
    for (int i = 1; i <= BUCKETS; i++) {
      before[i] = before[i] / total * BUCKETS;
    }
    return before;
  }

  /** The gamma distribution's CDF, less the constant factor that scaling to mean 1 removes. */
  private static double lowerGamma(double x) {
    double term = 1 / SHAPE;
    double sum = term;
    for (int n = 1; n < 100; n++) {
      term *= x / (SHAPE + n);
      sum += term;
    }
    return sum * StrictMath.exp(SHAPE * StrictMath.log(x) - x);
  }
}
