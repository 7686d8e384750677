package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Times;
import org.intergrid.rma.site.SiteSettings;
import org.jspecify.annotations.Nullable;

/** Describes a site's local jobs to its policies. */
public final class JobWork {
  private final SiteSettings settings;
  private final JobBook jobs;

  public JobWork(SiteSettings settings, JobBook jobs) {
    this.settings = settings;
    this.jobs = jobs;
  }

  public List<Work> running() {
    return jobs.running.stream().map(this::describe).toList();
  }

  public List<WaitingWork> waiting() {
    return List.copyOf(jobs.queue);
  }

  /** Null unless the job is running. */
  public @Nullable Work running(String id) {
    ActiveJob job = jobs.find(id);
    return job == null || !job.isRunning() ? null : describe(job);
  }

  private Work describe(ActiveJob job) {
    return new Work(
        job.id(),
        job.user(),
        job.grid(),
        job.via(),
        "",
        settings.config().getName(),
        true,
        job.slots(),
        job.estimateMs(),
        job.submitMs,
        Times.NEVER,
        job.startMs);
  }
}
