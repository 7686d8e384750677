package org.intergrid.sim.workload.models;

import java.util.List;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * Gives each of a model's jobs one entry of a mix of resources. The draws are apart from the
 * model's, so the jobs are otherwise the same.
 */
public final class DrawnResources implements WorkloadModel {
  /**
   * One entry of the mix.
   *
   * @param weight jobs draw the entries in proportion to this
   * @param mostSlots wider jobs do not draw it
   */
  public record MixEntry(int weight, int mostSlots, JobResources resources) {}

  private final WorkloadModel model;
  private final List<MixEntry> mix;

  public DrawnResources(WorkloadModel model, List<MixEntry> mix) {
    this.model = model;
    this.mix = List.copyOf(mix);
  }

  @Override
  public Workload generate(WorkloadTarget target) {
    Workload jobs = model.generate(target);
    long seed = Draws.mix(target.seed(), "resources");
    return ChangedJobs.map(jobs, job -> withResources(job, seed));
  }

  private WorkloadJob withResources(WorkloadJob job, long seed) {
    List<MixEntry> open = mix.stream().filter(entry -> job.slots() <= entry.mostSlots).toList();
    double draw =
        Draws.uniform(Draws.mix(seed, job.number()))
            * open.stream().mapToLong(MixEntry::weight).sum();
    for (MixEntry entry : open) {
      draw -= entry.weight;
      if (draw < 0) {
        return job.withResources(entry.resources);
      }
    }
    return job;
  }
}
