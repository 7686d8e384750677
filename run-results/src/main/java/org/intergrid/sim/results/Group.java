package org.intergrid.sim.results;

import java.util.OptionalDouble;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.Outcome;

/**
 * The counts and metrics of one set of jobs: all, or those of a kind, a grid, a site, a width or a
 * user.
 */
@PublicApi
public final class Group {
  private final long[] counts;
  private final long[] measured;
  private final double[] metrics;

  /** Takes counts by outcome number, and metrics by ordinal with NaN for none. */
  @InternalApi
  public Group(long[] counts, long[] measured, double[] metrics) {
    this.counts = counts;
    this.measured = measured;
    this.metrics = metrics;
  }

  public long submitted() {
    long sum = 0;
    for (long count : counts) {
      sum += count;
    }
    return sum;
  }

  public long count(Outcome outcome) {
    return counts[outcome.getNumber()];
  }

  /** Of those with this outcome, how many were submitted in the span that the metrics cover. */
  public long measured(Outcome outcome) {
    return measured[outcome.getNumber()];
  }

  /** Empty if there was nothing to average. */
  public OptionalDouble metric(Metric metric) {
    double value = metrics[metric.ordinal()];
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }
}
