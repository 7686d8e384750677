package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.rma.site.SiteSettings;

/** What a local scheduler sees of its site during one decision. It checks what the policy asks. */
final class SchedulerView implements LocalScheduler.Site {
  private final SiteSettings settings;
  private final JobBook jobs;
  private final SlotProfile free;
  private final Context context;

  SchedulerView(SiteSettings settings, JobBook jobs, SlotProfile free, Context context) {
    this.settings = settings;
    this.jobs = jobs;
    this.free = free;
    this.context = context;
  }

  @Override
  public long nowMs() {
    return context.nowMs();
  }

  @Override
  public List<? extends LocalScheduler.Job> queue() {
    return jobs.queue;
  }

  @Override
  public boolean isFirstCome() {
    return jobs.queue.isFirstCome();
  }

  @Override
  public List<? extends LocalScheduler.Job> reserved() {
    return List.copyOf(jobs.reserved);
  }

  @Override
  public Availability free() {
    return free;
  }

  @Override
  public long earliestStart(LocalScheduler.Job job) {
    return earliestFrom(job, context.nowMs());
  }

  private long earliestFrom(LocalScheduler.Job job, long fromMs) {
    long reservedMs = job.reservedMs();
    if (reservedMs == Times.NEVER) {
      return free.earliestFit(fromMs, job.estimateMs(), job.slots());
    }
    if (fromMs <= reservedMs) {
      return free.earliestMove(fromMs, reservedMs, job.estimateMs(), job.slots());
    }
    SlotProfile without = free.copy();
    without.add(reservedMs, Times.plus(reservedMs, job.estimateMs()), job.slots());
    return without.earliestFit(fromMs, job.estimateMs(), job.slots());
  }

  @Override
  public void start(LocalScheduler.Job job) {
    ActiveJob entry = checked(job, context.nowMs());
    if (entry.overflow() == Overflow.OFFERED) {
      // The job starts here after all, so the grid must stop seeking slots for it.
      context.send(
          Address.manager(settings.grid()), DestroyDve.newBuilder().setId(job.id()).build());
    }
    context.record(LocalJobStarted.newBuilder().setId(job.id()).build());
  }

  @Override
  public void reserve(LocalScheduler.Job job, long startMs) {
    if (startMs == job.reservedMs()) {
      return;
    }
    LocalJobReserved.Builder reservation = LocalJobReserved.newBuilder().setId(job.id());
    if (startMs != Times.NEVER) {
      checked(job, startMs);
      reservation.setStartMs(startMs);
    }
    context.record(reservation.build());
  }

  private ActiveJob checked(LocalScheduler.Job job, long startMs) {
    if (job instanceof ActiveJob entry
        && entry.phase() == LocalJobLifeCycle.Phase.WAITING
        && startMs >= context.nowMs()
        && earliestFrom(job, startMs) == startMs) {
      return entry;
    }
    throw new CouldNotFinish(
        "the scheduler of %s put %s at %d ms, where it does not fit"
            .formatted(settings.config().getName(), job.id(), startMs));
  }
}
