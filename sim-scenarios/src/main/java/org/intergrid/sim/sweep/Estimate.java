package org.intergrid.sim.sweep;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.statistics.distribution.TDistribution;

/** A mean with its Student 95% interval. NaN stands for whatever the sample cannot give. */
record Estimate(double mean, double low, double high) {
  static final Estimate NONE = new Estimate(Double.NaN, Double.NaN, Double.NaN);

  private static final Map<Integer, Double> QUANTILES = new ConcurrentHashMap<>();

  /**
   * Leaves NaNs out. Values that are all equal get no interval, as one of no width would claim
   * certainty.
   */
  static Estimate of(double... sample) {
    double[] values = Arrays.stream(sample).filter(value -> !Double.isNaN(value)).toArray();
    int count = values.length;
    if (count == 0) {
      return NONE;
    }
    if (Arrays.stream(values).allMatch(value -> value == values[0])) {
      return new Estimate(values[0], Double.NaN, Double.NaN);
    }
    double mean = Arrays.stream(values).sum() / count;
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    double quantile =
        QUANTILES.computeIfAbsent(
            count, n -> TDistribution.of(n - 1).inverseCumulativeProbability(0.975));
    double margin = quantile * Math.sqrt(squares / (count - 1) / count);
    return new Estimate(mean, mean - margin, mean + margin);
  }
}
