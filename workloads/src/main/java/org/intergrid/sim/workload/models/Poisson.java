package org.intergrid.sim.workload.models;

import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.Ranges;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * Jobs of one width that arrive independently, as queueing theory has them. The load is an expected
 * value, and is not fitted to the sample, so that the arrivals stay exactly Poisson.
 *
 * @param overestimate a job's estimate over its run time
 */
public record Poisson(
    ArrivalRate rate, long meanRunMs, RunTimes runTimes, int slots, double overestimate)
    implements WorkloadModel {
  public Poisson {
    rate.requireStated();
    Ranges.positive("mean-run", meanRunMs);
    Ranges.positive("slots", slots);
    Ranges.overestimate(overestimate);
  }

  @Override
  public Workload generate(WorkloadTarget target) {
    SyntheticWorkload.requireFit(slots, target);
    double meanGapMs =
        rate.load() > 0
            ? (double) slots * meanRunMs / rate.workRate(target.slots())
            : rate.meanGapMs();
    SyntheticWorkload.requireEnd(target, meanGapMs * target.jobs());
    return new SyntheticWorkload(
        () -> sampler(new Variates(target.seed())), gaps -> gaps * meanGapMs, overestimate, target);
  }

  private Sampler sampler(Variates variates) {
    return new Sampler() {
      @Override
      void draw() {
        gap = variates.exponential();
        slots = slots();
        runMs = runTimes.drawMs(meanRunMs, variates);
      }
    };
  }
}
