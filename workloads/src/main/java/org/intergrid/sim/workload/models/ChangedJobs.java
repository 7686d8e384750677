package org.intergrid.sim.workload.models;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.intergrid.sim.workload.jobs.Lookahead;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.jspecify.annotations.Nullable;

/** A model's jobs, each changed as it is drawn. */
final class ChangedJobs {
  private ChangedJobs() {}

  static Workload map(Workload jobs, UnaryOperator<WorkloadJob> change) {
    return split(jobs, job -> List.of(change.apply(job)));
  }

  /** Each job becomes one or more. */
  static Workload split(Workload jobs, Function<WorkloadJob, List<WorkloadJob>> change) {
    return () ->
        new Lookahead() {
          private final Iterator<WorkloadJob> drawn = jobs.iterator();
          private Iterator<WorkloadJob> changed = Collections.emptyIterator();

          @Override
          protected @Nullable WorkloadJob find() {
            if (!changed.hasNext() && drawn.hasNext()) {
              changed = change.apply(drawn.next()).iterator();
            }
            return changed.hasNext() ? changed.next() : null;
          }
        };
  }
}
