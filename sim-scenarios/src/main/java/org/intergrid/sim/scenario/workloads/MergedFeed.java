package org.intergrid.sim.scenario.workloads;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.intergrid.engine.Feed;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.jspecify.annotations.Nullable;

/**
 * A component's configuration and scripted messages, merged by time with its workload's jobs. At
 * any one instant the jobs come last.
 */
public final class MergedFeed implements Iterator<Feed> {
  private final List<Feed> messages;
  private final Arrivals arrivals;
  private final Iterator<WorkloadJob> jobs;
  private int taken;
  private @Nullable WorkloadJob job;

  public MergedFeed(List<Feed> messages, Arrivals arrivals) {
    this.messages = messages;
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
    return job != null || taken < messages.size();
  }

  @Override
  public Feed next() {
    WorkloadJob due = job;
    if (taken < messages.size() && (due == null || messages.get(taken).atMs() <= due.submitMs())) {
      return messages.get(taken++);
    } else if (due == null) {
      throw new NoSuchElementException();
    }
    job = nextJob();
    return new Feed(due.submitMs(), arrivals.submission(due));
  }
}
