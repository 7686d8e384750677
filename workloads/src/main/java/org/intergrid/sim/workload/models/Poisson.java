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
    ArrivalRate pace, long meanRunMs, RunTimes runTimes, int slots, double overestimate)
    implements WorkloadModel {
  public Poisson {
    pace.requireStated();
    Ranges.positive("mean-run", meanRunMs);
    Ranges.positive("slots", slots);
    Ranges.overestimate(overestimate);
  }

  @Override
  public Workload generate(WorkloadTarget demand) {
    SyntheticWorkload.requireFit(slots, demand);
    double meanGapMs =
        pace.load() > 0
            ? (double) slots * meanRunMs / pace.workRate(demand.slots())
            : pace.meanGapMs();
    SyntheticWorkload.requireEnd(demand, meanGapMs * demand.jobs());
    return new SyntheticWorkload(
        () -> sampler(new Variates(demand.seed())), gaps -> gaps * meanGapMs, overestimate, demand);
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
