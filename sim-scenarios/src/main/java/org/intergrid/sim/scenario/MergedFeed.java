package org.intergrid.sim.scenario;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.intergrid.engine.Feed;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.jspecify.annotations.Nullable;

/** A component's fixed messages and its workload, by time. At one instant the fixed come first. */
final class MergedFeed implements Iterator<Feed> {
  private final List<Feed> fixed;
  private final Arrivals arrivals;
  private final Iterator<WorkloadJob> jobs;
  private int taken;
  private @Nullable WorkloadJob job;

  MergedFeed(List<Feed> fixed, Arrivals arrivals) {
    this.fixed = fixed;
    this.arrivals = arrivals;
    this.jobs = arrivals.jobs().iterator();
    this.job = nextJob();
  }

  private @Nullable WorkloadJob nextJob() {
    WorkloadJob next = jobs.hasNext() ? jobs.next() : null;
    return next != null && next.submitMs() < arrivals.untilMs() ? next : null;
  }

  @Override
  public boolean hasNext() {
    return job != null || taken < fixed.size();
  }

  @Override
  public Feed next() {
    WorkloadJob due = job;
    if (taken < fixed.size() && (due == null || fixed.get(taken).atMs() <= due.submitMs())) {
      return fixed.get(taken++);
    } else if (due == null) {
      throw new NoSuchElementException();
    }
    job = nextJob();
    return new Feed(due.submitMs(), arrivals.submission(due));
  }
}
