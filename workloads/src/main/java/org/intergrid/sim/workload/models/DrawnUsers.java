package org.intergrid.sim.workload.models;

import java.util.Arrays;
import org.intergrid.protocol.Draws;
import org.intergrid.sim.workload.jobs.Ranges;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * Gives a model's jobs to users, by Zipf's law: a few submit most of them, as in real logs. The
 * draws are apart from the model's, so the jobs are otherwise the same.
 */
public final class DrawnUsers implements WorkloadModel {
  private final WorkloadModel model;

  /** For each user, the sum of the weights up to theirs. */
  private final double[] cumulative;

  /**
   * Users named {@code user-1} and on, the busiest first.
   *
   * @param skew the n-th user submits in proportion to n to the power of minus this
   */
  public DrawnUsers(WorkloadModel model, int users, double skew) {
    Ranges.positive("users", users);
    if (skew < 0) {
      throw new IllegalArgumentException("user-skew must be 0 or more");
    }
    this.model = model;
    cumulative = new double[users];
    double sum = 0;
    for (int i = 0; i < users; i++) {
      sum += StrictMath.pow(i + 1, -skew);
      cumulative[i] = sum;
    }
  }

  @Override
  public Workload generate(WorkloadTarget target) {
    Workload jobs = model.generate(target);
    long seed = Draws.mix(target.seed(), "users");
    return ChangedJobs.map(jobs, job -> withUser(job, seed));
  }

  private WorkloadJob withUser(WorkloadJob job, long seed) {
    // Jobs that the model has given to one user, as it does a bag's tasks, stay together.
    double draw = Draws.uniform(Draws.mix(seed, job.user().isEmpty() ? job.number() : job.user()));
    int found = Arrays.binarySearch(cumulative, draw * cumulative[cumulative.length - 1]);
    int user = 1 + (found >= 0 ? found : -found - 1);
    return job.withUser("user-" + user);
  }
}
