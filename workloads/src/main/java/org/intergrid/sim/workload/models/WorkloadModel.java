package org.intergrid.sim.workload.models;

import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/** A recipe for synthetic jobs. */
public interface WorkloadModel {
  /**
   * The jobs for one site or grid, made as they are asked for.
   *
   * @throws IllegalArgumentException if the model cannot meet the target
   */
  Workload generate(WorkloadTarget target);
}
