package org.intergrid.rma.jobs;

import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SiteSettings;
import org.intergrid.rma.slurm.SlurmBook;
import org.intergrid.rma.slurm.SlurmScheduler;
import org.intergrid.rma.slurm.SlurmSite;
import org.jspecify.annotations.Nullable;

/** Joins a site's jobs to its Slurm scheduler, if it has one. */
final class SlurmJobs {
  /** Ends a waiting job that can never start. */
  interface Rejection {
    void reject(ActiveJob job, String reason, Context context);
  }

  private final SiteSettings settings;
  private final CapacityBook capacity;
  private final JobBook jobs;
  private final Rejection rejection;
  private @Nullable SlurmScheduler scheduler;

  SlurmJobs(SiteSettings settings, CapacityBook capacity, JobBook jobs, Rejection rejection) {
    this.settings = settings;
    this.capacity = capacity;
    this.jobs = jobs;
    this.rejection = rejection;
  }

  void onArrival(ActiveJob job, Context context) {
    rejectIfRefused(job, context);
    if (jobs.find(job.id()) != null) {
      scheduler().onArrival(context);
    }
  }

  void onChange(Context context) {
    scheduler().onChange(context);
  }

  private SlurmScheduler scheduler() {
    SlurmBook book = Objects.requireNonNull(jobs.slurm);
    if (scheduler == null || !scheduler.serves(book)) {
      scheduler = new SlurmScheduler(book);
    }
    return scheduler;
  }

  /** Rejects a waiting job that Slurm's settings would never let start. */
  void rejectIfRefused(ActiveJob job, Context context) {
    String refusal = jobs.slurm == null ? null : jobs.slurm.refusal(job.id());
    if (refusal != null) {
      rejection.reject(job, refusal, context);
    }
  }

  void runDuePasses(Context context) {
    if (jobs.slurm != null && jobs.slurm.nextWakeMs() <= context.nowMs()) {
      scheduler().onWake(new DecidingSite(context), context);
    }
  }

  private final class DecidingSite implements SlurmSite {
    private final Context context;

    DecidingSite(Context context) {
      this.context = context;
    }

    @Override
    public NodeBook nodeBook() {
      return Objects.requireNonNull(capacity.nodes());
    }

    @Override
    public Availability free() {
      return capacity.localPlan();
    }

    @Override
    public void start(LocalScheduler.Job job, String partition, List<NodeShare> shares) {
      new SchedulerView(settings, jobs, capacity, context).startIn(job, partition, shares);
    }

    @Override
    public void reject(LocalScheduler.Job job, String reason) {
      rejection.reject(jobs.get(job.id()), reason, context);
    }
  }
}
