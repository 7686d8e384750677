package org.intergrid.sim.workload.models;

import java.util.function.Supplier;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.Ranges;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * Lublin and Feitelson's model of rigid parallel jobs (JPDC 63(11), 2003), with their parameters
 * for all jobs together.
 *
 * @param overestimate a job's estimate over its run time
 */
public record Lublin(ArrivalRate rate, double overestimate) implements WorkloadModel {
  /** The machine that the model was fitted to, which stands in where a grid has no sites. */
  private static final int FITTED_SLOTS = 128;

  public Lublin {
    Ranges.overestimate(overestimate);
  }

  @Override
  public Workload generate(WorkloadTarget target) {
    int widest = target.widest() > 0 ? target.widest() : FITTED_SLOTS;
    Supplier<Sampler> samplers = () -> new LublinSampler(new Variates(target.seed()), widest);
    double scale = gapScale(samplers.get(), target);
    return new SyntheticWorkload(
        samplers, gaps -> DailyCycle.timeMs(gaps * scale), overestimate, target);
  }

  /** Gaps are scaled before the daily cycle applies, so that a day stays 24 hours long. */
  private double gapScale(Sampler sampler, WorkloadTarget target) {
    if (rate.load() == 0 && rate.meanGapMs() == 0) {
      return 1;
    }
    Calibration trial = Calibration.of(sampler, rate, target);
    return DailyCycle.balance(trial.spanMs()) / trial.gaps();
  }

  private static final class LublinSampler extends Sampler {
    private static final double SERIAL = 0.244;
    private static final double POWER_OF_TWO = 0.576;
    private static final double LN_2 = StrictMath.log(2);

    private final Variates variates;
    private final int widest;
    private final double lowLog;
    private final double kneeLog;
    private final double topLog;

    LublinSampler(Variates variates, int widest) {
      this.variates = variates;
      this.widest = widest;
      topLog = StrictMath.log(widest) / LN_2;
      // Sizes are drawn from two ranges that meet at a knee. On fewer than ten slots the model's
      // knee would lie below the smallest size, so it is raised to that.
      lowLog = Math.min(0.8, topLog);
      kneeLog = Math.max(lowLog, topLog - 2.5);
    }

    @Override
    void draw() {
      slots = drawSize();
      double shortShare = 0.78 - 0.0054 * slots;
      double runLog;
      do {
        runLog =
            variates.uniform() < shortShare ? variates.gamma(4.2, 0.94) : variates.gamma(312, 0.03);
      } while (runLog > 12);
      runMs = (long) StrictMath.exp(runLog) * Times.SECOND;
      double gapLog;
      do {
        gapLog = variates.gamma(10.2303 * 1.0225, 0.4871);
      } while (gapLog > 13);
      gap = StrictMath.exp(gapLog) / 1800;
    }

    private int drawSize() {
      double kind = variates.uniform();
      if (kind <= SERIAL) {
        return 1;
      }
      double sizeLog =
          variates.uniform() < 0.86
              ? variates.uniform(lowLog, kneeLog)
              : variates.uniform(kneeLog, topLog);
      long size =
          kind <= SERIAL + POWER_OF_TWO
              ? 1L << Math.round(sizeLog)
              : Math.round(StrictMath.exp(sizeLog * LN_2));
      return (int) Math.min(size, widest);
    }
  }
}
