package org.intergrid.sim.workload.models;

import java.util.Iterator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.jobs.Lookahead;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;
import org.jspecify.annotations.Nullable;

/**
 * A sampler's jobs, laid out in time.
 *
 * @param clock turns the sum of the gaps so far into milliseconds
 */
record SyntheticWorkload(
    Supplier<Sampler> samplers,
    DoubleUnaryOperator clock,
    double overestimate,
    WorkloadTarget target)
    implements Workload {

  /** Rejects a rate so slow that the jobs asked for would not fit in simulated time. */
  static void requireEnd(WorkloadTarget target, double spanMs) {
    if (target.untilMs() == Times.NEVER && spanMs > Times.LONGEST / 2.0) {
      throw new IllegalArgumentException(
          "these jobs would take over 5,000 years to arrive; ask for fewer, or a faster pace");
    }
  }

  static void requireFit(int slots, WorkloadTarget target) {
    if (target.widest() > 0 && slots > target.widest()) {
      throw new IllegalArgumentException(
          "jobs of "
              + slots
              + " slots are wider than the site; lower 'slots' to "
              + target.widest()
              + " or less");
    }
  }

  @Override
  public Iterator<WorkloadJob> iterator() {
    Sampler sampler = samplers.get();
    long endMs = Math.min(target.untilMs(), Times.LONGEST);
    return new Lookahead() {
      private long made;
      private double gaps;

      @Override
      protected @Nullable WorkloadJob find() {
        if (made == target.jobs()) {
          return null;
        }
        sampler.draw();
        gaps += sampler.gap;
        long submitMs = Math.round(clock.applyAsDouble(gaps));
        if (submitMs >= endMs) {
          return null;
        }
        long runMs = Math.min(sampler.runMs, Times.LONGEST);
        long estimateMs = Math.min(Math.round(runMs * overestimate), Times.LONGEST);
        return new WorkloadJob(
            Long.toString(++made), submitMs, sampler.slots, runMs, estimateMs, sampler.user, -1);
      }
    };
  }
}
