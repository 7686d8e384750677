package org.intergrid.sim.compare;

import java.util.Arrays;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.metrics.WaitDistribution;
import org.jspecify.annotations.Nullable;

/**
 * How one group's jobs fared in the two runs. Times are seconds, with NaN for nothing to average.
 */
final class GroupChange {
  final InOneRun before = new InOneRun();
  final InOneRun after = new InOneRun();
  private final long[] counts = new long[JobPair.JobChange.values().length];

  /** The group in one run. Its times are of the jobs that completed in both, so like meets like. */
  static final class InOneRun {
    private final WaitDistribution waits = new WaitDistribution();
    private long completed;
    private double waitsMs;
    private double responsesMs;
    private long cost;

    private void add(@Nullable ComparedJob job, boolean completedInBoth) {
      if (job == null) {
        return;
      }
      cost = Times.plus(cost, job.cost());
      if (completedInBoth) {
        completed++;
        waits.add(job.waitMs());
        waitsMs += job.waitMs();
        responsesMs += job.responseMs();
      }
    }

    double meanWait() {
      return waitsMs / completed / Times.SECOND;
    }

    double p95Wait() {
      return waits.percentileMs(95) / Times.SECOND;
    }

    double meanResponse() {
      return responsesMs / completed / Times.SECOND;
    }

    /** Of all its jobs in this run, in whole units. */
    double cost() {
      return (double) cost / Money.UNIT;
    }
  }

  void add(JobPair pair) {
    counts[pair.change().ordinal()]++;
    before.add(pair.before(), pair.completedInBoth());
    after.add(pair.after(), pair.completedInBoth());
  }

  long count(JobPair.JobChange change) {
    return counts[change.ordinal()];
  }

  /** Those that either run has. */
  long jobs() {
    return Arrays.stream(counts).sum();
  }

  long completedInBoth() {
    return before.completed;
  }

  /** The second run's total wait less the first's. */
  double totalWaitDiff() {
    return (after.waitsMs - before.waitsMs) / Times.SECOND;
  }
}
