package org.intergrid.sim.workload.jobs;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator over jobs that are found one at a time. */
public abstract class Lookahead implements Iterator<WorkloadJob> {
  private @Nullable WorkloadJob ahead;
  private boolean ended;

  /** The next job, or null at the end, after which it is not called again. */
  protected abstract @Nullable WorkloadJob find();

  @Override
  public final boolean hasNext() {
    if (ahead == null && !ended) {
      ahead = find();
      ended = ahead == null;
    }
    return !ended;
  }

  @Override
  public final WorkloadJob next() {
    WorkloadJob job = hasNext() ? ahead : null;
    if (job == null) {
      throw new NoSuchElementException();
    }
    ahead = null;
    return job;
  }
}
