package org.intergrid.sim.workload.models;

import java.util.List;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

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
    return ChangedJobs.map(model.generate(target), job -> job.withBatch(batch));
  }
}
