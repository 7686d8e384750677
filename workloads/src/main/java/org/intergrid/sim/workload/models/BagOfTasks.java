package org.intergrid.sim.workload.models;

import java.util.function.Supplier;
import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.Ranges;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * Bursts of independent tasks. The first bag comes at time zero, the rest after exponential gaps,
 * and each task's user is its bag.
 *
 * @param pace a mean gap is between bags
 * @param tasks in each bag
 * @param slots of each task
 */
public record BagOfTasks(
    ArrivalRate pace, int tasks, long meanRunMs, RunTimes runTimes, int slots, double overestimate)
    implements WorkloadModel {
  public BagOfTasks {
    pace.requireStated();
    Ranges.positive("tasks", tasks);
    Ranges.positive("mean-run", meanRunMs);
    Ranges.positive("slots", slots);
    Ranges.overestimate(overestimate);
  }

  @Override
  public Workload generate(WorkloadTarget demand) {
    SyntheticWorkload.requireFit(slots, demand);
    Supplier<Sampler> samplers = () -> sampler(new Variates(demand.seed()));
    // Bags are few, so their gaps are fitted to the pace; chance alone would leave it far off.
    ArrivalRate taskPace = new ArrivalRate(pace.load(), pace.meanGapMs() / tasks);
    Calibration trial = Calibration.of(samplers.get(), taskPace, demand);
    double spanPerBagMs = trial.spanMs() / trial.jobs() * tasks;
    long gapCount = (trial.jobs() - 1) / tasks;
    double scale = gapCount == 0 ? spanPerBagMs : spanPerBagMs * gapCount / trial.gaps();
    return new SyntheticWorkload(samplers, gaps -> gaps * scale, overestimate, demand);
  }

  private Sampler sampler(Variates variates) {
    return new Sampler() {
      private long drawn;

      @Override
      void draw() {
        gap = 0;
        if (drawn % tasks == 0) {
          gap = drawn == 0 ? 0 : variates.exponential();
          user = "bag-" + (drawn / tasks + 1);
        }
        drawn++;
        slots = slots();
        runMs = runTimes.drawMs(meanRunMs, variates);
      }
    };
  }
}
