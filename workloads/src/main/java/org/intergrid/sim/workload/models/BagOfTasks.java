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
 * @param rate a mean gap is between bags
 * @param tasks in each bag
 * @param slots of each task
 */
public record BagOfTasks(
    ArrivalRate rate, int tasks, long meanRunMs, RunTimes runTimes, int slots, double overestimate)
    implements WorkloadModel {
  public BagOfTasks {
    rate.requireStated();
    Ranges.positive("tasks", tasks);
    Ranges.positive("mean-run", meanRunMs);
    Ranges.positive("slots", slots);
    Ranges.overestimate(overestimate);
  }

  @Override
  public Workload generate(WorkloadTarget target) {
    SyntheticWorkload.requireFit(slots, target);
    Supplier<Sampler> samplers = () -> sampler(new Variates(target.seed()));
    // A workload has few bags, so random gaps alone would miss the rate. They are scaled to meet
    // it.
    ArrivalRate taskRate = new ArrivalRate(rate.load(), rate.meanGapMs() / tasks);
    Calibration trial = Calibration.of(samplers.get(), taskRate, target);
    double spanPerBagMs = trial.spanMs() / trial.jobs() * tasks;
    long gapCount = (trial.jobs() - 1) / tasks;
    double scale = gapCount == 0 ? spanPerBagMs : spanPerBagMs * gapCount / trial.gaps();
    return new SyntheticWorkload(samplers, gaps -> gaps * scale, overestimate, target);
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
