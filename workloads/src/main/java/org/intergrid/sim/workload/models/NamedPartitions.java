package org.intergrid.sim.workload.models;

import java.util.Iterator;
import java.util.List;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.sim.workload.jobs.Lookahead;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;
import org.jspecify.annotations.Nullable;

/** Submits each of a model's jobs to the same partitions, and changes nothing else. */
public final class NamedPartitions implements WorkloadModel {
  private final WorkloadModel model;
  private final BatchFacts batch;

  public NamedPartitions(WorkloadModel model, List<String> partitions) {
    this.model = model;
    batch = BatchFacts.newBuilder().addAllPartitions(partitions).build();
  }

  @Override
  public Workload generate(WorkloadTarget target) {
    Workload jobs = model.generate(target);
    return () -> {
      Iterator<WorkloadJob> drawn = jobs.iterator();
      return new Lookahead() {
        @Override
        protected @Nullable WorkloadJob find() {
          return drawn.hasNext() ? submitted(drawn.next()) : null;
        }
      };
    };
  }

  private WorkloadJob submitted(WorkloadJob job) {
    return new WorkloadJob(
        job.number(),
        job.submitMs(),
        job.slots(),
        job.runMs(),
        job.estimateMs(),
        job.user(),
        job.loggedWaitMs(),
        job.resources(),
        batch);
  }
}
