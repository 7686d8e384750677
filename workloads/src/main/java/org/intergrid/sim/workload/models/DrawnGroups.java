package org.intergrid.sim.workload.models;

import java.util.List;
import java.util.stream.IntStream;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * Makes some of a model's jobs heterogeneous: two or three parts that share its slots, of which the
 * later ones end sooner. The draws are apart from the model's, so the jobs are otherwise the same.
 */
public final class DrawnGroups implements WorkloadModel {
  private static final int MOST_PARTS = 3;

  private final WorkloadModel model;
  private final double share;

  /** This share of the jobs that have several slots are split. */
  public DrawnGroups(WorkloadModel model, double share) {
    this.model = model;
    this.share = share;
  }

  @Override
  public Workload generate(WorkloadTarget target) {
    long seed = Draws.mix(target.seed(), "groups");
    return ChangedJobs.split(model.generate(target), job -> partsOf(job, seed));
  }

  private List<WorkloadJob> partsOf(WorkloadJob job, long seed) {
    double draw = Draws.uniform(Draws.mix(seed, job.number()));
    if (job.slots() < 2 || draw >= share) {
      return List.of(job);
    }
    int count = Math.min(job.slots(), draw < share / 2 ? 2 : MOST_PARTS);
    BatchFacts batch = job.batch().toBuilder().setGroup(job.number()).setGroupSize(count).build();
    return IntStream.range(0, count)
        .mapToObj(
            at ->
                new WorkloadJob(
                    job.number() + "+" + at,
                    job.submitMs(),
                    (job.slots() + at) / count,
                    job.runMs() / (at + 1),
                    Math.max(1, job.estimateMs() / (at + 1)),
                    job.user(),
                    job.loggedWaitMs(),
                    job.resources(),
                    batch))
        .toList();
  }
}
