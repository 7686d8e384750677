package org.intergrid.rma.jobs;

import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.ReviewPlanned;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Decides what becomes of a site's own jobs: queued, started, ended or offered to the grid. */
public final class LocalJobs {
  private static final String TOO_LATE = "could not start within the site's max-wait";
  private static final String ABSENT = "the site is not in the federation";

  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final JobBook jobs;
  private final WaitingPlan waitingPlan;
  private final QueueSorting sorting;
  private final GroupScheduling groups;
  private final PartitionedQueues partitions;
  private final SlurmJobs slurm;
  private final JobFit fit;
  private final OverflowOffers offers;

  public LocalJobs(
      SiteSettings settings, SitePolicies policies, CapacityBook capacity, JobBook jobs) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.jobs = jobs;
    waitingPlan = new WaitingPlan(settings, capacity, jobs);
    groups = new GroupScheduling(policies, capacity, jobs);
    fit = new JobFit(policies, capacity, jobs);
    offers = new OverflowOffers(settings, policies, capacity, jobs, waitingPlan);
    sorting = new QueueSorting(policies, jobs.queue);
    partitions = new PartitionedQueues(settings, policies, capacity, jobs);
    slurm =
        new SlurmJobs(
            settings,
            capacity,
            jobs,
            (job, reason, context) -> end(job, Outcome.REJECTED, reason, context));
  }

  /** The queue order may be another now. */
  public void onConfigured(Context context) {
    sorting.sortAfresh(context);
  }

  public void onArrival(LocalJob job, Context context) {
    if (jobs.find(job.getId()) != null) {
      return;
    }
    context.record(LocalJobQueued.newBuilder().setJob(fit.asTaken(job)).build());
    ActiveJob entry = jobs.get(job.getId());
    if (isAbsent()) {
      end(entry, Outcome.REJECTED, ABSENT, context);
    } else if (settings.isOutOfOrder()) {
      end(entry, Outcome.FAILED, settings.fault(), context);
    } else if (!turnAway(entry, context)) {
      sorting.onEntered(context);
      Partitioning partitioning = policies.partitioning();
      if (jobs.slurm != null) {
        // Slurm would reject a part that the grid may yet take with the rest of its group.
        if (!WaitingGroups.isPart(entry) || fit.obstacle(entry) == null) {
          slurm.onArrival(entry, context);
        }
      } else if (groups.applies()) {
        groups.onArrival(entry, view(context));
      } else if (partitioning == null) {
        policies.scheduler().onArrival(entry, view(context));
      } else {
        partitions.onArrival(entry, partitioning, view(context));
      }
      planReview(context);
    }
  }

  /**
   * A job that could never run here would block the queue for ever, so it goes to the grid at once
   * or is rejected. A heterogeneous one is judged when all its parts are there.
   */
  private boolean turnAway(ActiveJob job, Context context) {
    List<ActiveJob> parts = jobs.groups.waitingWith(job);
    boolean overflows =
        settings.config().hasOverflowAfterMs() && job.overflow() == Overflow.NOT_OFFERED;
    boolean alone =
        parts.isEmpty()
            || policies.partitioning() != null
            || (!overflows && fit.obstacle(job) != null);
    String obstacle =
        alone
            ? fit.obstacle(job)
            : WaitingGroups.isArriving(parts, context.nowMs()) ? null : fit.obstacle(parts);
    if (obstacle == null) {
      return false;
    }
    List<ActiveJob> unfit = alone ? List.of(job) : parts;
    if (overflows) {
      offers.offer(unfit, Overflow.CLAIMED, context);
    } else {
      unfit.forEach(part -> end(part, Outcome.REJECTED, obstacle, context));
    }
    return true;
  }

  /** Ends the jobs that are done, scheduling after each. */
  public void endDue(Context context) {
    for (ActiveJob job = jobs.running.peek();
        job != null && job.endMs <= context.nowMs();
        job = jobs.running.peek()) {
      end(job, Outcome.COMPLETED, "", context);
      schedule(context);
    }
  }

  public void onWake(Context context) {
    long nowMs = context.nowMs();
    endDue(context);
    if (jobs.reviewMs() <= nowMs) {
      // A group that has lost a part on the way has yet to be judged.
      jobs.groups.firstParts().stream()
          .filter(part -> part.submitMs == nowMs - 1)
          .forEach(part -> turnAway(part, context));
      schedule(context);
    }
    while (!jobs.reserved.isEmpty() && jobs.reserved.first().reservedMs <= nowMs) {
      view(context).start(jobs.reserved.first());
    }
    slurm.runDuePasses(context);
    offers.offerDueInOrder(context);
    Timers expiries = jobs.timers.expiries;
    for (String id = expiries.due(nowMs); id != null; id = expiries.due(nowMs)) {
      jobs.groups
          .withParts(jobs.get(id))
          .forEach(part -> end(part, Outcome.REJECTED, TOO_LATE, context));
      schedule(context);
    }
    offers.offerDue(context);
  }

  /** Call it when all that was due has been decided. */
  public void requireProgress(long nowMs) {
    StalledQueue.check(
        settings.config().getName(), jobs, capacity.localPlan(), policies.localSlots(), nowMs);
  }

  /** Lets the scheduler start or move waiting jobs. */
  public void schedule(Context context) {
    if (!jobs.queue.isEmpty()) {
      sorting.refresh(context);
      Partitioning partitioning = policies.partitioning();
      if (jobs.slurm != null) {
        slurm.onChange(context);
      } else if (groups.applies()) {
        groups.onChange(view(context));
      } else if (partitioning == null) {
        policies.scheduler().onChange(view(context));
      } else {
        partitions.onChange(partitioning, view(context));
      }
    }
    planReview(context);
  }

  /**
   * Plans a look at the queue for when the grid's share next changes, because a window that closes
   * frees slots without any job or lease ending.
   */
  public void planReview(Context context) {
    long reviewMs =
        jobs.queue.isEmpty() || settings.config().getPreemption()
            ? Times.NEVER
            : capacity.nextShareChangeMs(context.nowMs());
    if (jobs.groups.anyArriving(context.nowMs())) {
      reviewMs = context.nowMs() + 1;
    }
    if (reviewMs != jobs.reviewMs()) {
      context.record(ReviewPlanned.newBuilder().setAtMs(reviewMs).build());
    }
  }

  /** Lets the scheduler have slots that the grid has given back, unless it never missed them. */
  public void onSlotsReturned(Context context) {
    if (!settings.config().getPreemption()) {
      schedule(context);
    }
  }

  public int runningSlots() {
    int slots = 0;
    for (ActiveJob job : jobs.running) {
      slots += job.slots();
    }
    return slots;
  }

  public void dropReservations(Context context) {
    List.copyOf(jobs.reserved).forEach(job -> view(context).reserve(job, Times.NEVER));
  }

  /**
   * Queues running jobs again, the last in queue order first, for as long as too many run. At a
   * site with nodes, only jobs on a node that is short are taken.
   */
  public void interruptWhile(BooleanSupplier overbooked, Context context) {
    if (!overbooked.getAsBoolean()) {
      return;
    }
    Iterator<ActiveJob> victims = sorting.lastFirst(jobs.running).iterator();
    do {
      ActiveJob job = victims.next();
      NodeBook nodes = capacity.nodes();
      if (nodes == null
          || nodes.localPlan().isOverbooked(job.shares, context.nowMs(), context.nowMs() + 1)) {
        context.record(
            LocalJobInterrupted.newBuilder()
                .setId(job.id())
                .setSlots(job.slots())
                .setStartMs(job.startMs)
                .build());
      }
    } while (overbooked.getAsBoolean());
    sorting.sortAfresh(context);
  }

  /**
   * A copy of the free slots in which the waiting jobs have a place too. The grid is offered only
   * this, so that it cannot starve them.
   */
  public SlotProfile slotsLeft(long nowMs) {
    Partitioning partitioning = policies.partitioning();
    if (partitioning != null) {
      return partitions.leftForGrid(partitioning, nowMs);
    }
    SlotProfile left = waitingPlan.slotsLeft(nowMs);
    return settings.config().getPreemption() ? capacity.lessGrid(left, nowMs) : left;
  }

  /** Under preemption: what the local jobs leave, running or waiting, whatever the grid holds. */
  public SlotProfile idleWithoutGrid(long nowMs) {
    return waitingPlan.slotsLeft(nowMs);
  }

  /** A fresh forecast of where the waiting jobs will run. */
  public NodeForecast forecastOn(NodeBook nodes, long nowMs) {
    return waitingPlan.forecastOn(nodes, nowMs);
  }

  private SchedulerView view(Context context) {
    return new SchedulerView(settings, jobs, capacity, context);
  }

  public void onClaim(Address manager, ClaimJob claim, Context context) {
    if (offers.onClaim(manager, claim, context)) {
      schedule(context);
    }
  }

  public void onOverflowClosed(OverflowClosed closed, Context context) {
    List<ActiveJob> back = offers.onClosed(closed, context);
    // A needless pass could change others' starts.
    if (!back.isEmpty()) {
      if (back.size() == 1) {
        sorting.onEntered(context);
      } else {
        sorting.sortAfresh(context);
      }
      back.forEach(job -> endIfUnrunnable(job, context));
      schedule(context);
    }
  }

  /** Ends the waiting jobs that the site, as it now is, will never run. */
  public void endUnrunnable(Context context) {
    List.copyOf(jobs.queue).forEach(job -> endIfUnrunnable(job, context));
  }

  private void endIfUnrunnable(ActiveJob job, Context context) {
    if (job.phase() == LocalJobLifeCycle.Phase.ENDED) {
      // It has gone with another part of its group.
      return;
    }
    List<ActiveJob> parts = jobs.groups.withParts(job);
    String obstacle = fit.obstacle(parts);
    if (isAbsent()) {
      end(job, Outcome.FAILED, ABSENT, context);
    } else if (settings.isOutOfOrder()) {
      end(job, Outcome.FAILED, settings.fault(), context);
    } else if (obstacle != null) {
      parts.forEach(part -> end(part, Outcome.REJECTED, obstacle, context));
    } else if (jobs.timers.lastStartMs(job) < context.nowMs()) {
      end(job, Outcome.REJECTED, TOO_LATE, context);
    } else {
      slurm.rejectIfRefused(job, context);
    }
  }

  private boolean isAbsent() {
    return capacity.health().getAbsent();
  }

  private void end(ActiveJob job, Outcome outcome, String reason, Context context) {
    if (job.overflow() == Overflow.OFFERED) {
      context.send(
          Address.manager(settings.grid()),
          DestroyDve.newBuilder().setId(jobs.groups.offerIdOf(job)).build());
    }
    context.record(
        job.ended(settings.config().getName(), context.nowMs())
            .setOutcome(outcome)
            .setReason(reason)
            .build());
  }
}
